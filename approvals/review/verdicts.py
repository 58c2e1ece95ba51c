"""Records a verdict. The first one wins, and only on the facts that its reviewer saw."""

from contextlib import suppress

from sqlalchemy import update
from sqlalchemy.exc import NoResultFound

from approvals.access import roles
from approvals.inputs import Conflict, NotFound
from approvals.reporting import audit
from infra.actions.model import Action
from infra.actions.procedures import PROCEDURE, Terms
from infra.actions.store import load_action
from infra.queues import outbox
from infra.queues.names import RESUME_TICKET
from infra.review import Consequence, RecordFacts, ReviewRules, Verdict, VerdictRefused
from infra.store import Store
from infra.store.conversation import lock_thread, set_owner, thread_tickets
from infra.store.records import ApprovalRecord, emit_approval_event, load_record
from infra.store.review_examples import note_review
from infra.store.tables import approvals, threads


class ApprovalNotFound(NotFound):
    def __init__(self, approval_id: str) -> None:
        super().__init__(f"there is no record {approval_id}")


class AlreadyDecided(Conflict):
    def __init__(self, record: ApprovalRecord) -> None:
        when = f"{record.resolved_at:%Y-%m-%d %H:%M} UTC"
        super().__init__(f"{record.approval_id} was already {record.status} by {record.reviewer} at {when}")
        self.record = record
        self.details = {"code": "already_decided", "status": record.status, "reviewer": record.reviewer}


class FactsChanged(Conflict):
    def __init__(self, record: ApprovalRecord, facts: RecordFacts, order_id: str | None = None) -> None:
        self.changes = [*facts.changes, *facts.changes_elsewhere.get(order_id or "", ())]
        super().__init__(" ".join([f"{record.approval_id} has changed since it was shown.", *self.changes]))
        self.facts = facts
        # The new token is left out on purpose: it comes only with the facts themselves.
        self.details = {"code": "facts_changed", "changes": self.changes}


class OrderSystemDown(VerdictRefused):
    """The same verdict may pass once the order system is back."""


def resolve(
    store: Store,
    rules: ReviewRules,
    approval_id: str,
    verdict: Verdict,
    *,
    reviewer: str,
    reason: str | None = None,
    seen: str | None = None,
    via: audit.Via = "command",
) -> Consequence:
    """`seen` is the token of the facts shown. Without one, the record must be as it opened."""
    with store.read() as connection:
        account = roles.require(connection, reviewer)
        record = pending(load_record(connection, approval_id), approval_id)
    try:
        live = rules.live_orders(record)
    except VerdictRefused as outage:
        raise OrderSystemDown(outage) from None
    with store.write() as connection:
        with suppress(NoResultFound):  # erased meanwhile, which the next line reports
            lock_thread(connection, record.thread_id)
        record = pending(load_record(connection, approval_id), approval_id)
        facts = rules.current_facts(connection, record, live, lock=True)
        agreed = [row.order_id for row in facts.offers if row.refund_id == (verdict.confirm or "").upper()]
        order_id = agreed[0] if agreed else verdict.order_id
        if facts.outdated(seen, order_id):
            raise FactsChanged(record, facts, order_id)
        consequence = rules.settle(connection, record, facts, verdict, reviewer)
        now, row = store.now(), consequence.row
        if row and consequence.granted:
            roles.require_within_ceiling(connection, account, row)
        outcome = {
            "status": "approved" if verdict.approve else "rejected",
            "reviewer": reviewer,
            "resolved_at": now,
            "verdict_reason": reason,
            "granted": consequence.granted,
            "settlement": consequence.settlement,
            **({"order_id": row.order_id, "currency": row.currency, "refund_id": row.id} if row else {}),
        }
        connection.execute(update(approvals).where(approvals.c.id == record.id).values(outcome))
        last_seen = thread_tickets(connection, record.thread_id)[-1].seq
        connection.execute(
            update(threads).where(threads.c.id == record.thread_id).values(answered_through=last_seen)
        )
        if verdict.close or verdict.keep_thread is not None:
            set_owner(connection, record.thread_id, reviewer if verdict.keep_thread else None)
        sent = consequence.settlement.parts
        note_review(
            connection, record.ticket_id, sent=sent, inserted=verdict.inserted, reviewer=reviewer, now=now
        )
        settled = record.model_copy(update=outcome)
        audit.log_verdict(connection, settled, facts, consequence, via)
        for action in facts.actions:
            if action.kind == PROCEDURE and (did := _did(action, load_action(connection, action.id))):
                audit.log_procedure(connection, did, action, reviewer, via, now)
        emit_approval_event(connection, settled, now)
        outbox.add(
            connection, RESUME_TICKET, record.approval_id, now, lane=record.thread_id, priority=outbox.URGENT
        )
    return consequence


def _did(before: Action, after: Action | None) -> str | None:
    """What a verdict did to a procedure, if anything."""
    if after is None or (after.state, after.consents) == (before.state, before.consents):
        return None
    if after.state == "closed":
        return "rejected"
    return "marked done" if after.state == "ready" and Terms.of(after).by_hand else "approved"


def pending(record: ApprovalRecord | None, approval_id: str) -> ApprovalRecord:
    if record is None:
        raise ApprovalNotFound(approval_id)
    if record.status != "pending":
        raise AlreadyDecided(record)
    return record
