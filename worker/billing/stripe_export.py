"""Stripe's payment export: one row per attempt to pay, failed ones included."""

from dataclasses import replace

from infra.contracts import Order
from infra.tabular.cells import as_flag
from infra.tabular.columns import Columns, Record, name_key, shown
from worker.billing import subscription_columns
from worker.billing.fields import OrderReader, Unowned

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
        "invoice_number": "",
        "description": "",
        "plan": "",
        **subscription_columns.NAMES,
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


def with_metadata(record: Record) -> Record:
    """The record with `seats (metadata)` read as `seats`, for the fields that only metadata can give."""
    values = dict(record.values)
    for name, value in record.values.items():
        bare = name.removesuffix("(metadata)").strip()
        if COLUMNS.field(bare) in ("plan", *subscription_columns.NAMES):
            values.setdefault(bare, value)
    return replace(record, values=values)


def order(record: Record, reader: OrderReader) -> Order | None:
    """None for an attempt that took no money and lacks an id or an address. Raises Unowned."""
    fields = COLUMNS.pick(record.values)
    word = name_key(str(fields.get("status", "")))
    disputed = word.startswith("dispute") and word != "disputewon"
    disputed |= name_key(str(fields.get("dispute_status", "won"))) not in ("won", "warningclosed")
    if disputed or any(COLUMNS.field(name) == "dispute_status" for name in record.values):
        fields["disputed"] = disputed
    if word in _PAID:
        captured = as_flag("Captured", fields.get("captured", True))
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
        if any(COLUMNS.field(name) == "id" for name in record.values):
            raise Unowned("no payment id")
        raise ValueError("id: missing; export that column")
    elif "refund" in word and "refunded" not in fields:
        raise ValueError("Amount Refunded: missing for a refunded payment; export that column")
    if name_key(str(fields.get("description"))) == "subscriptioncreation":
        fields.setdefault("payment", "first")
    fields.pop("captured", None)
    return reader.order(fields | {"order_id": fields["id"], "status": status, "nothing_to_ship": True})
