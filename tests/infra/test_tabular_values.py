from datetime import UTC, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infra.tabular.amounts import Amounts
from infra.tabular.dates import Dates


def amount(value, currency="USD", beside=()):
    return str(Amounts([value, *beside]).read("total", value, currency))


@pytest.mark.parametrize(
    ("written", "currency", "meant"),
    [
        ("1,234.50", "USD", "1234.50"),
        ("1.234,5 €", "EUR", "1234.50"),
        ("1\u202f234,50", "EUR", "1234.50"),
        ("CHF 1’234.50", "CHF", "1234.50"),
        ("12,-", "EUR", "12.00"),
        ("$1,200", "USD", "1200.00"),
        ("US$ .5", "USD", "0.50"),
        ("￥１２０", "CNY", "120.00"),
        ("1,200", "JPY", "1200"),
        ("12.500", "KWD", "12.500"),
        ("₹1,23,456.00", "INR", "123456.00"),
        ("1.234.567", "EUR", "1234567.00"),
        ("2.0000E+02", "USD", "200.00"),
        (Decimal("0.30000000000000004"), "USD", "0.30"),
    ],
)
def test_an_amount_means_what_its_writer_meant(written, currency, meant):
    assert amount(written, currency) == meant


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("1,200", "can mean 1200 or 1.2"),
        ("1.200", "can mean 1200 or 1.2"),
        ("-5.00", "negative"),
        ("(5.00)", "negative"),
        ("5.00-", "negative"),
        ("€5.00", "not in the order's currency"),
        ("1234.567", "decimals"),
        ("1.23457E+11", "lost digits"),
        (Decimal("1e999999999"), "out of range"),
        *[(text, "not an amount") for text in ("1,23,4", "12 50", "10%", "1.5k", "5²", "1-2", "=A1", True)],
    ],
)
def test_a_doubtful_amount_is_refused(written, cause):
    with pytest.raises(ValueError, match=cause):
        amount(written)


def test_the_other_amounts_settle_a_doubtful_one_only_when_they_agree():
    assert amount("1,200", beside=["19.90"]) == amount("1.200", beside=["19,90"]) == "1200.00"
    assert amount("1.200", beside=["0.000"]) == "1.20"
    for beside in (["19.90"], ["19.90", "19,90"]):
        with pytest.raises(ValueError, match="can mean"):
            amount("1.200", beside=beside)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(
    st.lists(st.integers(0, 10**9) | st.integers(0, 10**5).map(lambda n: n * 100), min_size=1, max_size=4),
    st.sampled_from([",.", ".,", " ,", "'.", "_.", "_,"]),
    st.sampled_from(["{}", "€{}", "{} EUR"]),
    st.booleans(),
)
def test_no_locale_makes_an_amount_read_as_another(cents, marks, frame, drop_zeros):
    meant = [Decimal(number).scaleb(-2) for number in cents]
    plain = [f"{number:,}".removesuffix(".00" if drop_zeros else "") for number in meant]
    written = [frame.format(text.translate(str.maketrans(",.", marks)).replace("_", "")) for text in plain]
    amounts = Amounts(written)
    for text, number in zip(written, meant, strict=True):
        try:
            outcome = amounts.read("total", text, "EUR")
        except ValueError as error:
            outcome = str(error)
        assert outcome == number or (drop_zeros and "can mean" in str(outcome))


@pytest.mark.parametrize(
    "written",
    [
        "2026-07-21 16:05:00 +0200",
        "2026/7/21 14:05",
        "21.07.2026 14:05",
        "7/21/26 2:05 PM",
        "Jul 21st, 2026 at 10:05 a.m. EDT",
        "Tue, 21 Jul 2026 14:05:00 GMT",
        "21. Juli 2026 16:05 UTC+2",
        "21-Jul-26 14:05",
        "2026年7月21日 下午2:05",
        "46224.586805556",
        1784642700,
        "1784642700000",
    ],
)
def test_every_spelling_of_a_moment_is_that_moment(written):
    assert Dates([]).read("at", written) == datetime(2026, 7, 21, 14, 5, tzinfo=UTC)


@pytest.mark.parametrize("written", ["2026", "31/02/2026", "July 2026", "2026-07-21 10:00 CST", "soon", True])
def test_what_is_not_one_moment_is_refused(written):
    with pytest.raises(ValueError, match="not a date"):
        Dates([]).read("at", written)


def test_day_and_month_follow_the_file_then_the_option_and_are_never_guessed():
    assert Dates(["25/04/2026"]).read("at", "03/04/2026").month == 4
    assert Dates(["04/25/2026"], day_first=True).read("at", "03/04/2026").month == 3
    assert Dates([], day_first=True).read("at", "03/04/2026").month == 4
    assert Dates([], day_first=False).read("at", "03/04/2026").month == 3
    for others in ([], ["25/04/2026", "04/25/2026"]):
        with pytest.raises(ValueError, match=r"'03/04/2026'.*--day-first or --month-first"):
            Dates(others).read("at", "03/04/2026")
