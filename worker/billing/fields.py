"""From the values of a row or a JSON object to an Order."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from pydantic import ValidationError

from infra.contracts import BillingRefund, Order
from infra.contracts.fields import explain
from infra.contracts.order import LINK
from infra.tabular.amounts import Amounts, sign_currencies, written_signs
from infra.tabular.cells import as_address, as_count, as_flag, as_identifier, as_text
from infra.tabular.columns import Columns, name_note, shown
from infra.tabular.dates import Dates
from worker.billing import subscription_columns
from worker.billing.payment_columns import CREDIT, PAID, note_credit, refuse_unread_money, settle_payment

COLUMNS = Columns(
    {
        "order_id": "order number, order no, order, invoice number, invoice no, invoice id, invoice, id,"
        "number, 订单号, 订单编号",
        "customer_email": "email, email address, customer email address, buyer email, billing email,"
        "customer, 邮箱, 客户邮箱",
        "status": "order status, state, 状态, 订单状态",
        "currency": "currency code, ccy, 币种, 货币",
        "total": "amount paid, total paid, paid amount, order total, total amount, grand total, total price,"
        "amount, 金额, 实付金额",
        "refunded": "amount refunded, refunded amount, refund amount, total refunded, refunded total,"
        "already refunded, refund paid, refund, refunds, 已退款, 退款金额, 已退款金额",
        "outstanding": "",
        "payment_status": "financial status, 支付状态, 付款状态",
        "disputed": "",
        "billing_refunds": "",
        "invoice_url": "invoice link, hosted invoice url, invoice pdf url, 发票链接",
        "subscription": "",
        "nothing_to_ship": "",
        "needs_person": "",
        "placed_at": "placed, placed on, date placed, order date, ordered at, created at, created,"
        "created date, purchase date, invoice date, date, 下单时间, 日期",
        "tracking": "tracking number, tracking no, tracking code, tracking id, 运单号",
        "items": "line items, lines, products",
        "shipping": "shipping cost, shipping fee, shipping amount",
        "coupon": "coupon amount, discount, discount amount",
        "coupon_code": "discount code",
        "points": "loyalty points",
        "points_earned": "earned points",
        "points_spent": "spent points, points used, points redeemed",
        "plan": "plan name",
        "shipped_at": "shipped on, shipped date, ship date",
        "expected_at": "expected delivery, estimated delivery, eta",
        "delivered_at": "delivered on, delivered date, delivery date, completed at",
        "contacts": "contact emails, other contacts",
        "proof_of_purchase": "",
    },
    required=["order_id", "total"],
    critical=["total", "refunded", "coupon"],
)
_ITEM = Columns(
    {
        "name": "title, product name, product, item, description",
        "price": "unit price, list price",
        "quantity": "qty, count, units",
        "sku": "item id, id, product id",
        "aliases": "",
        "state": "condition",
        "line_total": "amount, total",
        "discount": "",
        "shipped": "",
    },
    critical=["price", "quantity"],
)
_COUPON = Columns(
    {"amount": "value, discount, amount off", "code": "name, id", "type": "kind"}, critical=["amount"]
)
_POINTS = Columns({"earned": "points earned", "spent": "points spent, used, redeemed"})
_INVOICE = Columns({"invoice_number": "invoice no, 发票号"})
_REFUND = Columns({"id": "", "amount": "", "refund_id": ""})
_AMOUNTS = ("total", "amount_paid", "outstanding", "refunded", "shipping")
_IDENTITY = ("order_id", "customer_email", "currency", "placed_at", "plan", "contacts")
_FLAGS = ("proof_of_purchase", "disputed", "nothing_to_ship")
_DATES = ("placed_at", "shipped_at", "expected_at", "delivered_at")


class Unowned(ValueError):
    """No ticket could ever be matched to this row. The message says what it lacks."""


class OrderReader:
    """Knows how one file writes its amounts and dates. Its methods raise ValueError with the cause."""

    def __init__(
        self, rows: Iterable[Mapping[str, object]], columns: Columns, day_first: bool | None
    ) -> None:
        money: list[object] = []
        moments: list[object] = []
        for row in rows:
            for name, value in row.items():
                field = columns.field(name) or PAID.field(name) or subscription_columns.COLUMNS.field(name)
                if field in (*_AMOUNTS, "coupon", "price", "items"):
                    money.extend(_prices(value))
                elif field and field.endswith(("_at", "_start", "_end")):
                    moments.append(value)
        self.amounts = Amounts(money)
        self._dates = Dates(moments, day_first)

    def order(self, values: Mapping[str, object]) -> Order:
        paid = PAID.pick(values)
        fields = COLUMNS.pick({name: value for name, value in values.items() if not PAID.field(name)}) | paid
        if "customer_email" not in fields and "order_id" in fields:
            raise Unowned("no customer address")
        currency = fields["currency"] = _currency(fields, values)
        given = _nested("subscription", fields.get("subscription"))
        period = given if isinstance(given, dict) else values
        fields["subscription"] = subscription_columns.read_subscription(period, self._dates)
        note_credit(values, fields)
        for field, value in fields.items():
            if field in _AMOUNTS:
                fields[field] = self.amounts.read(field, value, currency)
            elif field in _DATES:
                fields[field] = self._dates.read(field, value)
            elif field in ("order_id", "tracking"):
                fields[field] = as_identifier(field, value)
            elif field in _FLAGS:
                fields[field] = as_flag(field, value)
        if refunds := self._refunds(_nested("billing_refunds", fields.get("billing_refunds", [])), currency):
            fields["billing_refunds"] = refunds
            fields.setdefault("refunded", sum(refund.amount for refund in refunds))
        settle_payment(fields)
        # An empty cell under "Amount paid" does not say that the total was paid.
        unread = {
            name: value for name, value in values.items() if not (COLUMNS.field(name) or CREDIT.field(name))
        }
        unread |= {name: 0 for name in values if PAID.field(name) and not paid}
        refuse_unread_money(unread, fields, self.amounts, paid_is_given=bool(paid))
        number = _INVOICE.pick(values).get("invoice_number")
        fields["invoice_number"] = as_identifier("invoice_number", number)
        # The order is sound without its link, so a path or a placeholder there does not cost us the order.
        link = str(fields.get("invoice_url", "")).strip()
        fields["invoice_url"] = link if re.fullmatch(LINK, link) else None
        fields["customer_email"] = as_address(fields.get("customer_email"))
        fields["plan"] = as_text(fields.get("plan"))
        fields["contacts"] = _listed(fields.get("contacts"))
        fields["items"] = self._items(_nested("items", fields.get("items", [])), currency)
        fields["coupon"] = self._coupon(fields, currency)
        fields["points"] = _points(fields)
        try:
            return Order.model_validate(fields)
        except ValidationError as error:
            raise ValueError(explain(error)) from None

    def unreadable(self, values: Mapping[str, object], cause: str) -> Order:
        """What says which order a faulty record is, with none of its money, for a person to look up."""
        known = {
            name: value
            for name, value in values.items()
            if COLUMNS.field(name) in _IDENTITY or _INVOICE.field(name)
        }
        period = {
            name: value
            for name, value in values.items()
            if COLUMNS.field(name) == "subscription" or subscription_columns.COLUMNS.field(name)
        }
        known |= {"total": 0, "status": "pending", "needs_person": f"Its record cannot be read: {cause}"}
        try:
            return self.order(known | period)
        except ValueError:
            return self.order(known)

    def _refunds(self, given: object, currency: str) -> list[BillingRefund]:
        if not isinstance(given, list) or not all(isinstance(entry, dict) for entry in given):
            raise ValueError('billing_refunds: expected a list like [{"id": "re_1", "amount": "12.50"}]')
        refunds = []
        for entry in map(_REFUND.pick, given):
            entry["amount"] = self.amounts.read("billing_refunds.amount", entry.get("amount", ""), currency)
            try:
                refunds.append(BillingRefund.model_validate(entry))
            except ValidationError as error:
                raise ValueError(f"billing_refunds.{explain(error)}") from None
        return refunds

    def _items(self, items: object, currency: str) -> list[dict[str, object]]:
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise ValueError(
                'items: expected a list like [{"name": "Hub", "price": "120.00"}]; or rename the column'
            )
        return [self._item(f"items.{index}", _ITEM.pick(item), currency) for index, item in enumerate(items)]

    def _item(self, place: str, item: dict[str, object], currency: str) -> dict[str, object]:
        item["quantity"] = as_count(f"{place}.quantity", item.get("quantity", 1))
        if "price" not in item and "line_total" in item:
            if item["quantity"] != 1:
                raise ValueError(
                    f"{place}: the amount may be for one unit or for all; give the unit price as 'price'"
                )
            item["price"] = item["line_total"]
        for field in {"price", "discount"} & item.keys():
            item[field] = self.amounts.read(f"{place}.{field}", item[field], currency)
        if "shipped" in item:
            item["shipped"] = as_flag(f"{place}.shipped", item["shipped"])
        if "state" in item:
            item["state"] = str(item["state"]).strip().lower()
        item["sku"] = as_identifier(f"{place}.sku", item.get("sku"))
        item["name"] = as_text(item.get("name", item["sku"]))
        item["aliases"] = _listed(item.get("aliases"))
        return item

    def _coupon(self, fields: Mapping[str, object], currency: str) -> dict[str, object] | None:
        given = _nested("coupon", fields.get("coupon"))
        if given is None or given == {}:
            return None
        coupon = _COUPON.pick(given) if isinstance(given, dict) else {"amount": given}
        if "amount" not in coupon or re.search("percent|%", str(coupon.get("type")), re.IGNORECASE):
            raise ValueError("coupon: give the money that it took off as 'amount'")
        amount = self.amounts.read("coupon", coupon["amount"], currency)
        code = as_text(coupon.get("code", fields.get("coupon_code")))
        return {"amount": amount, "code": code} if amount else None


def _prices(value: object) -> Iterator[object]:
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict):
                yield from (price for name, price in item.items() if _ITEM.field(name) == "price")
    else:
        yield value


def currency_code(value: object) -> str:
    """The one currency that a code or sign stands for."""
    codes = sign_currencies(str(value))
    if len(codes) != 1:
        raise ValueError(f"currency: {shown(value)} does not name one currency; give a code such as USD")
    return codes[0]


def _currency(fields: Mapping[str, object], values: Mapping[str, object]) -> str:
    notes = [note for name in values if COLUMNS.field(name) in _AMOUNTS and (note := name_note(name))]
    if "currency" in fields:
        currency = currency_code(fields["currency"])
    else:
        named = [
            codes
            for sign in [*notes, *written_signs(fields.get("total", fields.get("amount_paid")))]
            if (codes := sign_currencies(sign))
        ]
        if not any(len(codes) == 1 for codes in named):
            raise ValueError("currency: missing; give a code such as USD in a 'currency' column")
        currency = min(named, key=len)[0]
    for note in notes:
        if currency not in sign_currencies(note):
            raise ValueError(f"currency: the order is in {currency}, but a column's name says {note}")
    return currency


def _nested(field: str, value: object) -> object:
    """A table's cell may hold JSON."""
    if not isinstance(value, str) or not value.startswith(("[", "{")):
        return value
    try:
        return json.loads(value, parse_float=Decimal)
    except (ValueError, RecursionError, ArithmeticError):
        raise ValueError(f"{field}: {shown(value)} is not valid JSON") from None


def _listed(value: object) -> object:
    value = _nested("list", value)
    if isinstance(value, str):
        return [part.strip() for part in re.split("[,;|\n]", value) if part.strip()]
    return value


def _points(fields: Mapping[str, object]) -> dict[str, int] | None:
    given = _nested("points", fields.get("points", {}))
    points = _POINTS.pick(given) if isinstance(given, dict) else {"earned": given}
    points |= {name: fields[f"points_{name}"] for name in ("earned", "spent") if f"points_{name}" in fields}
    if given and not points:
        raise ValueError("points: expected 'earned' or 'spent'")
    return {name: as_count(f"points.{name}", count) for name, count in points.items()} or None
