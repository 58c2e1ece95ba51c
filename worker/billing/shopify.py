"""Shopify's order export: one row per line item, with the order's own fields on its first row."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from infra.contracts import Order
from infra.tabular.columns import Columns, Record, name_key, shown
from infra.tabular.rows import BadRow
from worker.billing.fields import OrderReader, currency_code

COLUMNS = Columns(
    {
        "order_id": "name",
        "customer_email": "email",
        "financial_status": "",
        "fulfillment_status": "",
        "currency": "",
        "total": "",
        "refunded": "refunded amount",
        "outstanding_balance": "",
        "shipping": "",
        "coupon": "discount amount",
        "coupon_code": "discount code",
        "placed_at": "created at",
        "shipped_at": "fulfilled at",
        "cancelled_at": "",
        "item_name": "lineitem name",
        "price": "lineitem price",
        "quantity": "lineitem quantity",
        "sku": "lineitem sku",
        "item_discount": "lineitem discount",
        "item_status": "lineitem fulfillment status",
    },
    required=["order_id", "total", "financial_status"],
)
_ORDER_FIELDS = {*Order.model_fields, "coupon_code"} - {"total"}
_PAID = ("paid", "partiallyrefunded", "refunded")
_UNPAID = {"voided": "cancelled", "expired": "cancelled"}
_UNPAID |= dict.fromkeys(("pending", "authorized", "unpaid", "due", "partiallypaid"), "pending")


def is_export(record: Record) -> bool:
    return bool(COLUMNS.score(record.values)) and any(name_key(name) == "name" for name in record.values)


def names_in(broken: Sequence[BadRow]) -> dict[str, int]:
    """The orders that unreadable rows belong to, with the line. The name is a row's first cell."""
    return {
        re.split(r"[,;\t|]", line, maxsplit=1)[0].strip('" '): row.line
        for row in broken
        for line in row.raw.splitlines()
    }


def group(records: Sequence[Record]) -> list[list[Record]]:
    """Each order's rows, its own first. An order that was exported twice gives two groups."""
    groups: list[list[Record]] = []
    latest: dict[str, list[Record]] = {}
    for record in records:
        cells = {COLUMNS.field(name): value for name, value in record.values.items()}
        rows = latest.get(name := str(cells.get("order_id")))
        if rows is None or (_has_total(record) and _has_total(rows[0])):
            rows = latest[name] = []
            groups.append(rows)
        rows.insert(0 if _has_total(record) else len(rows), record)
    return groups


def _has_total(record: Record) -> bool:
    return any(
        COLUMNS.field(name) == "total" and value not in (None, "") for name, value in record.values.items()
    )


def order(records: Sequence[Record], damaged: Mapping[str, int], reader: OrderReader) -> Order:
    rows = [COLUMNS.pick(record.values) for record in records]
    fields = dict(rows[0])
    if line := damaged.get(str(fields.get("order_id"))):
        # With an item missing, the others' shares of the total would be too large.
        raise ValueError(f"this order's row on line {line} cannot be read; mend it first")
    if "total" not in fields:
        raise ValueError("Total: missing; the order's first row is not in the file")
    currency = currency_code(fields.get("currency", ""))

    def amount(field: str) -> Decimal:
        return reader.amounts.read(field, fields.get(field, 0), currency)

    payment = name_key(str(fields.get("financial_status", "")))
    total, refunded = amount("total"), amount("refunded")
    # A negative balance is money that we owe, and takes nothing off what was paid.
    owed = (
        Decimal(0)
        if str(fields.get("outstanding_balance")).startswith("-")
        else amount("outstanding_balance")
    )
    if payment in _PAID:
        # An item that is added after the payment leaves the status as it was.
        paid = max(total - owed, refunded)
        fields["status"] = "paid"
        if payment == "refunded":
            paid = fields["refunded"] = refunded or paid
        if payment == "partiallyrefunded" and not refunded:
            raise ValueError("Refunded Amount: missing for a partially refunded order")
    elif payment in _UNPAID:
        paid = max(total - owed, Decimal(0)) if payment == "partiallypaid" and owed else Decimal(0)
        fields["status"] = _UNPAID[payment]
        fields["refunded"] = min(refunded, paid)
    else:
        raise ValueError(f"Financial Status: {shown(fields.get('financial_status', ''))} is not one we know")
    fulfilment = name_key(str(fields.get("fulfillment_status")))
    if "cancelled_at" in fields:
        fields["status"] = "cancelled"
    elif fulfilment == "fulfilled" and fields["status"] != "cancelled":
        fields["status"] = "shipped"
    if fields["status"] != "cancelled":
        fields["outstanding"] = max(total - paid, Decimal(0))
    # An item that was edited out of the order stays in the export, with a quantity of 0.
    in_parts = fulfilment.startswith("partial")
    items = [_item(row, in_parts) for row in rows if "item_name" in row and str(row.get("quantity")) != "0"]
    on_lines = (reader.amounts.read("Lineitem discount", item["discount"] or 0, currency) for item in items)
    if amount("coupon") == sum(on_lines):
        fields.pop("coupon", None)  # nothing is left to spread over the whole order
    own = {name: value for name, value in fields.items() if name in _ORDER_FIELDS}
    return reader.order(own | {"amount_paid": paid, "items": items})


def _item(row: Mapping[str, object], in_parts: bool) -> dict[str, object]:
    item = {field: row.get(field) for field in ("price", "quantity", "sku")}
    shipped = name_key(str(row.get("item_status"))) == "fulfilled" if in_parts else None
    return item | {"name": row["item_name"], "discount": row.get("item_discount"), "shipped": shipped}
