"""One ticket, from its claimed job to its first decision."""

import logging
from collections.abc import Sequence
from typing import Literal

from sqlalchemy import Connection

from infra.privacy.masking import mask_secrets
from infra.queues import outbox
from infra.queues.outbox import Job
from infra.store.conversation import (
    StoredDecision,
    StoredTicket,
    lock_thread,
    thread_decisions,
    thread_tickets,
)
from infra.store.ledger import load_rows
from infra.store.records import ApprovalRecord, untold_records
from worker.agent.loop import run_loop
from worker.agent.models.base import Brief
from worker.agent.tools import Toolbox
from worker.billing.locking import lock_ledger
from worker.billing.source import OrdersUnavailable
from worker.billing.stored import stored_orders
from worker.context import ThreadContext
from worker.deps import WorkerDeps
from worker.first_decision import Work, first_decision
from worker.gate.case import Case, Pending, Situation
from worker.gate.decide import decide, give_up
from worker.gate.ruling import Ruling
from worker.recording import write_context, write_decision, write_ledger, write_records
from worker.understanding.findings import Screen
from worker.understanding.silence import silence

log = logging.getLogger(__name__)

MAX_CRASHES = 3
MAX_RETRIES = 2
_LONGEST_RETRY_AFTER = 120

History = list[tuple[Literal["customer", "support"], str]]


class _TryAgain(Exception):
    """Rolls the commit back, because the ticket would only go to a person for a failure that may pass."""


class Triage:
    def __init__(self, deps: WorkerDeps) -> None:
        self._deps = deps
        self._store = deps.store

    def __call__(self, job: Job) -> None:
        work = self._prepare(job)
        try:
            with self._store.write() as connection:
                outbox.finish(connection, job)
                decision = self._commit(connection, work, may_retry=job.retries < MAX_RETRIES)
        except _TryAgain:
            asked_to_wait = min(work.run.error.retry_after, _LONGEST_RETRY_AFTER) if work.run.error else 0
            with self._store.write() as connection:
                outbox.retry(connection, job, self._deps.consumer.next_try(job.retries, asked_to_wait))
            cause = work.advice.failure or "orders_unavailable"
            log.warning("Will try the ticket again", extra={"ticket_id": job.subject, "cause": cause})
        else:
            log.info("Decided", extra={"ticket_id": job.subject, "outcome": decision.outcome})

    def _prepare(self, job: Job) -> Work:
        deps, thread_id = self._deps, job.lane or ""
        with self._store.read() as connection:
            thread = thread_tickets(connection, thread_id)
            *earlier, ticket = thread[: [ticket.id for ticket in thread].index(job.subject) + 1]
            work = Work(
                ticket, [*(t.id for t in earlier), ticket.id], deps.policy.on(self._store.now().date())
            )
            if job.crashes > MAX_CRASHES:
                work.crashed = True
                return work
            history = _history(earlier, thread_decisions(connection, thread_id)) if earlier else []
            if deps.live_orders is None:
                work.orders = stored_orders(connection, ticket.customer_email)
        if deps.live_orders and ticket.customer_email:
            try:
                work.orders = deps.live_orders.for_customer(ticket.customer_email)
            except OrdersUnavailable:
                work.orders = None

        said = [*(t.subject for t in earlier), *(text for _, text in history)]
        work.screen = deps.reader.screen(ticket.subject, ticket.body, said, work.orders or [], work.policy)
        if not silence(work.screen, ticket.arrival):
            work.answers = deps.reader.answers(work.screen, work.policy)
            toolbox = Toolbox(work.orders, deps.reader.ranker(work.policy), work.screen.found.language)
            work.run, work.advice = (
                run_loop(deps.model, _brief(ticket, history, work.screen), toolbox),
                toolbox.advice,
            )
        return work

    def _commit(self, connection: Connection, work: Work, may_retry: bool) -> StoredDecision:
        ticket = work.ticket
        thread = lock_thread(connection, ticket.thread_id)
        # A thread's first ticket cannot have a record yet.
        records = untold_records(connection, ticket.thread_id) if len(work.ticket_ids) > 1 else []
        pending = [record for record in records if record.status == "pending"]
        situation = self._situation(connection, work, ThreadContext.model_validate(thread.context), pending)
        if thread.answered_through >= ticket.seq:
            situation.answered = [record.kind for record in records if record.status != "pending"]

        case = Case(
            ticket, work.screen, work.answers, work.advice, situation, work.policy, self._deps.allow_prose
        )
        ruling = give_up(case) if work.crashed else decide(case)
        if may_retry and _worth_another_try(work, ruling):
            raise _TryAgain
        ledger = write_ledger(connection, case, ruling)
        pending = write_records(connection, case, ruling, pending, ledger, work.ticket_ids)
        if ruling.context != situation.context:
            write_context(connection, ticket.thread_id, ruling.context)
        decision = first_decision(work, case, ruling, [record.approval_id for record in pending], self._deps)
        write_decision(connection, decision, ticket)
        return decision

    def _situation(
        self, connection: Connection, work: Work, context: ThreadContext, pending: list[ApprovalRecord]
    ) -> Situation:
        now, email, orders = self._store.now(), work.ticket.customer_email, work.orders or []
        ledger = []
        if orders and _may_touch_money(work.screen, context, pending):
            lock_ledger(self._store, connection, email, orders)
            if self._deps.live_orders is None:
                orders = stored_orders(connection, email)
            ledger = load_rows(connection, email, [order.order_id for order in orders], now)
        return Situation(
            now=now,
            orders=orders,
            orders_down=work.orders is None,
            ledger=ledger,
            context=context,
            pending=[Pending(kind=r.kind, priority=r.priority, refund_id=r.refund_id) for r in pending],
        )


def _history(earlier: Sequence[StoredTicket], decisions: Sequence[StoredDecision]) -> History:
    history: History = []
    for ticket in earlier:
        history.append(("customer", ticket.body))
        history += [("support", d.reply) for d in decisions if d.ticket_id == ticket.id and d.reply]
    return history


def _brief(ticket: StoredTicket, history: History, screen: Screen) -> Brief:
    return Brief(
        ticket_id=ticket.id,
        subject=mask_secrets(ticket.subject),
        body=mask_secrets(ticket.body),
        history=[(speaker, mask_secrets(text)) for speaker, text in history],
        attachments=[mask_secrets(name) for name in ticket.arrival.attachments],
        screen=screen,
    )


def _may_touch_money(screen: Screen, context: ThreadContext, pending: list[ApprovalRecord]) -> bool:
    meaning, found = screen.meaning, screen.found
    in_text = meaning.intent == "refund" or meaning.wants_refund or meaning.asks_refund_status
    in_thread = context.request or context.offers or context.waiting_for or pending
    return bool(in_text or found.amounts or found.quoted_amounts or in_thread)


def _worth_another_try(work: Work, ruling: Ruling) -> bool:
    passing = {
        "orders_unavailable",
        *(["model_failed"] if work.run.error and work.run.error.transient else []),
    }
    reasons = {hold.reason for hold in ruling.holds}
    # A ticket that needs a person anyway does not wait for the model. Only security outranks missing orders.
    needs_orders = "orders_unavailable" in reasons and not ruling.holds_for("security")
    return needs_orders or (bool(reasons) and reasons <= passing)
