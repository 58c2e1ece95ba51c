"""Settles a record. The first verdict wins, and only on the facts that its reviewer saw.

`worker/review/verdicts.py` works out what it does, and `worker/review/resume.py` then tells the customer.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, update
from sqlalchemy.exc import NoResultFound

from approvals.access import roles
from approvals.commands.base import Actor
from approvals.inputs import BadInput, exact_amount, optional_text
from approvals.reporting import audit
from approvals.review.conflicts import FactsChanged, in_words, pending
from approvals.review.details import RecordDetails, load_details
from infra.actions.model import Action
from infra.actions.procedures import PROCEDURE, Terms
from infra.actions.store import load_action
from infra.conversations.news import news_since, token_at
from infra.queues import outbox
from infra.queues.names import RESUME_TICKET
from infra.review import Consequence, OrderSystemDown, RecordFacts, VerdictRefused
from infra.store.conversation import lock_thread, set_owner, thread_tickets
from infra.store.records import ApprovalRecord, emit_approval_event, load_record
from infra.store.review_examples import note_review
from infra.store.tables import approvals, threads
from infra.verdicts import Approve, Close, RecordYes, Reject, Verdict


def approval(approval_id: str, *, confirm: str | None = None, **fields: Any) -> Approve | RecordYes:
    """The API and the command line have one "approve" for both."""
    if not confirm:
        return Approve(approval_id, **fields)
    fields.pop("order_id", None)
    if fields.pop("amount", None) is not None or fields.pop("without_offer", False):
        raise VerdictRefused("a yes is to what was offered; another amount is a new grant")
    return RecordYes(approval_id, confirm, **fields)


def preview(verdict: Verdict, by: Actor, record: ApprovalRecord, facts: RecordFacts) -> Consequence:
    with by.store.read() as connection:
        consequence = by.rules.preview(connection, record, facts, _cleaned(verdict, record, facts))
        _check_ceiling(connection, by, consequence)
    return consequence


def give(verdict: Verdict, by: Actor) -> Consequence:
    reason = reason_of(verdict)
    with by.store.read() as connection:
        record = pending(load_record(connection, verdict.approval_id), verdict.approval_id)
    live = by.rules.live_orders(record)
    with by.store.write() as connection:
        record = lock_pending(connection, record)
        facts = by.rules.current_facts(connection, record, live, lock=True)
        verdict = _cleaned(verdict, record, facts)
        check_seen(connection, by, record, facts, verdict.seen, _order_of(verdict, facts))
        consequence = by.rules.settle(connection, record, facts, verdict, by.name)
        _check_ceiling(connection, by, consequence)
        now, row = by.store.now(), consequence.row
        outcome = {
            "status": "approved" if isinstance(verdict, Approve | RecordYes) else "rejected",
            "reviewer": by.name,
            "resolved_at": now,
            "verdict_reason": reason,
            "granted": consequence.granted,
            "settlement": consequence.settlement,
            **({"order_id": row.order_id, "currency": row.currency, "refund_id": row.id} if row else {}),
        }
        connection.execute(update(approvals).where(approvals.c.id == record.id).values(outcome))
        settled = record.model_copy(update=outcome)
        _mark_answered(connection, by, record, verdict, consequence)
        audit.log_verdict(connection, settled, facts, consequence, by.via)
        for action in facts.actions:
            if action.kind == PROCEDURE and (did := _did(action, load_action(connection, action.id))):
                audit.log_procedure(connection, did, action, by.name, by.via, now)
        emit_approval_event(connection, settled, now)
        outbox.add(
            connection, RESUME_TICKET, record.approval_id, now, lane=record.thread_id, priority=outbox.URGENT
        )
    return consequence


def shown_facts(
    by: Actor, approval_id: str, details: RecordDetails | None
) -> tuple[ApprovalRecord, RecordFacts]:
    details = details or load_details(by.store, by.rules, approval_id)
    record = pending(details.record, approval_id)
    if details.facts is None:
        raise OrderSystemDown(details.outage)
    return record, details.facts


def reason_of(verdict: Verdict) -> str | None:
    reason = optional_text("reason", verdict.reason) if isinstance(verdict, Reject | Close) else None
    if isinstance(verdict, Reject) and not reason:
        raise BadInput("a rejection needs a reason, for the audit log")
    return reason


def lock_pending(connection: Connection, record: ApprovalRecord) -> ApprovalRecord:
    """The record as it is under its thread's lock."""
    with suppress(NoResultFound):  # erased meanwhile, which the next line reports
        lock_thread(connection, record.thread_id)
    return pending(load_record(connection, record.approval_id), record.approval_id)


