"""Reads parked input again, as after an upgrade that can read more."""

from dataclasses import dataclass

from pydantic import ValidationError
from sqlalchemy import delete, select, update

from infra.contracts import Ticket
from infra.contracts.fields import explain, storable
from infra.queues import outbox
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.parked import is_mail, original_bytes
from infra.store.tables import parked
from producers.intake.accepting import TicketConflict, submit
from producers.mail.importing import MailImporter
from producers.mail.settings import MailSettings


@dataclass(frozen=True)
class ParkedRetry:
    store: Store

    def __call__(self, job: Job) -> None:
        """Safe to run twice, since intake knows a repeat."""
        this = parked.c.id == int(job.subject)
        with self.store.read() as connection:
            row = connection.execute(select(parked).where(this)).first()
        problem = self._take(row.source, row.raw) if row else None
        with self.store.write() as connection:
            outbox.finish(connection, job)
            if problem:
                connection.execute(
                    update(parked).where(this).values(error=storable(f"Tried again: {problem}"))
                )
            else:
                connection.execute(delete(parked).where(this))

    def _take(self, source: str, raw: str) -> str | None:
        if is_mail(source):
            # No server vouches for the sender this time, so money and orders go to a person.
            importer = MailImporter.configured(self.store, MailSettings.load())
            return importer.take(original_bytes(source, raw), source).problem
        try:
            submit(self.store, Ticket.model_validate_json(raw))
        except ValidationError as error:
            return explain(error)
        except TicketConflict as error:
            return str(error)
        return None
