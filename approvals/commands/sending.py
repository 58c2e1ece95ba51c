"""The switches for everything that goes out."""

from dataclasses import dataclass

from approvals.commands.base import Actor, Command
from infra.errors import Refused
from infra.store.pausing import pause, resume
from infra.store.webhook_cursor import WebhookCursor, lock_cursor, write_cursor


@dataclass(frozen=True)
class PauseSending(Command[None]):
    def carry_out(self, by: Actor) -> None:
        with by.store.write() as connection:
            if pause(by.store, connection, by.name):
                by.log(connection, "paused", "sending", "sending")


@dataclass(frozen=True)
class ResumeSending(Command[None]):
    def carry_out(self, by: Actor) -> None:
        with by.store.write() as connection:
            if resume(by.store, connection):
                by.log(connection, "resumed", "sending", "sending")


@dataclass(frozen=True)
class RetryWebhook(Command[None]):
    """Tries a stuck event webhook again at once."""

    skip: int | None = None
    """The stuck event's position, to give up on it."""

    def carry_out(self, by: Actor) -> None:
        with by.store.write() as connection:
            cursor = lock_cursor(by.store, connection)
            if not (cursor and cursor.stuck_position) or self.skip not in (None, cursor.stuck_position):
                where = "" if self.skip is None else f" at position {self.skip}"
                raise Refused(f"the event webhook is not stuck{where}")
            write_cursor(connection, WebhookCursor(position=self.skip or cursor.position))
            did = "skipped" if self.skip else "retried"
            by.log(connection, did, f"event {cursor.stuck_position}", "sending")
