import io
import json
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pytest

from infra.contracts import Coupon, OrderItem, Points
from infra.tabular.rows import BadRow
from worker.billing.files import read_orders

HEADER = "order_id,customer_email,status,currency,total,refunded,placed_at,tracking\n"
CLEAN = (
    HEADER + "ORD-1,ana@acme.example,delivered,EUR,1450.00,0,2026-07-08,00123\n"
    "ORD-2,bo@birch.example,cancelled,EUR,19.90,5.50,2026-07-21,\n"
)
ORDER = {"order_id": "ORD-1", "customer_email": "ana@acme.example", "status": "paid", "currency": "USD"}
ORDER |= {"total": 180.10, "placed_at": "2026-07-08"}
SHOPIFY = (
    "Name,Email,Financial Status,Fulfillment Status,Currency,Shipping,Total,Discount Code,Discount Amount,"
    "Created at,Lineitem quantity,Lineitem name,Lineitem price,Cancelled at,Refunded Amount,Id\n"
    "#1001,ana@acme.example,partially_refunded,fulfilled,USD,5.00,185.00,TEN,20.00,"
    "2026-07-08 09:50:26 +0200,1,Hub,120.00,,10.00,5.1E+12\n"
    "#1001,ana@acme.example,,,,,,,,2026-07-08 09:50:26 +0200,2,Cable,40.00,,,\n"
    "#1002,ana@acme.example,pending,unfulfilled,USD,5.00,45.00,,0.00,2026-07-09,1,Cable,40.00,,0.00,2\n"
    "#1003,ana@acme.example,voided,unfulfilled,USD,0.00,40.00,,0.00,2026-07-09,1,Cable,40.00,,0.00,3\n"
)
STRIPE = (
    "id,Created date (UTC),Amount,Amount Refunded,Currency,Captured,Converted Amount,Status,Customer Email,"
    "Invoice ID,Dispute Status\n"
    'ch_1,2026-07-10 18:37:41,"1,000.00",100.00,eur,true,"1,100.00",Paid,ana@acme.example,in_1,\n'
    "ch_2,2026-07-10 18:37:41,50.00,0.00,usd,false,50.00,Failed,ana@acme.example,in_2,\n"
    "ch_3,2026-07-10 18:37:41,50.00,0.00,usd,false,50.00,Paid,ana@acme.example,,\n"
    "ch_4,2026-07-10 18:37:41,50.00,0.00,usd,true,50.00,Paid,ana@acme.example,,needs_response\n"
    ",2026-07-10 18:37:41,50.00,,usd,,,requires_payment_method,ana@acme.example,in_5,\n"
)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "orders"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_orders(path, **options))

    return read


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in (HEADER.strip().split(","), *rows):
        book.active.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_a_european_spreadsheet_gives_the_same_orders_as_a_clean_file(read):
    saved = (
        "Bestellungen Juli;;\r\n\r\n"
        "Order No.;E-Mail;STATUS;Amount paid (€);Refunded;Order Date;Tracking number\r\n"
        "ORD-1;Ana@Acme.example;Delivered;1.450 €;-;08.07.2026;00123\r\n;;;;;;\r\n"
        "ORD-2; bo@birch.example ;Canceled;19,9;5,50;21.07.2026;N/A\r\n"
    )
    assert [order.total for order in read(CLEAN)] == [Decimal("1450.00"), Decimal("19.90")]
    assert read(saved.encode("cp1252")) == read(CLEAN)


def test_a_workbook_gives_the_same_orders_as_a_clean_file(read):
    data = workbook(
        ["ORD-1", "ana@acme.example", "delivered", "EUR", 1450, None, date(2026, 7, 8), "00123"],
        ["ORD-2", "bo@birch.example", "cancelled", "EUR", 19.8 + 0.1, 5.5, 46224],
    )
    assert read(data) == read(CLEAN)


def test_a_formula_without_a_result_is_not_zero(read):
    [row] = read(workbook(["ORD-1", "ana@acme.example", "paid", "EUR", 100, "=E2/2", "2026-07-08"]))
    assert row.cause.startswith("refunded: '=E2/2'")


def test_an_ambiguous_date_waits_for_the_option(read):
    text = HEADER + "ORD-1,ana@acme.example,paid,USD,10,0,03/04/2026,\n"
    assert (read(text)[0].line, "--day-first" in read(text)[0].cause) == (2, True)
    assert read(text, day_first=True)[0].placed_at == datetime(2026, 4, 3, tzinfo=UTC)


