"""Puts a case's starting facts in place: its policy, orders, ledger and the thread so far."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import PurePosixPath

from sqlalchemy import Connection, delete, insert

from golden.cases.case import Case, CasePolicy, EarlierRefund
from golden.cases.earlier_formats import upgraded_context
from golden.cases.thread import EarlierAction, ThreadSoFar
from golden.running.harness import Harness
from infra.actions.model import Action, Consent
from infra.actions.offers import Seen
from infra.actions.store import action_of_refund, save_action
from infra.contracts import Order, Ticket
from infra.contracts.money import to_minor
from infra.conversations.log import Message, add_message
from infra.conversations.parts import Offer, OwnWords, Part, asks_something
from infra.errors import Invalid
from infra.store import tables
from infra.store.conversation import StoredDecision
from infra.store.ledger import OFFERED, LedgerRow, add_action
from infra.store.records import ApprovalRecord
from producers.intake.accepting import accept
from worker.actions.handover import handover_for
from worker.billing.source import OrdersUnavailable
from worker.knowledge.articles import Document
from worker.knowledge.importing import import_articles
from worker.knowledge.sources.source import Fetched
from worker.languages import LANGUAGES
from worker.policy.folder import PolicyFolder, with_templates
from worker.policy.model import Policy
from worker.threads.decisions import write_context

MAIN = "main"


class CaseBroken(Invalid):
    """The case cannot be played as it is written."""


class PolicyUnderTest(PolicyFolder):
    """One day's policy, whatever a case's clock says. Otherwise old cases would never meet a new version."""

    def __init__(self, folder: PolicyFolder, day: date, change: CasePolicy | None = None) -> None:
        source = PolicyFolder(_changed(dict(folder.texts), change)) if change else folder
        self.texts, self.day, self.policy = source.texts, day, source.on(day)

    def on(self, day: date) -> Policy:
        return self.policy


def _changed(texts: dict[str, str], change: CasePolicy) -> dict[str, str]:
    if change.based_on:
        page = next((name for name in texts if PurePosixPath(name).stem == change.based_on), None)
        if page is None:
            raise CaseBroken(f"The policy under test has no page {change.based_on}.")
        texts[f"pages/{change.version}.md"] = texts.pop(page)
    texts = with_templates(texts, *LANGUAGES) if change.edits else texts
    for old, new in change.edits.items():
        if not any(old in text for text in texts.values()):
            raise CaseBroken(f"The case edits {old!r}, which the policy under test does not say.")
        texts = {name: text.replace(old, new) for name, text in texts.items()}
    return texts | {f"pages/{name}.md": text for name, text in change.pages.items()}


class CaseOrders:
    """An order system that can be down."""

    def __init__(self) -> None:
        self.orders: dict[str, Order] = {}
        self.down = False

    def for_customer(self, email: str) -> list[Order]:
        if self.down:
            raise OrdersUnavailable("it is down in this step")
        return [order for order in self.orders.values() if order.belongs_to(email)]


def set_stage(harness: Harness, case: Case) -> None:
    policy = harness.policy.on(case.clock.date())
    if case.articles:
        documents = [Document(page, "markdown", text) for page, text in case.articles.items()]
        import_articles(harness.store, harness.library.encoder, Fetched("case", documents))
    rows = [_row(case, earlier, number, policy) for number, earlier in enumerate(case.ledger, 1)]
    with harness.store.write() as connection:
        for row in rows:
            connection.execute(insert(tables.refunds), row.model_dump())
            add_action(connection, row)
    if case.thread:
        # Without the wake-up, nothing decides the earlier messages before their jobs are gone.
        wake, harness.store.wake = harness.store.wake, lambda queue: None
        with harness.store.write() as connection:
            _restore_thread(connection, case, case.thread, rows, policy)
        harness.store.wake = wake


def _row(case: Case, given: EarlierRefund, number: int, policy: Policy) -> LedgerRow:
    currency = given.currency or next(o.currency for o in case.orders if o.order_id == given.order_id)
    made = given.created_at or case.clock - timedelta(days=given.days_ago)
    with_billing = given.state in ("requested", "paid")
    lapses = made + timedelta(days=policy.rules.quote_days)
    return LedgerRow(
        id=given.id or number,
        order_id=given.order_id,
        customer_email=given.customer or case.customer,
        thread_id=given.thread,
        ticket_id="T-0",
        state=given.state,
        currency=currency,
        amount=to_minor(given.amount, currency),
        asked=to_minor(Decimal(given.asked or given.amount), currency),
        items=given.items or {},
        shipping=to_minor(Decimal(given.shipping), currency),
        purpose=given.purpose,
        billing_ids=list(given.billing_ids),
        not_ours=list(given.not_ours),
        failed_at=given.failed_at,
        points_returned=given.points_returned or 0,
        points_revoked=given.points_revoked or 0,
        refunded_before=to_minor(Decimal(given.refunded_before), currency),
        confirmed=with_billing if given.confirmed is None else given.confirmed,
        approval_id="APR-0" if given.reviewed or given.state in ("approved", "rejected") else None,
        created_at=made,
        expires_at=given.expires_at or (lapses if given.state in OFFERED else None),
        requested_at=given.requested_at or (made if with_billing else None),
        paid_at=given.paid_at or (made if given.state == "paid" else None),
    )


def _restore_thread(
    connection: Connection, case: Case, thread: ThreadSoFar, rows: list[LedgerRow], policy: Policy
) -> None:
    replies = [reply for each in thread.exchanges for reply in each.replies]
    context, offers = upgraded_context(thread.context, rows, "".join(replies[-1:]))
    remembered = (EarlierAction(refund=row.id, offered=offers.get(row.id)) for row in rows)
    actions = [(_action(connection, case, each), each.offered) for each in (*remembered, *thread.actions)]
    # Long enough ago for any `received_at` to come after it.
    sent_at = case.clock + timedelta(days=1 if thread.yes_doubt == "too_early" else -365)
    ticket_ids = [f"E-{number}" for number in range(1, len(thread.exchanges) + 1)]
    for ticket_id, exchange in zip(ticket_ids, thread.exchanges, strict=True):
        ticket = Ticket(
            ticket_id=ticket_id,
            thread_id=MAIN,
            customer_email=case.customer,
            subject=exchange.subject,
            body=exchange.said,
            received_at=case.clock,
        )
        accept(connection, ticket, case.clock)
        for revision, reply in enumerate(exchange.replies or [""], 1):
            decision = StoredDecision(
                ticket_id=ticket_id,
                revision=revision,
                thread_id=MAIN,
                intent="other",
                priority="P2",
                outcome="answer",
                reply=reply,
                reply_origin="policy",
                reasons=[],
                approval_ids=[],
                refund=None,
                evidence={},
                transcript=[],
                policy_version=policy.version,
                policy_digest=policy.digest,
                decided_at=case.clock,
            )
            connection.execute(insert(tables.decisions), decision.model_dump(exclude={"id"}))
            if reply:
                replies.pop(0)
                asked = thread.yes_doubt == "staff_asked" and not replies
                parts = [
                    *_offers(actions, "earlier" if replies else "last"),
                    *[OwnWords(text="", asks=True)] * asked,
                ]
                add_message(connection, _ours(reply, parts, sent_at))
    connection.execute(delete(tables.jobs))
    if unseen := _offers(actions, "never"):
        add_message(connection, _ours("", unseen, sent_at, delivered=False))
    write_context(connection, MAIN, context)
    for pending in thread.pending:
        record = ApprovalRecord(
            **pending.model_dump(exclude={"holds_thread"}),
            id=0,
            ticket_id=ticket_ids[0],
            thread_id=MAIN,
            customer_email=case.customer,
            reasons=[] if pending.holds_thread else ["subscription_change"],
            notes=[],
            opening_facts={"tickets": ticket_ids, "order": None, "refunds": {}, "policy": {"version": ""}},
            created_at=case.clock,
        )
        added = insert(tables.approvals).returning(tables.approvals.c.id)
        task = handover_for(record).but(record_id=connection.scalar(added, record.model_dump(exclude={"id"})))
        save_action(connection, task if pending.holds_thread else task.but(blocks="nothing"))


def _action(connection: Connection, case: Case, given: EarlierAction) -> Action:
    if given.refund:
        if action := action_of_refund(connection, given.refund):
            return action
        raise CaseBroken(f"The thread names refund {given.refund}, which is not in the ledger.")
    action = Action(
        **given.model_dump(include={"kind", "arguments", "needs", "blocks", "state"}),
        consents=dict.fromkeys(given.agreed, Consent(via="earlier", at=case.clock)),
        thread_id=MAIN,
        ticket_id="E-1",
        customer_email=case.customer,
        created_at=case.clock,
    )
    return save_action(connection, action)


def _offers(actions: list[tuple[Action, Seen | None]], seen: Seen) -> list[Part]:
    return [Offer(text="", action_id=each.id, digest=each.digest) for each, its in actions if its == seen]


def _ours(text: str, parts: list[Part], sent_at: datetime, delivered: bool = True) -> Message:
    return Message(
        thread_id=MAIN,
        author="staff" if asks_something(parts) else "copilot",
        text=text,
        parts=tuple(parts),
        written_at=sent_at,
        delivered_at=sent_at if delivered else None,
    )
