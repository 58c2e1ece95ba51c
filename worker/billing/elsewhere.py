"""Notes on a requested refund that billing shows another, so that a person can say whether it is ours."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from infra.contracts import Order
from infra.store.ledger import LedgerRow, load_row, save_row
from infra.store.tables import refunds
from worker.billing.matching import made_elsewhere


def note_refunds_elsewhere(
    connection: Connection, orders: Sequence[Order], ledger: Sequence[LedgerRow]
) -> list[LedgerRow]:
    """Returns the ledger as it then is."""
    by_id, noted = {order.order_id: order for order in orders}, []
    for row in ledger:
        if row.state == "requested" and (order := by_id.get(row.order_id)):
            seen = made_elsewhere(order, [other for other in ledger if other.order_id == row.order_id], row)
            # Only a person takes the question back: these orders may be older than those that raised it.
            if seen and seen != row.elsewhere and load_row(connection, row.id, lock=True) == row:
                row = save_row(connection, row.but(elsewhere=seen))
        noted.append(row)
    return noted


def note_after_import(connection: Connection, orders: Sequence[Order]) -> None:
    owed = select(refunds.c.order_id).where(refunds.c.state == "requested")
    rows = connection.execute(select(refunds).where(refunds.c.order_id.in_(owed))).mappings()
    note_refunds_elsewhere(connection, orders, [LedgerRow(**row) for row in rows])
