"""The switch that holds every reply, webhook, payment and procedure."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import Connection, select

from infra.actions.store import queue_ready
from infra.store import Store
from infra.store.deliveries import lock_replies, queue_sending
from infra.store.delivery_tables import deliveries
from infra.store.state import get_state, set_state

_KEY = "sending_paused"


class Pause(BaseModel):
    actor: str
    since: datetime


def read_pause(connection: Connection) -> Pause | None:
    stored = get_state(connection, _KEY)
    return Pause(**stored) if stored else None


def pause(store: Store, connection: Connection, actor: str) -> bool:
    """No attempt starts after this commits. Returns whether sending was on."""
    lock_replies(store, connection)
    if read_pause(connection):
        return False
    set_state(connection, _KEY, Pause(actor=actor, since=store.now()).model_dump(mode="json"))
    return True


def resume(store: Store, connection: Connection) -> bool:
    """Returns whether sending was paused."""
    lock_replies(store, connection)
    if read_pause(connection) is None:
        return False
    set_state(connection, _KEY, False)
    # A job that meets the pause ends, and leaves its reply queued.
    held = select(deliveries.c.thread_id).where(deliveries.c.state == "queued").order_by(deliveries.c.id)
    for thread_id in connection.scalars(held).all():
        queue_sending(connection, thread_id, store.now())
    queue_ready(connection, store.now())
    return True
