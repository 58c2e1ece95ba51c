"""Finds the comments whose webhook never came. Zendesk gives up on a webhook after a few tries."""

from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import Connection

from infra.store import Store
from infra.store.channel_trouble import report_trouble
from infra.store.state import get_state, set_state
from producers.channels import ChannelFailure
from producers.zendesk.api import Changes, ZendeskApi
from producers.zendesk.reading import queue_catching_up

_NAME = "Zendesk polling"
# Zendesk allows an account ten of these requests a minute.
_PAGES_A_ROUND = 5
# Zendesk refuses a start within the last minute, by its own clock.
_FIRST_LOOK_BACK = timedelta(minutes=5)
_LONGEST_WAIT_SECONDS = 3600


class _Place(BaseModel):
    since: datetime
    """When polling began. Older comments are the account's history."""
    cursor: str | None = None


class Poller:
    def __init__(self, store: Store, api: ZendeskApi, account: str) -> None:
        self._store = store
        self._api = api
        self._key = f"zendesk_polling:{account}"
        self._wait_key = f"zendesk_polling_waits_until:{account}"

    def poll(self) -> None:
        """Queue a reading of each changed ticket. The cursor moves in the same transaction."""
        with self._store.write() as connection:
            place = self._lock_place(connection)
            if self._store.now().timestamp() < get_state(connection, self._wait_key, 0):
                return
        try:
            for _ in range(_PAGES_A_ROUND):
                changes = self._api.changes(place.since, place.cursor)
                place = self._take(place, changes)
                if changes.end_of_stream:
                    break
        except ChannelFailure as failure:
            if seconds := min(failure.retry_after, _LONGEST_WAIT_SECONDS):
                # The limit is the account's, so every worker waits.
                with self._store.write() as connection:
                    set_state(connection, self._wait_key, self._store.now().timestamp() + seconds)
            report_trouble(self._store, _NAME, str(failure))
        else:
            report_trouble(self._store, _NAME, None)

    def _take(self, place: _Place, changes: Changes) -> _Place:
        with self._store.write() as connection:
            if (stored := self._lock_place(connection)) != place:
                return stored  # another worker has taken this page
            for ticket in changes.tickets:
                if ticket.status != "deleted" and ticket.updated_at >= place.since:
                    queue_catching_up(connection, ticket.id, place.since, self._store.now())
            place = _Place(since=place.since, cursor=changes.after_cursor or place.cursor)
            set_state(connection, self._key, place.model_dump(mode="json"))
        return place

    def _lock_place(self, connection: Connection) -> _Place:
        self._store.lock(connection, self._key)
        if stored := get_state(connection, self._key):
            return _Place(**stored)
        place = _Place(since=self._store.now() - _FIRST_LOOK_BACK)
        set_state(connection, self._key, place.model_dump(mode="json"))
        return place