def check_seen(
    connection: Connection,
    by: Actor,
    record: ApprovalRecord,
    facts: RecordFacts,
    seen: str | None,
    order_id: str | None = None,
) -> None:
    since = seen or token_at(connection, record.thread_id, record.created_at, record.ticket_id)
    news = [each for each in news_since(connection, record.thread_id, since) if each.kind != "customer"]
    if not seen:
        news = [each for each in news if each.kind != "copilot" and each.name != by.name]
    if news or facts.outdated(seen, order_id):
        elsewhere = facts.changes_elsewhere.get(order_id or "", ())
        raise FactsChanged(record, [*facts.changes, *elsewhere, *in_words(news)])


def _cleaned(verdict: Verdict, record: ApprovalRecord, facts: RecordFacts) -> Verdict:
    """What was typed, as the rules take it."""
    if isinstance(verdict, Close):
        return verdict
    verdict = replace(verdict, reply=optional_text("reply", verdict.reply))
    if isinstance(verdict, RecordYes):
        return replace(verdict, offer_id=(optional_text("refund", verdict.offer_id) or "").upper())
    if isinstance(verdict, Reject):
        return verdict
    order_id = optional_text("order", verdict.order_id)
    named = (order.currency for order in facts.orders if order.order_id == (order_id or record.order_id))
    # Without an order the rules refuse any grant, so the currency only has to let the amount be read.
    currency = next(named, record.currency or "USD")
    amount = None if verdict.amount is None else exact_amount(verdict.amount, currency)
    return replace(verdict, order_id=order_id, amount=amount)


def _order_of(verdict: Verdict, facts: RecordFacts) -> str | None:
    if isinstance(verdict, RecordYes):
        return next((row.order_id for row in facts.offers if row.refund_id == verdict.offer_id), None)
    return verdict.order_id if isinstance(verdict, Approve) else None


def _check_ceiling(connection: Connection, by: Actor, consequence: Consequence) -> None:
    if consequence.row and consequence.granted:
        roles.require_within_ceiling(connection, by.account(connection), consequence.row)


def _mark_answered(
    connection: Connection, by: Actor, record: ApprovalRecord, verdict: Verdict, consequence: Consequence
) -> None:
    said = consequence.settlement
    if isinstance(verdict, Close):
        set_owner(connection, record.thread_id, None)
    else:
        last_seen = thread_tickets(connection, record.thread_id)[-1].seq
        connection.execute(
            update(threads).where(threads.c.id == record.thread_id).values(answered_through=last_seen)
        )
        own_words = said.origin == "reviewer" and not said.as_drafted
        by.wrote_in(connection, record.thread_id, own_words, verdict.keep_thread)
    inserted = verdict.inserted if isinstance(verdict, Approve) else ()
    note_review(
        connection, record.ticket_id, sent=said.parts, inserted=inserted, reviewer=by.name, now=by.store.now()
    )


def _did(before: Action, after: Action | None) -> str | None:
    """What a verdict did to a procedure, if anything."""
    if after is None or (after.state, after.consents) == (before.state, before.consents):
        return None
    if after.state == "closed":
        return "rejected"
    return "marked done" if after.state == "ready" and Terms.of(after).by_hand else "approved"
