"""Gives the reviewer service the worker's rules. See infra.review.ReviewRules."""

from dataclasses import replace

from sqlalchemy import Connection, select

from infra.review import Consequence, LiveOrders, OrdersDown, RecordFacts, Revised, Verdict, VerdictRefused
from infra.store import Store
from infra.store.conversation import StoredDecision, StoredTicket, load_thread
from infra.store.ledger import OFFERED, LedgerRow, emit_refund_event, load_rows, save_row
from infra.store.offers import overtaken, states_amount
from infra.store.records import ApprovalRecord, Settlement, unfinished_records
from infra.store.tables import tickets
from worker.billing.colleagues import colleagues_orders
from worker.billing.locking import lock_ledger
from worker.billing.source import OrderSource, OrdersUnavailable
from worker.billing.stored import stored_orders
from worker.context import ThreadContext
from worker.gate.subscriptions import change_note
from worker.policy.live import LivePolicy
from worker.policy.model import Clause
from worker.refunds.totals import OrderBalance
from worker.replies.renderer import ReplyRenderer
from worker.review import revisions
from worker.review.facts import describe_changes, gather_facts, refunds_since, token_of, token_of_orders
from worker.review.offers import as_of_now, frame_of
from worker.review.resume import holding_records, next_reply
from worker.review.verdicts import Effect, effect_of, own_row, replaced_by_grant
from worker.transcript import Transcript, evidence_of


class WorkerReviewRules:
    def __init__(self, store: Store, policy: LivePolicy, live_orders: OrderSource | None = None) -> None:
        self._store = store
        self._policy = policy
        self._live_orders = live_orders

    def live_orders(self, record: ApprovalRecord) -> LiveOrders:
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
            return OrdersDown(str(error))

    def current_facts(
        self, connection: Connection, record: ApprovalRecord, live: LiveOrders, *, lock: bool = False
    ) -> RecordFacts:
        now, email = self._store.now(), record.customer_email
        orders = (
            stored_orders(connection, email) if live is None else [] if isinstance(live, OrdersDown) else live
        )
        if lock:
            lock_ledger(self._store, connection, email, orders)
        ledger = load_rows(connection, email, [order.order_id for order in orders], now)
        in_thread = (
            select(tickets.c.id).where(tickets.c.thread_id == record.thread_id).order_by(tickets.c.seq)
        )
        order = next((order for order in orders if order.order_id == record.order_id), None)
        policy = self._policy.on(now.date())
        snapshot = gather_facts(connection.scalars(in_thread).all(), order, ledger, record.refund_id, policy)
        context = ThreadContext.model_validate(load_thread(connection, record.thread_id).context)
        renderer = ReplyRenderer(policy, context.language or "en", context.first_name)
        offers = _confirmable(connection, record, context, ledger)
        others = [other for other in orders if other is not order]
        return RecordFacts(
            orders=orders,
            colleagues_orders=colleagues_orders(connection, email) if live is None and not orders else [],
            ledger=ledger,
            grantable={
                each.order_id: OrderBalance.of(
                    each, ledger, apart_from=replaced_by_grant(record, ledger, offers, each.order_id)
                ).balance
                for each in orders
            },
            snapshot=snapshot,
            token=token_of(snapshot) + token_of_orders(others, ledger),
            changes=describe_changes(record.opening_facts, snapshot),
            changes_elsewhere={
                each.order_id: refunds_since(record.created_at, each, [r for r in ledger if r not in offers])
                for each in others
            },
            offers=offers,
            orders_down=live.cause if isinstance(live, OrdersDown) else None,
            frame=frame_of(renderer),
            language=renderer.language,
            first_name=context.first_name,
        )

    def preview(
        self, connection: Connection, record: ApprovalRecord, facts: RecordFacts, verdict: Verdict
    ) -> Consequence:
        now = self._store.now()
        renderer = ReplyRenderer(self._policy.on(now.date()), facts.language, facts.first_name, facts.orders)
        verdict = replace(verdict, reply=(verdict.reply or "").replace("\r\n", "\n").strip() or None)
        effect = effect_of(record, facts, verdict, renderer, now)
        settlement = _settlement(record, effect, verdict, renderer)
        records = unfinished_records(connection, record.thread_id)
        pending = holding_records([other for other in records if other.id != record.id])
        settlements = [
            as_of_now(connection, other.settlement, renderer, now)[0] if other.settlement else settlement
            for other in records
            if other.settlement or other.id == record.id
        ]
        reply, _ = next_reply(renderer, pending, settlements)
        row, warnings = effect.row, effect.warnings
        if row and effect.granted and not states_amount(settlement.text, row.amount, row.currency):
            so = ", so a yes to it will not confirm the refund" if row.state in OFFERED else ""
            warnings = [*warnings, f"Your reply does not mention the {row.money} that you are granting{so}."]
        if pending and row and row.state == "approved":
            row = row.but(expires_at=None)  # its time starts when the customer is told
        return Consequence(reply, bool(pending), settlement, row, effect.granted, tuple(warnings))

    def settle(
        self, connection: Connection, record: ApprovalRecord, facts: RecordFacts, verdict: Verdict
    ) -> Consequence:
        consequence = self.preview(connection, record, facts, verdict)
        settlement, row = consequence.settlement, consequence.row
        if row and row != own_row(record, facts.ledger):
            row = save_row(connection, row)
            if row.state == "requested":
                transcript = Transcript(settlement.steps)
                transcript.step("refund_request_create", refund_id=row.refund_id, amount=row.money)
                emit_refund_event(connection, "refund.requested", row, self._store.now())
        if row and row.state in OFFERED:
            settlement.offer = (row.id, row.amount)
        return replace(consequence, row=row)

    def write(
        self, connection: Connection, ticket: StoredTicket, text: str, *, author: str, send: bool
    ) -> StoredDecision:
        now = self._store.now()
        return revisions.write(connection, ticket, text, author, send, self._policy.on(now.date()), now)

    def revise(
        self, connection: Connection, drafted: StoredDecision, text: str | None, *, author: str
    ) -> Revised | None:
        now = self._store.now()
        return revisions.revise(connection, drafted, text, author, self._policy.on(now.date()), now)


