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
    },
    required=["order_id", "total", "financial_status"],
)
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
    if payment in _PAID:
        paid = amount("total")
        fulfilled = name_key(str(fields.get("fulfillment_status"))) == "fulfilled"
        fields["status"] = "shipped" if fulfilled else "paid"
        if payment == "refunded" and not amount("refunded"):
            fields["refunded"] = paid
        if payment == "partiallyrefunded" and not amount("refunded"):
            raise ValueError("Refunded Amount: missing for a partially refunded order")
    elif payment in _UNPAID:
        in_part = payment == "partiallypaid" and "outstanding_balance" in fields
        paid = amount("total") - amount("outstanding_balance") if in_part else Decimal(0)
        fields["status"] = _UNPAID[payment]
        fields["refunded"] = min(amount("refunded"), paid)
    else:
        raise ValueError(f"Financial Status: {shown(fields.get('financial_status', ''))} is not one we know")
    if "cancelled_at" in fields:
        fields["status"] = "cancelled"
    items = [
        {"name": row["item_name"], **{field: row.get(field) for field in ("price", "quantity", "sku")}}
        for row in rows
        # An item that was edited out of the order stays in the export, with a quantity of 0.
        if "item_name" in row and str(row.get("quantity")) != "0"
    ]
    return reader.order(fields | {"total": paid, "shipping": min(amount("shipping"), paid), "items": items})
