from datetime import UTC, datetime

import pytest

from tests.support.copilot import ANA, NOW, order, policy_with
from worker.account.views import Account, View, show
from worker.billing.files import read_orders
from worker.billing.subscription_columns import interval_of
from worker.languages import LANGUAGES
from worker.replies.parts import sources_of
from worker.replies.renderer import ReplyRenderer

POLICY = policy_with().on(NOW.date())
VIEWS = ("summary", "subscription", "invoice", "invoices", "change", "balance")


def first_of(month):
    return datetime(2026 + (month - 1) // 12, (month - 1) % 12 + 1, 1, tzinfo=UTC)


def invoice(month, total="126", seats=3, plan="Growth", months=1, period=None, number=None, **more):
    """Today is 8 July, in month 7."""
    start, end = first_of(month), first_of(month + months)
    paid_for = {"payment": "unknown", "interval": interval_of(start, end), "seats": seats}
    paid_for |= {"period_start": start, "period_end": end} | (period or {})
    fields = {"status": "paid", "placed_at": start, "plan": plan, "subscription": paid_for}
    return order(number or f"INV-{month}", total, **fields | more)


def read(view, *orders, language="en", **arguments):
    shown = show(View(view=view, **arguments), Account(orders, ANA), NOW)
    return ReplyRenderer(POLICY, language).body(shown.parts), shown.needs_person


def sent(view, *orders, **arguments):
    text, note = read(view, *orders, **arguments)
    assert note is None
    return text


def test_the_summary_is_one_paragraph():
    assert sent("summary", invoice(6, "84", 2), invoice(7)) == (
        "You are on Growth with 3 seats, billed monthly. Your period ends on 1 August 2026. "
        "Your latest invoice, INV-7 of 1 July 2026, is USD 126.00, up from USD 84.00 on 1 June 2026, "
        "because seats went from 2 to 3. That invoice is paid. Our records show nothing left to pay."
    )


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_cites_the_senders_orders_and_nobody_elses(view):
    theirs = invoice(7, "999", number="INV-99", email="bo@acme.example")
    shown = show(View(view=view), Account([invoice(6), invoice(7), theirs], ANA), NOW)
    assert (
        {"INV-7"} <= {one.order_id for part in shown.parts for one in sources_of(part)} <= {"INV-6", "INV-7"}
    )
    text, note = read(view, theirs)
    assert not text
    assert "no billing records" in note


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_view_is_worded_in_every_language(language):
    orders = [
        invoice(4, "0", status="cancelled"),
        invoice(5, "42", 1, refunded="10"),
        invoice(6, "20", status="pending", outstanding="106"),
        invoice(7, "2000", 4, "Scale", months=12, status="pending", invoice_url="https://pay.example/7"),
    ]
    for view in VIEWS:
        text = sent(view, *orders, language=language)
        assert "INV-7" in text
        assert "{" not in text
        assert "Template" not in text


@pytest.mark.parametrize(
    ("last", "says"),
    [
        (invoice(7, seats=1), "You are on Growth with 1 seat, billed monthly. Your period ends on 1 August"),
        (
            invoice(7, seats=None, months=12),
            "You are on Growth, billed yearly. Your period ends on 1 July 2027",
        ),
        (invoice(7, plan=None), "You have a subscription with 3 seats, billed monthly."),
        (
            invoice(7, plan=None, seats=None, months=3),
            "You have a subscription. Your period ends on 1 October",
        ),
        (invoice(7, status="pending"), "is USD 126.00. That invoice is unpaid."),
    ],
)
def test_a_subscription_says_what_the_invoice_gives_and_never_that_it_renews(last, says):
    text = sent("subscription", last)
    assert says in text
    assert "renew" not in text


@pytest.mark.parametrize(
    ("orders", "says"),
    [
        ([invoice(3)], "The last period that we invoiced ended on 1 April 2026."),
        ([invoice(6), invoice(7, "0", status="cancelled")], "INV-7 of 1 July 2026, was cancelled."),
        ([invoice(7, refunded="126")], "We have refunded USD 126.00"),
        ([invoice(9)], "from 1 September 2026 to 1 October 2026"),
        ([invoice(1, "900", months=12), invoice(7, plan="Scale")], "It is for Scale with 3 seats"),
    ],
)
@pytest.mark.parametrize("view", ["subscription", "summary"])
def test_a_plan_that_may_not_be_in_force_is_only_what_an_invoice_was_for(view, orders, says):
    text = sent(view, *orders)
    assert says in text
    assert "It is for Growth" in text
    assert "You are on" not in text


def test_an_invoice_in_advance_does_not_change_todays_plan():
    text = sent("subscription", invoice(7), invoice(8, "300", plan="Scale"))
    assert text.startswith("You are on Growth")
    assert "It is for Scale" in text


def test_each_subscription_is_described_and_compared_by_itself():
    one, other = {"subscription_id": "a"}, {"subscription_id": "b"}
    orders = [invoice(6, "84", 2, period=one), invoice(7, period=one)]
    orders.append(invoice(6, "500", 1, "Vault", 12, other, number="INV-6b"))
    growth, vault = sent("subscription", *orders).split("\n\n")
    assert "Growth with 3 seats" in growth
    assert "Vault with 1 seat, billed yearly" in vault
    assert "up from USD 84.00" in sent("change", *orders)


def test_an_order_with_no_period_cannot_describe_a_subscription():
    text, note = read("subscription", order(plan="Growth"))
    assert "It is for Growth." in text
    assert "no subscription period" in note


def test_an_invoice_is_found_by_its_number_and_comes_with_its_link():
    june = invoice(6, invoice_number="A-0006", refunded="26", invoice_url="https://pay.example/6")
    assert sent("invoice", june, invoice(7), invoice="#a-0006") == (
        "Invoice A-0006 of 1 June 2026 is USD 126.00. It is for Growth with 3 seats, billed monthly, from "
        "1 June 2026 to 1 July 2026. That invoice is paid. We have refunded USD 26.00 of that.\n\n"
        "You can get a copy here: https://pay.example/6"
    )


@pytest.mark.parametrize("arguments", [{"invoice": "INV-1"}, {"earlier_invoice": "?" * 9999}])
def test_an_unknown_invoice_needs_a_person(arguments):
    text, note = read("change", invoice(6), invoice(7), **arguments)
    assert not text
    assert "not among" in note


def test_the_list_holds_a_dozen_and_adds_up_only_what_was_paid_on_those():
    orders = [invoice(month, "100", number=f"N{month}") for month in range(-6, 6)]
    text = sent("invoices", *orders, invoice(6, "50", currency="EUR"), invoice(7, status="pending"))
    assert text.startswith("These are the latest 12 of your 14 invoices:")
    assert text.count("\n- ") == 12
    assert "- INV-7, 1 July 2026: USD 126.00, unpaid (Growth with 3 seats)" in text
    assert text.endswith("In all, you have paid USD 1,000.00 and EUR 50.00 on these.")


@pytest.mark.parametrize(
    ("new", "says"),
    [
        (invoice(7, "84", 2), "down from USD 126.00 on 1 June 2026, because seats went from 3 to 2."),
        (invoice(7, "400", 4, "Scale"), "the plan changed from Growth to Scale and seats went from 3 to 4."),
        (invoice(7, "1260", months=12), "because billing changed from monthly to yearly."),
        (
            invoice(7, "126", 1, "Scale"),
            "the same as INV-6 of 1 June 2026. Between the two, the plan changed",
        ),
        (invoice(7), "Our records show no change between the two."),
    ],
)
def test_a_change_names_what_differs(new, says):
    assert says in sent("change", invoice(6), new)


@pytest.mark.parametrize(
    "new",
    [
        invoice(7, "140"),
        invoice(7, "200", 4),
        invoice(7, "140", None),
        invoice(7, "100", months=12),
        invoice(7, "168", 4, currency="EUR"),
        invoice(7, "168", 4, period={"payment": "change"}),
        invoice(7, "168", 4, months=3),
    ],
)
@pytest.mark.parametrize("view", ["change", "summary"])
def test_an_amount_that_the_records_do_not_explain_needs_a_person(view, new):
    text, note = read(view, invoice(6), new)
    assert "do not explain" in note
    assert "USD 126.00" in text
    assert "because" not in text


def test_equal_invoices_point_to_the_change_before_them_unless_two_were_named():
    orders = [invoice(5, "84", 2), invoice(6), invoice(7)]
    assert "INV-6 of 1 June 2026 is USD 126.00, up from USD 84.00" in sent("change", *orders)
    assert "84.00" not in sent("change", *orders, invoice="INV-7")
    assert "up from USD 84.00" in sent("change", *orders, invoice="INV-5", earlier_invoice="INV-7")
    assert "no invoice to compare" in read("change", invoice(7))[1]


def test_the_balance_is_what_is_unpaid_or_the_last_payment():
    assert sent("balance", invoice(6, "0", status="cancelled"), invoice(7)).startswith(
        "Our records show nothing left to pay. Your last payment was USD 126.00, for invoice INV-7"
    )
    part = invoice(6, "26", status="pending", outstanding="100")
    assert "You have paid USD 26.00 of it, and USD 100.00 is unpaid." in sent("balance", part, invoice(7))
    both = (part, invoice(7, status="pending"))
    assert sent("balance", *both).startswith("In all, USD 226.00 is unpaid:")
    assert sent("summary", *both).endswith("In all, USD 226.00 is unpaid, on INV-6 and INV-7.")


@pytest.mark.parametrize(
    "last",
    [invoice(7, "0", status="pending"), invoice(7, disputed=True), invoice(7, nothing_to_ship=True)],
)
def test_nothing_left_to_pay_needs_records_that_would_show_a_debt(last):
    text, note = read("balance", last)
    assert note
    assert "nothing left" not in text + read("summary", last)[0]


def test_a_file_gives_the_interval_the_unpaid_sum_and_only_a_web_link(tmp_path):
    (path := tmp_path / "invoices.csv").write_text(
        "invoice,email,status,currency,total,date,period_start,period_end,Invoice link\n"
        f"I-1,{ANA},paid,USD,50,2026-06-01,2026-06-01,2026-06-30,javascript:alert(1)\n"
        f"I-2,{ANA},overdue,USD,50,2026-07-01,2026-07-01,2026-07-31,https://pay.example/2\n"
    )
    orders = list(read_orders(path))
    assert [one.invoice_url for one in orders] == [None, "https://pay.example/2"]
    text = sent("balance", *orders)
    assert "is USD 50.00. It is for a subscription, billed monthly" in text
    assert text.endswith("is unpaid.")
