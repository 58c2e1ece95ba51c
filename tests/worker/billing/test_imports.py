"""No import loses an earlier refund or an unpaid balance in silence."""

import csv
import io

import pytest

from worker.billing.files import SkippedRow, read_orders
from worker.billing.importing import import_orders
from worker.billing.stored import stored_orders
from worker.refunds.shares import order_lines
from worker.refunds.totals import OrderBalance

ANA = "ana@acme.example"
OWN = {"order_id": "1004", "email": ANA, "status": "delivered", "currency": "USD", "total": "150.00"}
OWN |= {"date": "2026-07-08"}
SHOPIFY = {"Name": "#1", "Email": ANA, "Financial Status": "paid", "Fulfillment Status": "fulfilled"}
SHOPIFY |= {"Currency": "USD", "Total": "90.00", "Created at": "2026-07-08", "Refunded Amount": "0.00"}
SHOPIFY |= {"Outstanding Balance": "0.00", "Lineitem name": "Lamp", "Lineitem price": "90.00"}
STRIPE = {"id": "ch_1", "Created date (UTC)": "2026-07-08 10:00:00", "Amount": "29.00", "Currency": "usd"}
STRIPE |= {"Status": "Paid", "Customer Email": ANA, "Invoice Number": "A1B2-0007"}


