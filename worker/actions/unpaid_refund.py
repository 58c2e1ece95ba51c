"""A promised refund that did not reach the customer. A person's verdict says that they have seen to it."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection

from infra.actions.model import Action
from infra.store.ledger import LedgerRow
from worker.actions.kind import StoreKind
from worker.actions.stored_facts import Records


class UnpaidRefund(StoreKind):
    reason = "refund_unpaid"

    def run(self, action: Action, records: Records, connection: Connection) -> Sequence[Action]:
        return ()


def unpaid_refund(row: LedgerRow, now: datetime) -> Action:
    """It blocks nothing, so that a customer who asks is told how things stand."""
    name = f"{row.refund_id}, {row.money} on {row.order_id},"
    if row.elsewhere:
        note = f"{name} may have been paid. {row.elsewhere_in_words} Say on the Refunds page if that is it."
    else:
        note = f"{name} is still owed. {row.payment_problem} Pay it by hand, and mark it paid."
    return Action(
        kind="unpaid_refund",
        arguments={"refund_id": row.refund_id, "note": note},
        needs=("reviewer",),
        note=note,
        created_at=now,
        **row.model_dump(include={"thread_id", "ticket_id", "customer_email"}),
    )
