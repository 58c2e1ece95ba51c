"""Gives the reviewer service the worker's rules. See infra.review.ReviewRules."""

from dataclasses import replace

from sqlalchemy import Connection, select

from infra.actions.consent import ConsentRefused, Reviewer, close
from infra.actions.links import OfferLinks
from infra.actions.model import Action
from infra.actions.offers import Standing, standing_in, with_ids
from infra.actions.store import action_of_refund, thread_actions
from infra.colleagues import colleagues_orders
from infra.conversations.letters import as_typed, within
from infra.conversations.log import thread_messages
from infra.conversations.news import thread_token
from infra.conversations.parts import text_of
from infra.outcomes.ratings import RatingLinks
from infra.review import (
    Consequence,
    LiveOrders,
    OrdersDown,
    OrderSystemDown,
    ProcedureRules,
    RecordFacts,
    VerdictRefused,
    Worded,
)
from infra.store import Store
from infra.store.conversation import StoredDecision, StoredTicket
from infra.store.ledger import OFFERED, LedgerRow, load_rows, overtaken, save_row
from infra.store.records import ApprovalRecord
from infra.store.tables import tickets
from infra.verdicts import Approve, RecordYes, Verdict
from worker.actions.mechanism import agree
from worker.actions.record_source import RecordSource
from worker.actions.stored_facts import Records, StoredFacts
from worker.billing.locking import lock_ledger
from worker.billing.source import OrderSource, OrdersUnavailable, read_orders
from worker.billing.stored import stored_orders
from worker.policy.live import LivePolicy
from worker.procedures.proposal import Calls
from worker.refunds.totals import OrderBalance
from worker.replies.renderer import ReplyRenderer
from worker.review.links import WorkerOfferLinks
from worker.review.procedures import WorkerProcedureRules
from worker.review.ratings import WorkerRatingLinks
from worker.review.settlements import consequence_of
from worker.review.verdicts import decided_by, effect_of, own_row, replaced_by_grant
from worker.text.mail.reply_words import reply_body
from worker.threads import revisions
from worker.threads.bound_facts import (
    describe_changes,
    gather_facts,
    refunds_since,
    token_of,
    token_of_orders,
)
from worker.threads.revisions import renderer_for


