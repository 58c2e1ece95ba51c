from decimal import Decimal
from types import UnionType
from typing import Any, ForwardRef, Literal, Union, get_args, get_origin

import pytest
import stripe

from infra.errors import Refused
from tests.support.copilot import ANA
from tests.support.fake_stripe import KEY, refuse
from worker.billing.source import OrdersUnavailable
from worker.billing.stripe.amounts import from_stripe, to_stripe
from worker.billing.stripe.api import API_VERSION, StripeApi
from worker.billing.stripe.charges import OUR_ID
from worker.billing.stripe.checking import missing_permissions
from worker.billing.stripe.source import StripeOrders
from worker.refunds.subscriptions import double_charges
from worker.refunds.totals import OrderBalance


def look_up(fake, email=ANA, key=KEY):
    return StripeOrders(StripeApi(key, fake.url)).for_customer(email)


@pytest.mark.parametrize("expands", [True, False])
def test_a_payment_comes_with_its_invoice_and_its_refunds(fake, expands):
    fake.expands = expands
    charge = fake.charge(ANA, 2400_00)
    invoice = fake.invoice(ANA, 2400_00, charge)
    fake.refund(charge, 30_00)
    fake.fail(fake.refund(charge, 99_00))
    fake.refund(charge, 50_00, status="pending", metadata={OUR_ID: "RF-7"})
    fake.charge(ANA, 2400_00, status="failed")
    fake.invoice(ANA, 10_00, status="draft")
    fake.invoice(ANA, 200_00, days_ago=1, days=30)

    paid, unpaid = look_up(fake)

    assert (paid.order_id, paid.invoice_number, paid.ships) == (charge["id"], invoice["number"], False)
    assert (paid.total, paid.refunded, paid.needs_person, paid.disputed) == (2400, 80, None, False)
    assert [(one.amount, one.refund_id) for one in paid.billing_refunds] == [(30, None), (50, "RF-7")]
    assert (paid.subscription.payment, paid.subscription.interval) == ("renewal", "yearly")
    assert paid.subscription.seats == 20
    assert (unpaid.status, unpaid.total, unpaid.outstanding) == ("pending", 0, 200)
    assert {version for *_, version in fake.requests} == {API_VERSION} == {stripe.api_version}


def test_every_customer_with_the_address_is_found_and_no_other(fake):
    for email, amount in ((ANA, 100), ("Ana@Acme.example", 200), ("dana@acme.example", 300)):
        fake.charge(email, amount)
    assert [order.total for order in look_up(fake)] == [1, 2]
    assert look_up(fake, 'a"b\\@acme.example') == []
    fake.searches = False
    assert [order.total for order in look_up(fake)] == [1]


def test_a_customer_whom_the_search_has_not_caught_up_with_is_found(fake):
    fake.unsearchable.add(fake.charge("Ana@Acme.example", 100)["customer"])
    assert [order.total for order in look_up(fake)] == [1]


@pytest.mark.parametrize(("status", "disputed"), [("needs_response", True), ("lost", True), ("won", False)])
def test_a_dispute_needs_a_person_until_it_is_won(fake, status, disputed):
    fake.dispute(fake.charge(ANA, 100_00), status)
    [order] = look_up(fake)
    assert bool(OrderBalance.of(order, []).needs_person(1)) == disputed


def test_what_a_charge_alone_does_not_show_needs_a_person(fake):
    def notes():
        found = [order.needs_person for order in look_up(fake)]
        fake.objects.clear()
        return found

    charge = fake.charge(ANA, 100_00)
    fake.credit(fake.invoice(ANA, 100_00, charge), 20_00, fake.refund(charge, 20_00))
    assert notes() == [None]
    fake.credit(fake.invoice(ANA, 100_00, fake.charge(ANA, 100_00)), 20_00)
    assert "already returned USD 20.00" in notes()[0]
    charge = fake.charge(ANA, 100_00)
    for _ in range(2):
        fake.invoice(ANA, 50_00, charge, amount_paid=50_00, amount_overpaid=0)
    assert "settles" in notes()[0]
    invoice = fake.invoice(ANA, 50_00, status="paid", amount_paid=50_00)
    outside = {"type": "payment_record", "payment_record": "pr_1"}
    fake.add("inpay", "invoice_payment", invoice=invoice["id"], status="paid", payment=outside)
    assert "not paid by a charge" in notes()[0]
    lines = fake.invoice(ANA, 110_00, fake.charge(ANA, 110_00))["lines"]["data"]
    lines.append(lines[0] | {"amount": 10_00, "period": {"start": 1, "end": 1}})
    assert "other periods" in notes()[0]
    fake.charge(ANA, 5000, "ugx")
    assert "UGX" in notes()[0]


