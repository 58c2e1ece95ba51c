"""What a row says was paid and returned. A column that might change either is read, or refused by name."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from infra.tabular.amounts import Amounts
from infra.tabular.columns import Columns, is_blank, name_key, shown

PAID = Columns(
    {"amount_paid": "total paid, paid amount, amount received, amount captured, 实付金额, 已付金额"},
    critical=["amount_paid"],
)
CREDIT = Columns(
    {
        "credit_applied": "applied credit, credits applied, credit used, paid from credit, credit balance,"
        "credit balance applied, applied balance, balance applied, starting balance, 余额抵扣"
    }
)
_STATUSES = {
    "canceled": "cancelled",
    "intransit": "shipped",
    "待付款": "pending",
    "已付款": "paid",
    "已发货": "shipped",
    "已签收": "delivered",
    "已取消": "cancelled",
}
_REFUNDED = ("refunded", "fullyrefunded", "已退款")
_PART_REFUNDED = ("partiallyrefunded", "partlyrefunded", "partialrefund", "部分退款")
_PART_PAID = ("partiallypaid", "partlypaid", "partial", "部分付款")
_UNPAID = ("unpaid", "open", "due", "overdue", "pastdue", "uncollectible", "authorized", "未付款", "未支付")
_VOID = ("void", "voided", "failed")
_DISPUTED = ("disputed", "chargeback", "chargedback")
_SETTLED = ("paid", "fullypaid", "succeeded", "captured", "settled", "complete", "completed", "已支付")

_RETURNED = re.compile(
    "refund|credit(?!card|limit|s$)|returned|returnamount|chargeback|chargedback|reimburs|repaid|paidback|revers"
    "|erstatt|gutschrift|rembours|reembols|rimbors|estorn|退款|退回|退还|退费|返金|환불"
)
_OWED = re.compile("outstanding|balance|unpaid|owed|owing|remaining|due$|未付|欠款|应付")
_RECEIVED = re.compile("paid|received|captured|collected|paymentamount|deposit|bezahlt|已付|实收")
_NOT_THE_SUM = re.compile(
    r"\b(\w+able|policy|window|days|date|time|reason|count|method|points|seats)\b|\b(at|id|by|until)$"
)
_ONLY_A_PART = re.compile("tax|vat|fee|shipping")
_FIGURE = re.compile(r"\D{0,5}\d[\d\s.,']*\D{0,5}")
_NEGATIVE = re.compile(r"\D{0,5}[-\u2212(]\D{0,5}[0.,]*[1-9]")
_YES = ("true", "yes", "y", "x", "是", "full", "partial", "complete", "completed", "succeeded", "pending")
_NO = ("false", "no", "n", "否")


def settle_payment(fields: dict[str, object]) -> None:
    """Leave `total` as what was paid, with `outstanding`, `refunded` and `status` to match."""
    billed = fields.get("total")
    paid = fields.pop("amount_paid", None)
    if isinstance(paid, Decimal):
        if isinstance(billed, Decimal):
            owed = fields.setdefault("outstanding", max(billed - paid, Decimal(0)))
            if paid and owed != billed - paid:
                note = f"{billed} was billed, {paid} paid and {owed} is owed, which does not add up."
                fields.setdefault("needs_person", note)
        _set_paid(fields, paid)
    elif fields.get("outstanding"):
        raise ValueError("outstanding: the total may or may not include it; add an 'amount_paid' column")
    for column in ("status", "payment_status"):
        if column in fields:
            _apply_status(fields, column, paid_is_given=paid is not None)


def note_credit(values: Mapping[str, object], fields: dict[str, object]) -> None:
    """Credit that went into an invoice, or came out of one, is not cash that we could return."""
    for name, value in values.items():
        if CREDIT.field(name) and (re.search("[1-9]", str(value)) or name_key(str(value)) in _YES):
            fields.setdefault("needs_person", f"Credit was applied to it: {shown(name)} is {shown(value)}.")
    if fields["subscription"] and _NEGATIVE.match(str(fields.get("total")).strip()):
        fields.setdefault("needs_person", f"It is a credit of {shown(fields['total'])}, and no payment.")
        fields["total"] = 0


def _apply_status(fields: dict[str, object], column: str, paid_is_given: bool) -> None:
    word = name_key(str(fields[column]))
    status = _STATUSES.get(word, word)
    said = f"the {column.replace('_', ' ')} is {shown(fields[column])}"
    if word in (*_REFUNDED, *_PART_REFUNDED):
        if word in _REFUNDED:
            fields.setdefault("refunded", fields.get("total"))
        if not fields.get("refunded"):
            raise ValueError(f"refunded: {said}, but no amount is given")
        status = "paid"
    elif word in _PART_PAID:
        if not paid_is_given:
            raise ValueError(f"total: {said}; give what was paid in an 'amount_paid' column")
        status = "pending"
    elif word in _DISPUTED:
        fields["disputed"], status = True, "paid"
    elif word in _VOID:
        _set_paid(fields, Decimal(0))
        status = "cancelled"
    elif word in _UNPAID:
        status = "pending"
    if column == "status":
        # Beside a payment status, "open" is about the order's progress and not about money.
        fields["status"] = "paid" if word == "open" and "payment_status" in fields else status
        return
    if status not in ("pending", "cancelled", *_SETTLED):
        raise ValueError(f"payment_status: {shown(fields[column])} is not one we know; use paid or unpaid")
    unpaid = status in ("pending", "cancelled")
    if fields.get("status", "paid") == "paid":
        fields["status"] = status if unpaid else "paid"
    if unpaid and not paid_is_given:
        fields["outstanding"] = fields.get("total") if status == "pending" else None
        _set_paid(fields, Decimal(0))


def _set_paid(fields: dict[str, object], paid: Decimal) -> None:
    fields["total"] = paid
    if isinstance(shipping := fields.get("shipping"), Decimal):
        fields["shipping"] = min(shipping, paid)


def refuse_unread_money(
    unread: Mapping[str, object], fields: Mapping[str, object], amounts: Amounts, paid_is_given: bool
) -> None:
    """Raises ValueError, naming every unread column that disagrees with what was read."""
    if problems := list(_disagreements(unread, fields, amounts, paid_is_given)):
        raise ValueError("; ".join(problems))


def _disagreements(
    unread: Mapping[str, object], fields: Mapping[str, object], amounts: Amounts, paid_is_given: bool
) -> Iterator[str]:
    counts_as_paid = not paid_is_given and fields.get("status") != "pending" and bool(fields.get("total"))
    for name, value in unread.items():
        key, word = name_key(name), name_key(str(value))
        if is_blank(value) or _NOT_THE_SUM.search(_words(name)):
            continue
        figure = _figure(value, amounts, str(fields["currency"]))
        if _RETURNED.search(key) or ("status" in key and word in (*_REFUNDED, *_PART_REFUNDED)):
            flagged = word in (*_YES, *_REFUNDED, *_PART_REFUNDED) or figure == 1
            listed = isinstance(value, list | dict) and bool(value)
            refunded = fields.get("refunded")
            if not refunded if flagged or listed else figure not in (None, 0, refunded):
                yield f"{shown(name)} may hold an earlier refund; give that amount as 'refunded', like 12.50"
        elif _OWED.search(key):
            if counts_as_paid and (figure or word in _YES):
                yield f"{shown(name)} may be an unpaid balance; give what was paid as 'amount_paid'"
        elif _RECEIVED.search(key) and not _ONLY_A_PART.search(key):
            differs = word in _NO or figure not in (None, 1, fields.get("total"))
            if counts_as_paid and differs:
                yield f"{shown(name)} may be what was paid; give that amount as 'amount_paid'"


def _words(name: str) -> str:
    """`refundId` and `Refund_ID` both give `refund id`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def _figure(value: object, amounts: Amounts, currency: str) -> Decimal | None:
    """None for words and dates. A figure that cannot be read agrees with nothing."""
    if isinstance(value, bool) or not _FIGURE.fullmatch(str(value)):
        return None
    try:
        return amounts.read("", value, currency)
    except ValueError:
        return Decimal("Infinity")
