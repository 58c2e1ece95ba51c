"""Puts a case's starting facts in place: its policy, orders, ledger and the thread so far."""

from datetime import date, timedelta
from decimal import Decimal
from pathlib import PurePosixPath

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection, delete, insert, update

from golden.cases.case import Case, CasePolicy, EarlierRefund, ThreadSoFar
from golden.running.harness import Harness
from infra.contracts import Order, Ticket
from infra.contracts.money import to_minor
from infra.errors import Invalid
from infra.store import tables
from infra.store.conversation import StoredDecision
from infra.store.ledger import OFFERED, LedgerRow
from infra.store.records import ApprovalRecord
from producers.intake.accepting import accept
from worker.billing.source import OrdersUnavailable
from worker.languages import LANGUAGES
from worker.policy.folder import PolicyFolder, with_templates
from worker.policy.model import Policy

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
    with harness.store.write() as connection:
        for number, earlier in enumerate(case.ledger, 1):
            connection.execute(insert(tables.refunds), _row(case, earlier, number, policy).model_dump())
    if case.thread:
        # Without the wake-up, nothing decides the earlier messages before their jobs are gone.
        wake, harness.store.wake = harness.store.wake, lambda queue: None
        with harness.store.write() as connection:
            _restore_thread(connection, case, case.thread, policy)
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


def _restore_thread(connection: Connection, case: Case, thread: ThreadSoFar, policy: Policy) -> None:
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
    connection.execute(delete(tables.jobs))
    connection.execute(update(tables.threads).values(context=to_jsonable_python(thread.context)))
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
        connection.execute(insert(tables.approvals), record.model_dump(exclude={"id"}))