@pytest.fixture
def read(tmp_path):
    def read(*rows):
        text = io.StringIO()
        writer = csv.DictWriter(text, list({name: None for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)
        (tmp_path / "orders.csv").write_text(text.getvalue())
        return list(read_orders(tmp_path / "orders.csv"))

    return read


@pytest.mark.parametrize(
    ("row", "left", "owed"),
    [
        (OWN | {"Refund paid": "150.00"}, 0, 0),
        (OWN | {"已退款金额": "100.00"}, 50, 0),
        (OWN | {"Payment status": "Refunded"}, 0, 0),
        (OWN | {"Payment status": "Unpaid"}, 0, 150),
        (OWN | {"Payment status": "Paid", "status": "open"}, 150, 0),
        (OWN | {"amount paid": "50.00", "Balance due": "100.00"}, 50, 100),
        (OWN | {"status": "open"}, 0, 0),
        (OWN | {"status": "void"}, 0, 0),
        (OWN | {"refunded": "20.00", "is_refunded": "TRUE"}, 130, 0),
        (OWN | {"billing_refunds": '[{"id": "re_1", "amount": 20.00}]'}, 130, 0),
        (OWN | {"is_refunded": "no", "Paid": "yes", "Paid on": "2026-07-09", "Credit card": "4242"}, 150, 0),
        (OWN | {"Balance": "0.00", "Due": "2026-08-01", "Tax paid": "12.00", "Refundable": "yes"}, 150, 0),
        (SHOPIFY | {"Outstanding Balance": "60.00"}, 30, 60),
        (SHOPIFY | {"Outstanding Balance": "-10.00"}, 90, 0),
        (SHOPIFY | {"Financial Status": "refunded", "Refunded Amount": "40.00"}, 0, 50),
        (SHOPIFY | {"Financial Status": "pending"}, 0, 90),
    ],
)
def test_only_what_was_paid_and_kept_is_refundable(read, row, left, owed):
    [order] = read(row)
    assert (OrderBalance.of(order, []).balance, order.outstanding) == (left * 100, owed)


@pytest.mark.parametrize(
    "columns",
    [
        {"is_refunded": "TRUE"},
        {"Refund status": "Completed"},
        {"Credit note": "50.00", "Reimbursed": "$20"},
        {"Erstattet": "-50,00"},
        {"Billing status": "Refunded"},
        {"Balance due": "100.00"},
        {"outstanding": "100.00"},
        {"Paid": "50.00"},
        {"Paid?": "no"},
        {"Amount paid": ""},
    ],
)
def test_every_unread_column_that_could_change_the_balance_is_named(read, columns):
    [row] = read(OWN | columns)
    assert all(name in row.cause for name in columns)


def test_an_unread_refund_is_named_even_beside_one_that_was_read(read):
    assert "Chargeback" in read(OWN | {"refunded": "0", "Chargeback": "150.00"})[0].cause


def test_a_discount_on_one_line_lowers_only_that_line(read):
    jacket = SHOPIFY | {"Total": "60.00", "Lineitem price": "50.00", "Lineitem discount": "40.00"}
    [order] = read(
        jacket | {"Discount Amount": "40.00"},
        {"Name": "#1", "Lineitem name": "Boots", "Lineitem price": "50.00"},
    )
    assert [line.paid for line in order_lines(order)] == [1000, 5000]
    assert order.coupon is None


def test_shipping_is_read_apart_from_payment(read):
    [on_delivery] = read(SHOPIFY | {"Financial Status": "pending"})
    assert (on_delivery.status, on_delivery.total) == ("shipped", 0)
    first = SHOPIFY | {"Fulfillment Status": "partial", "Lineitem fulfillment status": "fulfilled"}
    [order] = read(first, {"Name": "#1", "Lineitem name": "Lid", "Lineitem price": "15.00"})
    assert order.partly_shipped
    assert [item.shipped for item in order.items] == [True, False]


def test_a_stripe_payment_keeps_its_invoice_number_and_never_ships(read):
    [order] = read(STRIPE)
    assert (order.order_id, order.invoice_number, order.ships) == ("ch_1", "A1B2-0007", False)
    assert read(STRIPE | {"Dispute Status": "needs_response"})[0].disputed


@pytest.mark.parametrize(
    "row",
    [
        OWN | {"Payment kind": "First", "Period start": "2026-01-01", "Period end": "2026-12-31", "Seats": 8},
        OWN | {"payment": "new", "Billing cycle": "Annual", "period_start": "2026-01-01", "seats": 8},
        STRIPE
        | {"Description": "Subscription creation", "seats (metadata)": 8}
        | {"period_start (metadata)": "2026-01-01", "period_end (metadata)": "2027-01-01"},
    ],
)
def test_a_row_can_be_a_subscriptions_invoice(read, row, tmp_path):
    [order] = read(row)
    paid_for = order.subscription
    assert (paid_for.payment, paid_for.interval, paid_for.seats) == ("first", "yearly", 8)
    assert (paid_for.period_end - paid_for.period_start).days == 365
    (tmp_path / "again.json").write_text(order.model_dump_json())
    assert list(read_orders(tmp_path / "again.json")) == [order]


@pytest.mark.parametrize(
    "row",
    [OWN | {"email": ""}, SHOPIFY | {"Email": ""}, STRIPE | {"Customer Email": ""}, STRIPE | {"id": ""}],
)
def test_a_row_that_nobody_could_ask_about_is_skipped(read, row):
    assert [type(row) for row in read(row)] == [SkippedRow]


def test_a_file_without_addresses_is_a_mistake(read):
    [row] = read({name: value for name, value in OWN.items() if name != "email"})
    assert not isinstance(row, SkippedRow)
    assert "customer_email" in row.cause


@pytest.mark.parametrize(
    ("first", "second", "lower", "refunded", "note"),
    [
        ({"refunded": "50"}, {}, False, 50, None),
        ({"refunded": "50"}, {}, True, 50, None),
        ({"refunded": "50"}, {"refunded": "80"}, False, 80, None),
        ({"refunded": "50"}, {"refunded": "0"}, False, 50, "keeps USD 50.00"),
        ({"refunded": "50"}, {"refunded": "5"}, True, 5, "had USD 50.00 refunded"),
        ({"refunded": "50"}, {"total": "40.00"}, False, 40, "more than its new total"),
        ({"order_id": "#1004", "refunded": "50"}, {}, False, 50, "is the stored order #1004"),
        ({"order_id": "001004"}, {}, False, 0, "is the stored order 001004"),
        ({"order_id": "ch_1", "invoice number": "1004"}, {}, False, 0, "is the stored order ch_1"),
        ({"amount paid": "50.00"}, {}, False, 0, "had USD 100.00 unpaid"),
    ],
)
def test_importing_an_order_again(read, make_copilot, first, second, lower, refunded, note):
    with make_copilot().store.write() as connection:
        assert import_orders(connection, read(OWN | first)) == []
        notes = import_orders(connection, read(OWN | second), lower_refunds=lower)
        [order] = stored_orders(connection, ANA)
    assert (order.order_id, order.refunded) == ((OWN | first)["order_id"], refunded)
    assert [note in text for text in notes] == [True] * bool(note)