@pytest.mark.parametrize("ending", ["1,450.00,", "14"])
def test_a_split_or_cut_amount_is_never_imported(read, ending):
    start = "ana@acme.example,paid,USD,2026-07-08"
    text = f"order_id,email,status,currency,date,total,refunded\nA,{start},5.00,\nB,{start},{ending}"
    assert [isinstance(row, BadRow) for row in read(text)] == [False, True]


def test_json_takes_the_natural_spellings(read):
    extras = {
        "line_items": [
            {"title": "Hub", "unit_price": 120.10, "qty": "1", "sku": 7},
            {"name": "Cable", "price": 80},
        ],
        "coupon": 20,
        "points": {"earned": 180, "redeemed": 50},
        "contacts": "bo@acme.example; cy@acme.example",
    }
    [order] = read(json.dumps({"orders": [ORDER | extras]}))
    assert order.total == Decimal("180.10")
    assert order.items == (OrderItem(name="Hub", price="120.10", sku="7"), OrderItem(name="Cable", price=80))
    assert (order.coupon, order.points) == (Coupon(amount=20), Points(earned=180, spent=50))
    assert order.belongs_to("cy@acme.example")


def test_an_order_that_we_wrote_reads_back_unchanged(read):
    order = read(SHOPIFY)[0]
    assert read(order.model_dump_json()) == [order]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"total": None, "total (cents)": 18010}, "total: Field required"),
        ({"refunded_cents": 500}, "may hold an earlier refund"),
        ({"status": "partially refunded"}, "no amount is given"),
        ({"refunded": True}, "not an amount"),
        ({"refunded": 200}, "more than total"),
        ({"currency": None, "total": "$5"}, "currency: missing"),
        ({"coupon": "10%"}, "not an amount"),
        ({"coupon": {"type": "percent", "value": 10}}, "the money that it took off"),
        ({"items": [{"name": "Hub", "qty": 2, "amount": 80}]}, "one unit or for all"),
        ({"order_id": "5.1E+12"}, "a spreadsheet turned the id"),
    ],
)
def test_what_could_misstate_money_is_reported(read, change, cause):
    [row] = read(json.dumps(ORDER | change))
    assert cause in row.cause


def test_a_repeat_is_harmless_and_a_conflict_imports_neither(read):
    _, first, second = CLEAN.splitlines(keepends=True)
    kept, one, other = read(CLEAN + first + second.replace("19.90", "199.00"))
    assert kept.order_id == "ORD-1"
    assert (one.line, other.line) == (3, 5)
    assert "'ORD-2' is also on line 5" in one.cause


def test_shopify_rows_become_orders_with_items_and_only_paid_money_counts(read):
    paid, pending, voided = read(SHOPIFY)
    assert (paid.order_id, paid.status) == ("#1001", "shipped")
    assert (paid.total, paid.refunded, paid.shipping) == (185, 10, 5)
    assert paid.items == (OrderItem(name="Hub", price=120), OrderItem(name="Cable", price=40, quantity=2))
    assert paid.coupon == Coupon(amount=20, code="TEN")
    assert paid.placed_at == datetime(2026, 7, 8, 7, 50, 26, tzinfo=UTC)
    assert [(order.status, order.total) for order in (pending, voided)] == [("pending", 0), ("cancelled", 0)]


def test_overlapping_shopify_exports_do_not_double_the_items(read):
    assert read(SHOPIFY + SHOPIFY) == read(SHOPIFY)


def test_a_shopify_order_with_an_unreadable_item_is_not_imported(read):
    rows = read(SHOPIFY.replace("2,Cable", '2,"Cable'))
    assert [getattr(row, "order_id", "bad") for row in rows] == ["bad", "bad", "#1002", "#1003"]


def test_only_settled_stripe_payments_are_refundable(read):
    assert [(o.order_id, o.status, o.currency, o.total, o.refunded) for o in read(STRIPE)] == [
        ("ch_1", "paid", "EUR", 1000, 100),
        ("ch_2", "cancelled", "USD", 0, 0),
        ("ch_3", "pending", "USD", 0, 0),
        ("ch_4", "pending", "USD", 0, 0),
    ]


def test_a_stripe_export_without_its_ids_is_not_read_as_our_own_format(read):
    [row] = read("\n".join(line.partition(",")[2] for line in STRIPE.splitlines()))
    assert row.cause.startswith("id: missing")


def test_an_unknown_payment_status_is_reported(read):
    assert "'Held'" in read(STRIPE.replace("Failed", "Held"))[1].cause
    assert "'held'" in read(SHOPIFY.replace("pending", "held"))[1].cause
