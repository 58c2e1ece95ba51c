"""Gives the reviewer service the worker's rules. See infra.review.ReviewRules."""

from dataclasses import replace

from sqlalchemy import Connection, select

from infra.contracts import Order
from infra.review import Consequence, RecordFacts, Verdict, VerdictRefused
from infra.store import Store
from infra.store.conversation import load_thread
from infra.store.ledger import OFFERED, emit_refund_event, load_rows, save_row
from infra.store.records import ApprovalRecord, Settlement, untold_records
from infra.store.tables import tickets
from worker.billing.locking import lock_ledger
from worker.billing.source import OrderSource, OrdersUnavailable
from worker.billing.stored import stored_orders
from worker.context import ThreadContext
from worker.policy.live import LivePolicy
from worker.policy.model import Clause
from worker.refunds.totals import OrderBalance
from worker.replies.renderer import ReplyRenderer
from worker.review.facts import describe_changes, gather_facts, token_of
from worker.review.resume import next_reply
from worker.review.verdicts import Effect, effect_of, own_row, replaceable
from worker.transcript import Transcript, evidence_of


class WorkerReviewRules:
    def __init__(self, store: Store, policy: LivePolicy, live_orders: OrderSource | None = None) -> None:
        self._store = store
        self._policy = policy
        self._live_orders = live_orders

    def live_orders(self, record: ApprovalRecord) -> list[Order] | None:
        self._policy.refresh()
        if self._live_orders is None or record.customer_email is None:
            return None
        try:
            return self._live_orders.for_customer(record.customer_email)
        except OrdersUnavailable as error:
            if record.order_id:
                raise VerdictRefused(
                    f"the order system is not answering ({error}); try again shortly"
                ) from None
            return []

    def standing(
        self, connection: Connection, record: ApprovalRecord, live: list[Order] | None, *, lock: bool = False
    ) -> RecordFacts:
        now, email = self._store.now(), record.customer_email
        orders = stored_orders(connection, email) if live is None else live
        if lock:
            lock_ledger(self._store, connection, email, orders)
        ledger = load_rows(connection, email, [order.order_id for order in orders], now)
        in_thread = (
            select(tickets.c.id).where(tickets.c.thread_id == record.thread_id).order_by(tickets.c.seq)
        )
        order = next((order for order in orders if order.order_id == record.order_id), None)
        policy = self._policy.on(now.date())
        facts = gather_facts(connection.scalars(in_thread).all(), order, ledger, record.refund_id, policy)
        own = replaceable(record, ledger)
        return RecordFacts(
            orders=orders,
            ledger=ledger,
            grantable={
                order.order_id: OrderBalance.of(order, ledger, apart_from=own).balance for order in orders
            },
            facts=facts,
            token=token_of(facts),
            changes=describe_changes(record.opening_facts, facts),
        )

    def preview(
        self, connection: Connection, record: ApprovalRecord, standing: RecordFacts, verdict: Verdict
    ) -> Consequence:
        now = self._store.now()
        context = ThreadContext.model_validate(load_thread(connection, record.thread_id).context)
        renderer = ReplyRenderer(self._policy.on(now.date()), context.language or "en")
        verdict = replace(verdict, reply=(verdict.reply or "").replace("\r\n", "\n").strip() or None)
        effect = effect_of(record, standing, verdict, renderer, now)
        settlement = _settlement(effect, verdict, renderer)
        records = untold_records(connection, record.thread_id)
        pending = [other for other in records if other.status == "pending" and other.id != record.id]
        settlements = [settlement if other.id == record.id else other.settlement for other in records]
        reply, _ = next_reply(renderer, pending, [settlement for settlement in settlements if settlement])
        return Consequence(reply, bool(pending), settlement, effect.row, effect.granted)

    def settle(
        self, connection: Connection, record: ApprovalRecord, standing: RecordFacts, verdict: Verdict
    ) -> Consequence:
        consequence = self.preview(connection, record, standing, verdict)
        settlement, row = consequence.settlement, consequence.row
        if row and row != own_row(record, standing.ledger):
            row = save_row(connection, row)
            if row.state == "requested":
                transcript = Transcript(settlement.steps)
                transcript.step("refund_request_create", refund_id=row.refund_id, amount=row.money)
                emit_refund_event(connection, "refund.requested", row, self._store.now())
        if row and row.state in OFFERED:
            settlement.offer = (row.id, row.amount)
        return replace(consequence, row=row)


def _settlement(effect: Effect, verdict: Verdict, renderer: ReplyRenderer) -> Settlement:
    from_policy = renderer.body(effect.parts)
    # A reviewer who sends the offered text back untouched has not written a reply.
    own_words = verdict.reply if verdict.reply not in (from_policy, renderer.letter(effect.parts)) else None
    evidence = evidence_of(effect.order) if effect.order else {}
    for part in [] if own_words else effect.parts:
        if isinstance(part, Clause):
            evidence |= evidence_of(part)
    return Settlement(
        text=own_words or from_policy,
        origin="reviewer" if own_words else "policy",
        evidence=evidence,
        refund=effect.row and effect.row.summary(),
    )
