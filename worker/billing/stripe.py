"""Stripe's payment export: one row per attempt to pay, failed ones included."""

from infra.contracts import Order
from infra.tabular.cells import as_flag
from infra.tabular.columns import Columns, Record, name_key, shown
from worker.billing.fields import OrderReader

COLUMNS = Columns(
    {
        "id": "",
        "customer_email": "",
        "status": "",
        "captured": "",
        "currency": "",
        "total": "amount",
        "refunded": "amount refunded",
        "placed_at": "created date, created",
        "dispute_status": "",
    },
)
_OWN_NAMES = frozenset(
    ("created date (utc)", "created (utc)", "captured", "converted amount", "seller message")
)
_PAID = ("paid", "succeeded", "refunded", "partiallyrefunded", "partialrefund", "refundpending", "disputewon")
_FAILED = ("failed", "canceled", "cancelled", "blocked", "expired", "reversed")
_UNSETTLED = ("pending", "processing", "incomplete", "uncaptured", "requires", "dispute")


def is_export(record: Record) -> bool:
    names = {name.lower() for name in record.values}
    has_order_id = any(name_key(name) == "orderid" for name in names)
    return "amount" in names and not names.isdisjoint(_OWN_NAMES) and not has_order_id


def order(record: Record, reader: OrderReader) -> Order | None:
    """None for an attempt that took no money and lacks an id or an address."""
    fields = COLUMNS.pick(record.values)
    word = name_key(str(fields.get("status", "")))
    if word in _PAID:
        captured = as_flag("Captured", fields.get("captured", True))
        disputed = name_key(str(fields.get("dispute_status", "won"))) not in ("won", "warningclosed")
        status = "paid" if captured and not disputed else "pending"
    elif word in _FAILED:
        status = "cancelled"
    elif word.startswith(_UNSETTLED):
        status = "pending"
    else:
        raise ValueError(
            f"Status: {shown(fields.get('status', ''))} is not one we know; export the Status column"
        )
    if status != "paid":
        if "id" not in fields or "customer_email" not in fields:
            return None
        # Imported all the same, so that it replaces an earlier export's record of this payment.
        fields |= {"total": 0, "refunded": 0}
    elif "id" not in fields:
        raise ValueError("id: missing; export that column")
    elif "refund" in word and "refunded" not in fields:
        raise ValueError("Amount Refunded: missing for a refunded payment; export that column")
    return reader.order(fields | {"status": status})
