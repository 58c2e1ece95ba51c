"""Answers all the reports of one fault at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection

from approvals.commands.base import Actor, Command, required
from approvals.inputs import BadInput, NotFound
from approvals.review.details import RecordDetails
from approvals.review.outage_views import find_outage
from infra.errors import Refused
from infra.outages.model import Outage, TroubleReport
from infra.outages.store import (
    add_outage,
    change_outage,
    change_reports,
    has_had,
    lock_outages,
    queue_telling,
    report_of,
    reports_in,
    save_report,
)
from infra.store.conversation import StoredTicket, load_ticket, thread_decisions, thread_tickets
from infra.store.records import thread_records

LONGEST_DESCRIPTION = 300


@dataclass(frozen=True)
class OpenOutage(Command[Outage]):
    description: str
    """Reports that mean what it says will join."""

    def carry_out(self, by: Actor) -> Outage:
        description, now = " ".join(required("description", self.description).split()), by.store.now()
        if len(description) > LONGEST_DESCRIPTION:
            raise BadInput(f"the description is longer than {LONGEST_DESCRIPTION} characters")
        with by.store.write() as connection:
            opened = Outage(description=description, opened_by=by.name, opened_at=now, touched_at=now)
            outage = add_outage(connection, opened)
            _log(connection, by, "opened", outage, note=description)
        return outage


@dataclass(frozen=True)
class _ToReporters(Command[int]):
    """Returns for how many reporters it is queued."""

    outage_id: str
    text: str

    def preview(self, by: Actor, details: RecordDetails | None) -> str:
        return by.rules.letter(required("text", self.text))


class SendNotice(_ToReporters):
    """The same words again reach nobody twice."""

    def carry_out(self, by: Actor) -> int:
        text = required("notice", self.text)
        with _touching(by, self.outage_id) as (connection, outage):
            if text != outage.notice:
                notice = {"notice": text, "notice_by": by.name, "notices": outage.notices + 1}
                outage = change_outage(connection, outage, **notice)
            reports = reports_in(connection, outage)
            due = [each for each in reports if not has_had(connection, outage, outage.notices, each)]
            queue_telling(connection, outage, "notice", due, by.store.now())
            _log(connection, by, "notice", outage, reply=text)
        return len({report.reporter for report in due})


class ResolveOutage(_ToReporters):
    def carry_out(self, by: Actor) -> int:
        text = required("all-clear", self.text)
        with _touching(by, self.outage_id) as (connection, outage):
            now, reports = by.store.now(), reports_in(connection, outage)
            change_outage(connection, outage, all_clear=text, resolved_by=by.name, resolved_at=now)
            queue_telling(connection, outage, "all_clear", reports, now)
            _log(connection, by, "resolved", outage, reply=text)
        return len({report.reporter for report in reports})


@dataclass(frozen=True)
class DismissOutage(Command[None]):
    """Ends a group with no message. Its reports' records stay, each for a person."""

    outage_id: str

    def carry_out(self, by: Actor) -> None:
        with _touching(by, self.outage_id) as (connection, outage):
            change_reports(connection, reports_in(connection, outage), outage_id=None, taken_out=True)
            change_outage(connection, outage, resolved_by=by.name, resolved_at=by.store.now())
            _log(connection, by, "dismissed", outage)


@dataclass(frozen=True)
class AddToOutage(Command[None]):
    """The sender gets the notice, if there is one. A ticket in another group moves to this one."""

    outage_id: str
    ticket_id: str

    def carry_out(self, by: Actor) -> None:
        with _touching(by, self.outage_id) as (connection, outage):
            ticket = _ticket(connection, self.ticket_id)
            if all(each.ticket_id != ticket.id for each in thread_decisions(connection, ticket.thread_id)):
                raise Refused(f"no worker has read {ticket.id} yet; try again shortly")
            if any(record.kind == "security" for record in thread_records(connection, ticket.thread_id)):
                raise Refused(f"{ticket.id} is a security report, which needs an answer of its own")
            report = report_of(connection, ticket.thread_id) or TroubleReport(
                ticket_id=ticket.id,
                has_more=len(thread_tickets(connection, ticket.thread_id)) > 1,
                **ticket.model_dump(include={"thread_id", "customer_email", "received_at"}),
            )
            save_report(connection, report.model_copy(update={"outage_id": outage.id, "taken_out": False}))
            if outage.notice:
                queue_telling(connection, outage, "notice", [report], by.store.now())
            _log(connection, by, "added", outage, ticket)


@dataclass(frozen=True)
class RemoveFromOutage(Command[None]):
    """The sender hears no more of the outage, and their record stays."""

    outage_id: str
    ticket_id: str

    def carry_out(self, by: Actor) -> None:
        with _touching(by, self.outage_id) as (connection, outage):
            ticket = _ticket(connection, self.ticket_id)
            report = report_of(connection, ticket.thread_id)
            if report is None or report.outage_id != outage.id:
                raise NotFound(f"{ticket.id} is not in {outage.outage_id}")
            change_reports(connection, [report], outage_id=None, taken_out=True)
            _log(connection, by, "removed", outage, ticket)


@contextmanager
def _touching(by: Actor, outage_id: str) -> Iterator[tuple[Connection, Outage]]:
    with by.store.write() as connection:
        lock_outages(by.store, connection)
        outage = find_outage(connection, outage_id)
        if outage.resolved_at:
            raise Refused(f"{outage.outage_id} was already closed by {outage.resolved_by}")
        yield connection, change_outage(connection, outage, touched_at=by.store.now(), reminded_at=None)


def _ticket(connection: Connection, ticket_id: str) -> StoredTicket:
    if ticket := load_ticket(connection, required("ticket's id", ticket_id)):
        return ticket
    raise NotFound(f"there is no ticket {ticket_id}")


def _log(
    connection: Connection,
    by: Actor,
    did: str,
    outage: Outage,
    ticket: StoredTicket | None = None,
    **details: str,
) -> None:
    """With no ticket, the details are filed under the outage, and go when it does."""
    filed = {"thread_id": outage.outage_id, "ticket_id": outage.outage_id}
    if ticket:
        filed = {"thread_id": ticket.thread_id, "ticket_id": ticket.id, "note": ticket.id}
    by.log(connection, did, outage.outage_id, "outage", **filed, **details)
