"""How far the event webhook has come, and what holds it up."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import Connection

from infra.store import Store
from infra.store.state import get_state, set_state

_KEY = "event_webhook"


class WebhookCursor(BaseModel):
    position: int
    """Every event up to here was delivered, or skipped by a person."""
    not_before: datetime | None = None
    """The end of a back-off, or of the lease of a worker that is posting."""
    failures: int = 0
    error: str | None = None
    stuck_position: int | None = None
    stuck_event: str | None = None
    gone: bool = False
    """The receiver answered 410, so only a person starts it again."""


def read_cursor(connection: Connection) -> WebhookCursor | None:
    stored = get_state(connection, _KEY)
    return WebhookCursor(**stored) if stored else None


def lock_cursor(store: Store, connection: Connection) -> WebhookCursor | None:
    store.lock(connection, _KEY)
    return read_cursor(connection)


def write_cursor(connection: Connection, cursor: WebhookCursor) -> None:
    set_state(connection, _KEY, cursor.model_dump(mode="json", exclude_defaults=True))
