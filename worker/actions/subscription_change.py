"""A refund does not end or change a subscription, so a person must. Their verdict says that they have."""

from collections.abc import Sequence

from sqlalchemy import Connection

from infra.actions.model import Action
from infra.contracts import Order
from infra.store.ledger import LedgerRow
from worker.actions.kind import StoreKind
from worker.actions.procedure import proposed
from worker.actions.stored_facts import Records
from worker.procedures.proposal import Lookup
from worker.refunds.subscriptions import changes_subscription, ended_by_procedure

KIND = "subscription_change"


class SubscriptionChange(StoreKind):
    reason = "subscription_change"

    def run(self, action: Action, records: Records, connection: Connection) -> Sequence[Action]:
        return ()


def change_for(row: LedgerRow, order: Order, records: Records) -> Action | None:
    """None if the refund leaves nothing to change, or a person has done it already."""
    paid_for = order.subscription
    if not (paid_for and changes_subscription(order, row, records.policy.rules)):
        return None
    seats = f", {paid_for.seats} seats" if paid_for.seats else ""
    period = f"{paid_for.period_start:%Y-%m-%d} to {paid_for.period_end:%Y-%m-%d}"
    facts = f"{order.plan or 'The subscription'} ({paid_for.interval}{seats}, {period})"
    refund = f"a refund of {row.money} on {order.order_id}"
    change = Action(
        kind=KIND,
        arguments={"order_id": order.order_id},
        needs=("reviewer",),
        thread_id=row.thread_id,
        ticket_id=row.ticket_id,
        customer_email=row.customer_email,
        note=f"Please end or change the subscription. {facts} has {refund}.",
        created_at=records.stored.now,
    )
    # One that was done before this refund was thought of was another change.
    done = (
        each for each in records.stored.actions if each.state == "done" and each.created_at >= row.created_at
    )
    return None if any(each.digest == change.digest for each in done) else change


def cancellation_for(row: LedgerRow, order: Order, records: Records) -> Action | None:
    """The procedure that takes the person's place, unless they have been asked already.

    The refund's offer said that the subscription ends, so it has the consents that the refund has.
    """
    procedure, paid_for = ended_by_procedure(order, row, records.policy), order.subscription
    asked = (each for each in records.stored.actions if each.kind == KIND and each.state != "closed")
    if not (procedure and paid_for) or any(each.arguments["order_id"] == order.order_id for each in asked):
        return None
    # Stripe is asked before it runs, and must show this very subscription in this very period.
    expected = {
        "subscription": str(paid_for.subscription_id),
        "period_end": f"{paid_for.period_end:%Y-%m-%d}",
    }
    whose = row.model_dump(include={"thread_id", "ticket_id", "customer_email"})
    action = proposed(procedure, {}, Lookup(added={**expected}), records.policy, records.stored.now, **whose)
    needs = ("reviewer",) if "reviewer" in procedure.needs and not row.approval_id else ()
    return action.but(needs=needs, expires_at=None, state="waiting" if needs else "ready")
