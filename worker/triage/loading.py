"""Reads what the steps need: the ticket and its thread first, and the facts that can change under a lock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from sqlalchemy import Connection

from infra.actions.consent import doubt_about_yes
from infra.actions.model import Action
from infra.actions.offers import standing_in
from infra.actions.store import holds_thread, money_is_blocked, thread_actions
from infra.contracts import Order
from infra.conversations import log
from infra.conversations.log import (
    RECENT,
    bearing_on_ticket,
    before_ticket,
    message_of_ticket,
    thread_messages,
)
from infra.privacy.masking import mask_secrets
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.conversation import (
    StoredTicket,
    latest_up_to,
    load_thread,
    lock_thread,
)
from infra.store.ledger import last_refunded, load_rows
from infra.store.records import ApprovalRecord, thread_records
from worker.actions.procedure import answered, look_again
from worker.actions.stored_facts import Pending, StoredFacts
from worker.agent.models.base import Brief, History, latest_of
from worker.agent.own_records import OwnRecords
from worker.billing.elsewhere import note_refunds_elsewhere
from worker.billing.locking import lock_ledger
from worker.billing.sender_orders import SenderOrders, names_in
from worker.billing.source import SomeOrders
from worker.billing.stored import stored_orders
from worker.gate.decide import bears_on_orders, needs_ledger
from worker.gate.input import Envelope, ModelChoices
from worker.policy.model import Policy
from worker.procedures.proposal import Lookup
from worker.replies.renderer import ReplyRenderer
from worker.triage.deps import WorkerDeps
from worker.understanding.context import ThreadContext
from worker.understanding.facts import Facts
from worker.understanding.message import Message, Understanding
from worker.understanding.reader import Reader


@dataclass(frozen=True)
class LoadedTicket:
    ticket: StoredTicket
    earlier: Sequence[StoredTicket]
    history: History
    """Of a long thread, it and `earlier` hold only the recent part."""
    context: ThreadContext
    billing: SenderOrders
    policy: Policy
    all_said: Callable[[], Sequence[str]] = tuple

    @property
    def envelope(self) -> Envelope:
        ticket, wanted = self.ticket, self.policy.routing.metadata_keys
        return Envelope(
            ticket_id=ticket.id,
            thread_id=ticket.thread_id,
            customer_email=ticket.customer_email,
            received_at=ticket.received_at,
            sender_verified=ticket.sender_verified,
            customer_unknown=ticket.arrival.customer_unknown,
            has_attachments=bool(ticket.arrival.attachments),
            metadata={key: str(ticket.metadata[key]).casefold() for key in wanted & ticket.metadata.keys()},
        )

    def understand(self, reader: Reader) -> Understanding:
        """The first step. Live orders are read for it only if they could change what the message means."""
        if self.billing.live and not names_in(self.ticket.body):
            without = self._understand(reader, [], unread=True)
            if not bears_on_orders(without.facts, self.context):
                return without
        return self._understand(reader, self.billing.orders or [])

    def read_orders_for_rules(self, facts: Facts, choices: ModelChoices) -> None:
        """Call it before the transaction, in which no live source is asked."""
        by_plan = any(rule.when.plan for rule in self.policy.routing.rules)
        if by_plan or choices.proposals or choices.intent == "refund" or bears_on_orders(facts, self.context):
            _ = self.billing.orders

    def _understand(self, reader: Reader, orders: Sequence[Order], unread: bool = False) -> Understanding:
        ticket = self.ticket
        said = [*(earlier.subject for earlier in self.earlier), *(text for _, text in self.history)]
        context, sender = self._context(reader, orders), ticket.customer_email
        message = Message(
            ticket.subject, ticket.body, ticket.arrival, said, context, orders, sender, unread, self.all_said
        )
        return reader.understand(message, self.policy)

    def brief(self, understanding: Understanding, *, prose: bool) -> Brief:
        return Brief(
            ticket_id=self.ticket.id,
            subject=mask_secrets(self.ticket.subject),
            body=mask_secrets(self.ticket.body),
            history=[(speaker, mask_secrets(text)) for speaker, text in latest_of(self.history)],
            attachments=[mask_secrets(name) for name in self.ticket.arrival.attachments],
            understanding=understanding,
            prose=prose,
            guidance=self.policy.guidance,
        )

    def own_records(self, language: str) -> OwnRecords:
        ticket = self.ticket
        renderer = ReplyRenderer(self.policy, "en" if language == "unknown" else language)
        now = min(ticket.received_at, ticket.stored_at)
        return OwnRecords(self.billing, ticket.customer_email or "", now, renderer)

    def _context(self, reader: Reader, orders: Sequence[Order]) -> ThreadContext:
        context = self.context
        if context.request and (words := context.request_words):
            reread = reader.understand(Message("", words, orders=orders), self.policy).facts.refund
            which = context.request.model_dump(include={"order_ids", "unknown_orders"})
            return context.but(request=reread.model_copy(update=which)) if reread else context
        return context


def load_ticket_in_thread(deps: WorkerDeps, job: Job, *, with_orders: bool) -> LoadedTicket:
    thread_id, policy = job.lane or "", deps.policy.on(deps.store.now().date())
    with deps.store.read() as connection:
        *earlier, ticket = latest_up_to(connection, thread_id, job.subject, RECENT + 1)
        # No order is shown on the word of a form or a forward.
        email = ticket.customer_email if with_orders and not ticket.arrival.customer_unknown else None
        messages = bearing_on_ticket(connection, thread_id, ticket.id)
        context = ThreadContext()
        if earlier:
            has_offer = any(message.offers for message in messages) or bool(
                standing_in(connection, thread_id, messages, deps.store.now()).offered
            )
            context = ThreadContext(**load_thread(connection, thread_id).context, has_offer=has_offer)
        if email and deps.live_orders:
            at_issue = context.request.order_ids if context.request else ()
            names = (
                names_in(f"{ticket.body} {ticket.subject}") or at_issue or last_refunded(connection, email)
            )
            billing = SenderOrders.on_demand(deps.live_orders, email, names)
        else:
            billing = SenderOrders.known(stored_orders(connection, email))
    history = history_of(before_ticket(messages, ticket.id))
    is_long = len(history) >= RECENT
    all_said = cache(partial(_all_said, deps.store, ticket)) if is_long else tuple
    return LoadedTicket(ticket, earlier, history, context, billing, policy, all_said)


def _all_said(store: Store, ticket: StoredTicket) -> list[str]:
    with store.read() as connection:
        said = before_ticket(thread_messages(connection, ticket.thread_id), ticket.id)
    return [text for message in said for text in (message.subject, message.text)]


def history_of(messages: Sequence[log.Message]) -> History:
    return [("customer" if each.author == "customer" else "support", each.text) for each in messages]


def look_up_offers(deps: WorkerDeps, loaded: LoadedTicket) -> dict[int, Lookup]:
    """For a yes: each offered procedure's conditions as they stand now."""
    if not (loaded.context.has_offer and loaded.policy.procedures):
        return {}
    with deps.store.read() as connection:
        actions = thread_actions(connection, loaded.ticket.thread_id)
    offers = [action for action in actions if action.waits_for("customer")]
    return answered(look_again(offers, loaded.policy, deps.procedure_calls))