class WorkerReviewRules:
    def __init__(
        self,
        store: Store,
        policy: LivePolicy,
        live_orders: OrderSource | None = None,
        calls: Calls | None = None,
    ) -> None:
        source = RecordSource(store, policy, live_orders, calls)
        self.procedures: ProcedureRules = WorkerProcedureRules(source)
        self.links: OfferLinks = WorkerOfferLinks(source)
        self.ratings: RatingLinks = WorkerRatingLinks(store, policy)
        self._store = store
        self._policy = policy
        self._live_orders = live_orders

    def live_orders(self, record: ApprovalRecord) -> LiveOrders:
        self._policy.refresh()
        if self._live_orders is None or record.customer_email is None:
            return None
        try:
            return read_orders(
                self._live_orders, record.customer_email, [record.order_id] if record.order_id else []
            )
        except OrdersUnavailable as error:
            if record.order_id:
                raise OrderSystemDown(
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
        renderer = renderer_for(connection, record.thread_id, policy)
        standing = standing_in(
            connection, record.thread_id, thread_messages(connection, record.thread_id), now
        )
        offers, actions = _confirmable(connection, record, standing, ledger), _waiting(record, standing)
        digests = [action.digest for action in actions if action.blocks == "nothing"]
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
            token=token_of({**snapshot, "actions": digests} if digests else snapshot)
            + f"{token_of_orders(others, ledger)}-{thread_token(connection, record.thread_id)}",
            changes=describe_changes(record.opening_facts, snapshot),
            changes_elsewhere={
                each.order_id: refunds_since(record.created_at, each, [r for r in ledger if r not in offers])
                for each in others
            },
            offers=offers,
            actions=actions,
            orders_down=live.cause if isinstance(live, OrdersDown) else None,
            frame=renderer.frame,
            language=renderer.language,
            first_name=renderer.first_name,
        )

    def preview(
        self, connection: Connection, record: ApprovalRecord, facts: RecordFacts, verdict: Verdict
    ) -> Consequence:
        known = self._known(connection, record, facts)
        effect = effect_of(record, facts, verdict, known)
        return consequence_of(connection, record, facts, verdict, effect, known)

    def settle(
        self,
        connection: Connection,
        record: ApprovalRecord,
        facts: RecordFacts,
        verdict: Verdict,
        reviewer: str,
    ) -> Consequence:
        known = self._known(connection, record, facts)
        effect = effect_of(record, facts, verdict, known)
        consequence = consequence_of(connection, record, facts, verdict, effect, known)
        row, thread_id = consequence.row, record.thread_id
        yes_to = verdict.offer_id if isinstance(verdict, RecordYes) else None
        by = Reviewer(reviewer, heard_yes=yes_to is not None)
        if row and (effect.approved or row != own_row(record, facts.ledger)):
            saved = save_row(
                connection, effect.approved if effect.approved and effect.goes_to_billing else row
            )
            row = row.but(id=saved.id)
            known.stored.ledger = [*(other for other in facts.ledger if other.id != saved.id), saved]
        rows = filter(None, [row, *facts.offers])
        refunds = [action for each in rows if (action := action_of_refund(connection, each.id))]
        confirmed = [each for each in facts.other_offers if each.action_id == yes_to]
        for action in [*(refunds[:1] if effect.approved else []), *confirmed]:
            _agree(connection, action, by, known, thread_id)
        for action in decided_by(record, facts, verdict):
            if isinstance(verdict, Approve | RecordYes):
                _agree(connection, action, Reviewer(reviewer), known, thread_id)
            else:
                close(connection, action.id, known.stored.now)
        consequence.settlement.parts = with_ids(consequence.settlement.parts, refunds)
        return replace(consequence, row=row)

    def _known(self, connection: Connection, record: ApprovalRecord, facts: RecordFacts) -> Records:
        now, actions = self._store.now(), thread_actions(connection, record.thread_id)
        stored = StoredFacts(now=now, orders=facts.orders, ledger=facts.ledger, actions=actions)
        return Records(stored, self._policy.on(now.date()))

    def letter(self, text: str) -> str:
        frame = ReplyRenderer(self._policy.on(self._store.now().date()), "en").frame
        return text_of(within(frame, as_typed(text)))

    def reply_body(self, text: str) -> str:
        return reply_body(text)

    def write(
        self, connection: Connection, ticket: StoredTicket, text: str, *, author: str, send: bool
    ) -> StoredDecision:
        now = self._store.now()
        return revisions.write(connection, ticket, text, author, send, self._policy.on(now.date()), now)

    def revise(
        self, connection: Connection, drafted: Worded, text: str | None, *, author: str
    ) -> Worded | None:
        now = self._store.now()
        return revisions.revise(connection, drafted, text, author, self._policy.on(now.date()), now)


def _confirmable(
    connection: Connection, record: ApprovalRecord, standing: Standing, ledger: list[LedgerRow]
) -> list[LedgerRow]:
    """What the thread was offered and is still open, or was when the record opened."""
    own = own_row(record, ledger)
    if record.kind == "refund" and own and own.state == "awaiting_approval":
        return []
    offered = {action.refund_id for action in _may_be_confirmed(standing)}
    return [
        row
        for row in ledger
        if row.id in offered
        and (row.state in OFFERED or (_lapsed_since(row, record) and not overtaken(connection, row)))
    ]


def _lapsed_since(row: LedgerRow, record: ApprovalRecord) -> bool:
    return row.state == "expired" and row.expires_at is not None and row.expires_at >= record.created_at


def _may_be_confirmed(standing: Standing) -> list[Action]:
    # The yes may come from whoever took the account over.
    if any(action.state == "waiting" and action.blocks == "money" for action in standing.actions):
        return []
    return [action for action in standing.actions if action.id in standing.offered]


def _waiting(record: ApprovalRecord, standing: Standing) -> list[Action]:
    offered = _may_be_confirmed(standing)
    return [
        action
        for action in standing.actions
        if action.state == "waiting"
        and not action.refund_id
        and (action.record_id == record.id or action in offered)
    ]


def _agree(connection: Connection, action: Action, by: Reviewer, known: Records, thread_id: str) -> None:
    try:
        agree(connection, action, by, known, thread_id)
    except ConsentRefused as refusal:
        raise VerdictRefused(str(refusal)) from None