@pytest.mark.parametrize(("due", "note"), [(100_00, "USD 100.00 that was overpaid"), (200_00, "in 2 parts")])
def test_two_payments_on_one_invoice_are_no_double_charge_that_we_owe(fake, due, note):
    fake.invoice(ANA, due, fake.charge(ANA, 100_00), fake.charge(ANA, 100_00))
    found = double_charges(OrderBalance.of(order, []) for order in look_up(fake))
    assert found == []
    assert all(note in order.needs_person for order in look_up(fake))


@pytest.mark.parametrize("path", ["customers", "search", "charges", "invoices", "refunds"])
@pytest.mark.parametrize("status", [403, 429, 500])
def test_no_failure_passes_for_not_found(fake, path, status):
    fake.expands = False
    fake.refund(fake.charge(ANA, 100_00), 1_00)
    fake.before = refuse(status, only=path)
    with pytest.raises(OrdersUnavailable):
        look_up(fake)


def test_the_check_names_what_the_key_may_not_do(fake):
    api = StripeApi(KEY, fake.url)
    assert missing_permissions(api, pays=True) == []
    fake.before = refuse(403, only="POST")
    assert missing_permissions(api, pays=False) == []
    assert missing_permissions(api, pays=True) == ["write refunds"]
    with pytest.raises(OrdersUnavailable, match="does not accept the key"):
        missing_permissions(StripeApi("rk_test_other", fake.url), pays=False)


@pytest.mark.parametrize(
    ("amount", "currency", "units"),
    [
        ("19.99", "USD", 1999),
        ("500", "JPY", 500),
        ("500", "MGA", 500),
        ("500", "ISK", 50000),
        ("1.25", "KWD", 1250),
    ],
)
def test_amounts_use_stripes_decimals(amount, currency, units):
    assert to_stripe(Decimal(amount), currency) == units
    assert from_stripe(units, currency.lower()) == Decimal(amount)


@pytest.mark.parametrize(("amount", "currency"), [("1.50", "MGA"), ("1.255", "KWD"), ("500", "UGX")])
def test_an_amount_is_never_rounded_or_guessed(amount, currency):
    with pytest.raises(Refused):
        to_stripe(Decimal(amount), currency)


def fits(value, kind):
    """Whether a value has only fields that the library's type declares, each of the declared type."""
    origin, options = get_origin(kind), get_args(kind)
    if isinstance(kind, ForwardRef | str):
        return isinstance(value, dict) and fits(
            value, getattr(stripe, getattr(kind, "__forward_arg__", kind))
        )
    if origin in (Union, UnionType):
        # The library adds `str` to each list of words, for words to come.
        named = any(get_origin(option) is Literal for option in options)
        return any(fits(value, option) for option in options if not (named and option is str))
    if origin is Literal:
        return value in options
    if origin is list:
        return all(fits(entry, options[0]) for entry in value)
    if origin is stripe.ListObject:
        return all(fits(entry, options[0]) for entry in value["data"])
    if origin or kind is Any:
        return isinstance(value, dict)  # metadata
    if issubclass(kind, stripe.StripeObject):
        declared = kind.__annotations__
        return isinstance(value, dict) and all(
            n in declared and fits(v, declared[n]) for n, v in value.items()
        )
    return type(value) is kind


def test_the_fake_speaks_the_librarys_types(fake):
    charge = fake.charge(ANA, 100_00)
    invoice = fake.invoice(ANA, 100_00, charge)
    refund = fake.refund(charge, 1_00, reason="duplicate", metadata={OUR_ID: "RF-1"})
    fake.credit(invoice, 1_00, refund), fake.fail(refund), fake.dispute(charge), fake.invoice(ANA, 1_00)
    fake.prorate(invoice, 1_00), fake.prorate(invoice, 1_00, on=fake.invoice(ANA, 1_00))
    changed = fake.update(fake.subscription(ANA), {"items[0][id]": "si_1", "items[0][quantity]": 5})
    fake.cancel(fake.subscription(ANA), {"cancellation_details[comment]": "Ours"})
    for made in (fake.preview(changed), *fake.objects.values()):
        assert fits(made, made["object"].replace("eitem", "e_item").title().replace("_", "")), made
    for wrong in ({"charge": charge["id"]}, {"total": "100"}, {"billing_reason": "renewal"}):
        assert not fits(invoice | wrong, stripe.Invoice)