def lock_stored_facts(
    deps: WorkerDeps, connection: Connection, loaded: LoadedTicket, facts: Facts, shows_account: bool
) -> tuple[StoredFacts, list[ApprovalRecord]]:
    """Locks the thread, and the ledger if a rule could read it. Also returns the thread's pending records."""
    ticket, now, orders = loaded.ticket, deps.store.now(), loaded.billing.so_far
    thread = lock_thread(connection, ticket.thread_id)
    context = ThreadContext.model_validate(thread.context)
    # A thread's first ticket cannot have a record yet.
    records = thread_records(connection, ticket.thread_id) if loaded.earlier else []
    pending = [record for record in records if record.status == "pending"]
    by_hand = [r.priority for r in records if r.settlement and r.settlement.origin == "reviewer"]
    unannounced = [record for record in records if record.status != "pending" and not record.announced]
    stored = StoredFacts(
        now=now,
        orders=orders or [],
        orders_down=orders is None,
        more_orders=isinstance(orders, SomeOrders),
        context=context,
        answered=[record.kind for record in unannounced] if thread.answered_through >= ticket.seq else None,
        answered_orders=[record.order_id for record in unannounced if record.order_id],
        owned=thread.owner is not None,
        earlier_priority=by_hand[-1] if by_hand else "P2",
    )
    if stored.orders and needs_ledger(
        facts, bool(context.request or loaded.context.has_offer or context.waiting_for or pending)
    ):
        lock_ledger(deps.store, connection, ticket.customer_email, stored.orders)
        if deps.live_orders is None:
            stored.orders = stored_orders(connection, ticket.customer_email)
        ledger = load_rows(connection, ticket.customer_email, [o.order_id for o in stored.orders], now)
        stored.ledger = note_refunds_elsewhere(connection, stored.orders, ledger)
    if loaded.earlier:  # after the ledger's lock, since another thread can change a refund that we offered
        _add_actions(connection, stored, ticket, pending)
    may_list_orders = stored.orders and bears_on_orders(facts, context)
    if (facts.stance == "confirm" and stored.offered) or shows_account or may_list_orders:
        stored.security_pending = money_is_blocked(connection, ticket.customer_email)
    return stored, pending


def _add_actions(
    connection: Connection, stored: StoredFacts, ticket: StoredTicket, pending: list[ApprovalRecord]
) -> None:
    messages = bearing_on_ticket(connection, ticket.thread_id, ticket.id)
    standing = standing_in(connection, ticket.thread_id, messages, stored.now)
    stored.pending = [_as_pending(record, standing.actions) for record in pending]
    stored.actions = [action for action in standing.actions if action.kind != "handover"]
    stored.offered = standing.offered
    if standing.offered:
        stored.yes_doubt = doubt_about_yes(messages, message_of_ticket(messages, ticket.id))


def _as_pending(record: ApprovalRecord, actions: Sequence[Action]) -> Pending:
    about = record.model_dump(include={"kind", "priority", "refund_id"})
    return Pending(**about, holds_thread=holds_thread(record, actions))
