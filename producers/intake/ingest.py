"""The `tickets.ingest` task, which a gateway sends straight onto the queue."""

import json
import logging
import time
from collections.abc import Callable

from celery import Celery
from pydantic import ValidationError
from redis import RedisError
from sqlalchemy import exc

from infra.contracts import Ticket
from infra.contracts.fields import explain
from infra.observability.logs import describe_error
from infra.queues.names import INGEST_TICKET, TICKETS
from infra.queues.stream import connect_redis
from infra.queues.vetting import PARK_MESSAGE
from infra.store import Store
from producers.intake.accepting import TicketConflict, park, submit

log = logging.getLogger(__name__)

RECEIPTS = "support-copilot:receipt:"
_RECEIPT_SECONDS = 3600
_DATABASE_WAIT_SECONDS = 1
_DATABASE_DOWN = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)


def register_ingest(app: Celery, store: Store) -> None:
    def register(name: str, action: Callable[..., None]) -> None:
        def task(*args: object, **kwargs: object) -> None:
            # Until it is stored, this thread holds the only copy. It lets go only to the store or the queue.
            while True:
                try:
                    return action(*args, **kwargs)
                except _DATABASE_DOWN as error:
                    log.warning("The database is unreachable, so the message is kept: %s", error)
                time.sleep(_DATABASE_WAIT_SECONDS)
                if name == INGEST_TICKET and _requeued(app, args, kwargs):
                    return None

        app.task(name=name, shared=False)(task)

    def ingest_ticket(*args: object, **kwargs: object) -> None:
        # Wrong arguments are parked like any other invalid ticket, instead of failing the task.
        ticket = args[0] if args else kwargs.get("ticket")
        answer = ingest(store, {"args": args, "kwargs": kwargs} if ticket is None else ticket)
        if (name := kwargs.get("receipt")) and app.conf.broker_url.startswith("redis"):
            _send_receipt(app.conf.broker_url, str(name), answer)

    register(INGEST_TICKET, ingest_ticket)
    register(PARK_MESSAGE, lambda raw, cause: _park(store, raw, cause))


def ingest(store: Store, payload: object) -> dict[str, str]:
    """Store the ticket or park it, and return what became of it."""
    try:
        read = Ticket.model_validate_json if isinstance(payload, str) else Ticket.model_validate
        receipt = submit(store, read(payload))  # type: ignore[arg-type]
    except _DATABASE_DOWN:
        raise
    except Exception as error:
        cause = _cause(error)
        _park(store, json.dumps(payload, ensure_ascii=False, default=str), cause)
        return {"result": "parked", "error": cause}
    log.info("Accepted", extra={"ticket_id": receipt.ticket_id, "repeat": receipt.repeat})
    result = "repeat" if receipt.repeat else "stored"
    return {"result": result, "ticket_id": receipt.ticket_id, "thread_id": receipt.thread_id}


def _send_receipt(broker_url: str, name: str, answer: dict[str, str]) -> None:
    """Sent after the commit. A gateway that gets none sends the ticket again, which is harmless."""
    key = f"{RECEIPTS}{name}"
    try:
        with connect_redis(broker_url) as redis, redis.pipeline() as together:
            together.rpush(key, json.dumps(answer))
            together.expire(key, _RECEIPT_SECONDS)
            together.execute()
    except RedisError as error:
        log.warning("A gateway's receipt was not sent: %s", error)


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return explain(error)
    return str(error) if isinstance(error, TicketConflict) else f"cannot be stored: {describe_error(error)}"


def _park(store: Store, raw: str, cause: str) -> None:
    with store.write() as connection:
        park(connection, "queue", raw, cause, store.now())
    log.warning("Parked a message from the queue; `support-copilot parked` shows why")


def _requeued(app: Celery, args: object, kwargs: object) -> bool:
    try:
        app.send_task(INGEST_TICKET, args=args, kwargs=kwargs, queue=TICKETS)
    except Exception:
        return False
    return True