def _confirmable(
    connection: Connection, record: ApprovalRecord, context: ThreadContext, ledger: list[LedgerRow]
) -> list[LedgerRow]:
    """What the thread was offered and is still open, or was when the record opened."""
    own = own_row(record, ledger)
    if record.kind == "refund" and own and own.state == "awaiting_approval":
        return []
    # The yes may come from whoever took the account over.
    if any(
        r.kind == "security" and r.status == "pending"
        for r in unfinished_records(connection, record.thread_id)
    ):
        return []
    return [
        row
        for row in ledger
        if context.offers.get(row.id) == row.amount
        and (row.state in OFFERED or (_lapsed_since(row, record) and not overtaken(connection, row)))
    ]


def _lapsed_since(row: LedgerRow, record: ApprovalRecord) -> bool:
    return row.state == "expired" and row.expires_at is not None and row.expires_at >= record.created_at


def _settlement(
    record: ApprovalRecord, effect: Effect, verdict: Verdict, renderer: ReplyRenderer
) -> Settlement:
    from_policy = renderer.body(effect.parts)
    # A reviewer who sends the offered text back untouched has not written a reply.
    own_words = verdict.reply if verdict.reply not in (from_policy, renderer.letter(effect.parts)) else None
    evidence = evidence_of(effect.order) if effect.order else {}
    for part in [] if own_words else effect.parts:
        if isinstance(part, Clause):
            evidence |= evidence_of(part)
    transcript = Transcript()
    if verdict.confirm and effect.row and effect.order:
        transcript.step("user_confirmation", refund_id=effect.row.refund_id, recorded_in=record.approval_id)
        note = change_note(renderer.policy, effect.order, effect.row)
        if note and "subscription_change" not in record.reasons:
            transcript.step("subscription_change", note=note)
    return Settlement(
        steps=transcript.entries,
        text=own_words or from_policy,
        origin="reviewer" if own_words or verdict.close else "policy",
        evidence=evidence,
        refund=effect.row and effect.row.summary(),
        closed=verdict.close,
        as_drafted=bool(own_words and own_words.split() == (record.draft or "").split()),
        send=verdict.send,
    )
