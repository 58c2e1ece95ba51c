"""What a reviewer does with an outage. The pages, the API and the commands all call these."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from approvals.access import roles
from approvals.inputs import BadInput, NotFound, optional_text, person_name
from approvals.reporting import audit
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
from infra.store import Store
from infra.store.conversation import StoredTicket, load_ticket, thread_decisions, thread_tickets
from infra.store.records import thread_records

LONGEST_DESCRIPTION = 300


def open_outage(store: Store, description: str, *, reviewer: str, via: audit.Via) -> Outage:
    """Reports that mean what `description` says will join it."""
    reviewer, description = person_name(reviewer), " ".join(_required("description", description).split())
    if len(description) > LONGEST_DESCRIPTION:
        raise BadInput(f"the description is longer than {LONGEST_DESCRIPTION} characters")
    with store.write() as connection:
        roles.require(connection, reviewer)
        now = store.now()
        opened = Outage(description=description, opened_by=reviewer, opened_at=now, touched_at=now)
        outage = add_outage(connection, opened)
        audit.log_outage(connection, "opened", outage, reviewer, via, now, note=description)
    return outage


def send_notice(store: Store, outage_id: str, text: str, *, reviewer: str, via: audit.Via) -> int:
    """Returns how many reporters have yet to get it. The same words again reach nobody twice."""
    reviewer, text = person_name(reviewer), _required("notice", text)
    with _touching(store, outage_id, reviewer) as (connection, outage):
        if text != outage.notice:
            notice = {"notice": text, "notice_by": reviewer, "notices": outage.notices + 1}
            outage = change_outage(connection, outage, **notice)
        due = [
            r for r in reports_in(connection, outage) if not has_had(connection, outage, outage.notices, r)
        ]
        queue_telling(connection, outage, "notice", due, store.now())
        audit.log_outage(connection, "notice", outage, reviewer, via, store.now(), reply=text)
    return len({report.reporter for report in due})


def resolve_outage(store: Store, outage_id: str, text: str, *, reviewer: str, via: audit.Via) -> int:
    """Sends the all-clear, and returns to how many reporters."""
    reviewer, text = person_name(reviewer), _required("all-clear", text)
    with _touching(store, outage_id, reviewer) as (connection, outage):
        now, reports = store.now(), reports_in(connection, outage)
        change_outage(connection, outage, all_clear=text, resolved_by=reviewer, resolved_at=now)
        queue_telling(connection, outage, "all_clear", reports, now)
        audit.log_outage(connection, "resolved", outage, reviewer, via, now, reply=text)
    return len({report.reporter for report in reports})


def dismiss_outage(store: Store, outage_id: str, *, reviewer: str, via: audit.Via) -> None:
    """Ends a group with no message. Its reports' records stay, each for a person."""
    reviewer = person_name(reviewer)
    with _touching(store, outage_id, reviewer) as (connection, outage):
        change_reports(connection, reports_in(connection, outage), outage_id=None, taken_out=True)
        change_outage(connection, outage, resolved_by=reviewer, resolved_at=store.now())
        audit.log_outage(connection, "dismissed", outage, reviewer, via, store.now())


def add_ticket(store: Store, outage_id: str, ticket_id: str, *, reviewer: str, via: audit.Via) -> None:
    """Its sender gets the notice, if there is one. A ticket in another group moves to this one."""
    reviewer = person_name(reviewer)
    with _touching(store, outage_id, reviewer) as (connection, outage):
        ticket = _ticket(connection, ticket_id)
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
            queue_telling(connection, outage, "notice", [report], store.now())
        audit.log_outage(connection, "added", outage, reviewer, via, store.now(), ticket)


def remove_ticket(store: Store, outage_id: str, ticket_id: str, *, reviewer: str, via: audit.Via) -> None:
    """Its sender hears no more of the outage, and its record stays."""
    reviewer = person_name(reviewer)
    with _touching(store, outage_id, reviewer) as (connection, outage):
        ticket = _ticket(connection, ticket_id)
        report = report_of(connection, ticket.thread_id)
        if report is None or report.outage_id != outage.id:
            raise NotFound(f"{ticket.id} is not in {outage.outage_id}")
        change_reports(connection, [report], outage_id=None, taken_out=True)
        audit.log_outage(connection, "removed", outage, reviewer, via, store.now(), ticket)


@contextmanager
def _touching(store: Store, outage_id: str, reviewer: str) -> Iterator[tuple[Connection, Outage]]:
    with store.write() as connection:
        roles.require(connection, reviewer)
        lock_outages(store, connection)
        outage = find_outage(connection, outage_id)
        if outage.resolved_at:
            raise Refused(f"{outage.outage_id} was already closed by {outage.resolved_by}")
        yield connection, change_outage(connection, outage, touched_at=store.now(), reminded_at=None)


def _ticket(connection: Connection, ticket_id: str) -> StoredTicket:
    if ticket := load_ticket(connection, _required("ticket's id", ticket_id)):
        return ticket
    raise NotFound(f"there is no ticket {ticket_id}")


def _required(field: str, text: str) -> str:
    if words := optional_text(field, text):
        return words
    raise BadInput(f"the {field} is empty")
