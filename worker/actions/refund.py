"""A refund. Its ledger row is its detail, and running it hands that row to billing."""

from collections.abc import Sequence

from sqlalchemy import Connection

from infra.actions.model import Action
from infra.contracts.money import format_money
from infra.store.ledger import WITH_BILLING, LedgerRow, emit_refund_event, load_row, save_row
from worker.actions.holds import Hold
from worker.actions.kind import Checked, StoreKind
from worker.actions.refund_limits import passed_limits
from worker.actions.stored_facts import Records
from worker.actions.subscription_change import cancellation_for, change_for
from worker.replies import records as wording
from worker.replies.parts import Part, Template


class Refund(StoreKind):
    record = "refund"

    def check(self, action: Action, records: Records) -> Checked:
        row = records.row_of(action)
        order = records.order(row.order_id) if row else None
        if row is None or order is None:
            return Checked(_changed(f"Order {action.arguments['order_id']} can no longer be found."))
        unconfirmed = [other for other in records.stored.ledger if other.state not in WITH_BILLING]
        balance = records.balance(order, apart_from=unconfirmed)
        if order.currency != row.currency or row.amount > balance.balance:
            left = format_money(balance.balance, order.currency)
            return Checked(_changed(f"Only {left} is left to refund on {order.order_id}."))
        if balance.refunded_elsewhere_since(row):
            note = f"Billing has made another refund on {order.order_id} since {row.money} was offered."
            return Checked(doubts=[_changed(note)])
        # A reviewer who made a grant has seen whatever else is odd about the order.
        if (order.disputed or row.state == "quoted") and (odd := balance.needs_person(row.amount)):
            return Checked(doubts=[_changed(odd)])
        return Checked(doubts=_reasons_for_review(row, records))

    def describe(self, action: Action, records: Records) -> Sequence[Part]:
        row = records.row_of(action)
        if row is None or row.state == "withdrawn":
            return [Template("refund_withdrawn")]
        return wording.refund_status(row, records.policy, records.order(row.order_id))

    def run(self, action: Action, records: Records, connection: Connection) -> Sequence[Action]:
        row = load_row(connection, action.refund_id or 0, lock=True)
        assert row, "the ledger keeps its rows"
        row = save_row(connection, requested(row, records))
        emit_refund_event(connection, "refund.requested", row, records.stored.now)
        order = records.order(row.order_id)
        if order and (cancellation := cancellation_for(row, order, records)):
            return [cancellation.but(consents=action.consents)]
        change = change_for(row, order, records) if order else None
        return [change] if change else []


def requested(row: LedgerRow, records: Records) -> LedgerRow:
    """The row as running it leaves it."""
    order = records.order(row.order_id)
    recorded = records.balance(order).recorded if order else row.refunded_before
    return row.to("requested", records.stored.now, refunded_before=recorded)


def _changed(note: str) -> Hold:
    return Hold("handover", "balance_changed", note)


def _reasons_for_review(row: LedgerRow, records: Records) -> list[Hold]:
    holds: list[Hold] = []
    if row.state == "quoted" and (order := records.order(row.order_id)):
        # Later requests counted this one when they were made, so they do not count against it now.
        later = [other for other in records.stored.ledger if other.id >= row.id]
        taken = records.balance(order, apart_from=later).taken
        holds += passed_limits(records, [(row.currency, row.amount)], [(row.currency, taken)], later)
    if records.policy.rules.review_every_refund:
        note = "The customer confirmed, and the policy has every refund reviewed."
        holds.append(Hold("refund", "review_every_refund", note))
    return holds
