"""Runs a ticket again after it crashed the worker."""

from sqlalchemy import Connection, insert, select, update

from approvals.access import roles
from approvals.inputs import NotFound, person_name
from approvals.reporting import audit
from infra.actions.consent import close
from infra.actions.store import thread_actions
from infra.conversations.log import message_of_ticket, thread_messages
from infra.errors import Refused
from infra.queues import outbox
from infra.queues.names import TRIAGE_TICKET
from infra.store import Store
from infra.store.conversation import load_ticket, lock_thread, thread_decisions, thread_tickets
from infra.store.conversation_tables import messages
from infra.store.records import ApprovalRecord, Settlement, emit_approval_event
from infra.store.tables import approvals, tickets


def crash_record(connection: Connection, ticket_id: str, thread_id: str) -> ApprovalRecord | None:
    """The pending record that waits only because this ticket, the thread's last, crashed the worker."""
    wanted = select(approvals).where(approvals.c.thread_id == thread_id, approvals.c.ticket_id == ticket_id)
    for row in connection.execute(wanted).mappings():
        if row["status"] == "pending" and row["reasons"] == ["worker_crashed"]:
            return (
                ApprovalRecord(**row) if thread_tickets(connection, thread_id)[-1].id == ticket_id else None
            )
    return None


def run_again(store: Store, ticket_id: str, actor: str, via: audit.Via) -> str:
    """Closes the record and queues a copy of the ticket, whose id it returns.

    A copy, because a ticket gets exactly one first decision.
    """
    actor, now = person_name(actor), store.now()
    with store.write() as connection:
        roles.require(connection, actor)
        if (ticket := load_ticket(connection, ticket_id)) is None:
            raise NotFound(f"there is no ticket {ticket_id}")
        lock_thread(connection, ticket.thread_id)
        if (record := crash_record(connection, ticket.id, ticket.thread_id)) is None:
            raise Refused(
                "only a thread's last ticket can be run again, while it waits for `worker_crashed` alone"
            )
        copy_id = f"again-{record.id}-{ticket.id}"[:200]
        if load_ticket(connection, copy_id):
            raise Refused(f"there is already a ticket {copy_id}")
        closed = {
            "status": "rejected",
            "reviewer": actor,
            "resolved_at": now,
            "verdict_reason": f"Run again as {copy_id}",
            "settlement": Settlement(text="", origin="policy", closed=True),
            "announced": True,
        }
        connection.execute(update(approvals).where(approvals.c.id == record.id).values(closed))
        for action in thread_actions(connection, ticket.thread_id):
            if action.record_id == record.id:
                close(connection, action.id, now)
        emit_approval_event(connection, record.model_copy(update=closed), now)
        audit.log_action(
            connection, "ran again", thread_decisions(connection, ticket.thread_id)[-1], actor, via, now
        )
        row = dict(connection.execute(select(tickets).where(tickets.c.id == ticket.id)).mappings().one())
        del row["seq"]
        connection.execute(insert(tickets), row | {"id": copy_id})
        # The copy keeps its place in the log, so that a yes cannot confirm an offer that went out after it.
        said = message_of_ticket(thread_messages(connection, ticket.thread_id), ticket.id)
        connection.execute(insert(messages), said.model_dump(exclude={"id"}) | {"ticket_id": copy_id})
        outbox.add(connection, TRIAGE_TICKET, copy_id, now, lane=ticket.thread_id, unranked=True)
    return copy_id
