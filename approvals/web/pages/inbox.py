"""The records that wait for a person."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import Connection

from approvals.listing import Filters, Status, count_pending, list_records
from approvals.web.pages import NavEntry
from approvals.web.rendering import render
from approvals.web.site import TheStore
from infra.observability.status import queue_status
from infra.queues.names import TICKETS
from infra.store.channel_trouble import read_trouble
from infra.store.deliveries import IN_TROUBLE, count_replies, read_pause
from infra.store.payment_trouble import payment_trouble

NAV = NavEntry("Inbox", "/", 10)
router = APIRouter()

_STALLED_SECONDS = 10


@router.get("/")
def inbox(
    request: Request,
    store: TheStore,
    filters: Annotated[Filters, Depends()],
    status: Status = "pending",
    after: str | None = None,
) -> Response:
    with store.read() as connection:
        page = list_records(connection, status, filters, after)
        counts = count_pending(connection, store.now())
        alerts = _alerts(connection, store.now())
    return render(
        request, "inbox.html", page=page, counts=counts, filters=filters, status=status, alerts=alerts
    )


def _alerts(connection: Connection, now: datetime) -> dict[str, object]:
    """Whatever could make an empty inbox pass for a quiet day."""
    queue = queue_status(connection, TICKETS, now)
    return {
        "no_worker": not queue.has_worker and queue.oldest_seconds > _STALLED_SECONDS,
        "broken_channels": sorted(read_trouble(connection, now)),
        "failed_replies": count_replies(connection, IN_TROUBLE, most=1),
        "payments": payment_trouble(connection),
        "drafts": count_replies(connection, ["draft"], most=1),
        "paused": read_pause(connection),
    }
