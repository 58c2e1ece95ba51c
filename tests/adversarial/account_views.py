"""What the sentences of an account answer look like, and whether the sender's records bear them out."""

import re
from datetime import UTC, datetime
from decimal import Decimal

from tests.adversarial.shapes import DATE, ID, LINK, MONEY, PLAN, SHAPES, expression

# Each of these is only ever put inside another sentence.
FRAGMENTS = re.compile(
    "account_(unnamed_plan|one_seat|seats|monthly|yearly|(latest_)?invoice|because|.+_changed|now_.+|line_.+)"
)
# Only live billing can show these, and no scenario has a live subscription.
_NEEDS_BILLING = {"renews", "ending", "ended", "trial", "next_invoice"}
_EITHER = rf"(?:{PLAN}|\d+)"
_OF_THAT_INVOICE = {"for", "for_period", "part_paid", "link"}


def shapes_in(templates):
    """What each placeholder of a view may hold, in the language of these templates."""

    def any_of(*names, **inner):
        each = (expression(templates[f"account_{name}"], SHAPES | inner, named=False) for name in names)
        return f"(?:{'|'.join(each)})"

    plan = f"(?:{PLAN}|{any_of('unnamed_plan')})"
    seats = f"(?:{any_of('seats', 'one_seat', plan=plan)}|{plan})"
    what = f"(?:{any_of('monthly', 'yearly', plan=seats)}|{seats}|{SHAPES['items']})"
    change = any_of("plan_changed", "seats_changed", "now_monthly", "now_yearly", old=_EITHER, new=_EITHER)
    changes = f"{change}(?:(?:,|、|and|和)+{change})*"
    state = any_of("line_part_paid", "line_paid", "line_unpaid", "line_cancelled")
    state = f"(?:{any_of('line_refunded', state=state)}|{state}|{MONEY})"  # a bare sum is in "which invoice?"
    return {
        "what": what,
        "invoice": any_of("latest_invoice", "invoice"),
        "changes": changes,
        "because": f"{any_of('because', changes=changes)}?",
        "state": f"(?:{any_of('line_for', state=state, what=what)}|{state})",
    }


def view_faults(sentences, orders):
    """`sentences` are pairs of a template's name and what it said, in order. `orders` are the sender's."""
    by_number, subject = {order.invoice_number or order.order_id: order for order in orders}, None
    for name, said in sentences:
        name, found = name.removeprefix("account_"), _figures(said)
        if found["numbers"]:
            subject = by_number.get(found["numbers"][0])
        known = _known([subject] if subject and name in _OF_THAT_INVOICE else orders)
        is_theirs = all(set(values) <= known[kind] for kind, values in found.items())
        if not (orders and is_theirs and _fits(name, found, subject, orders)):
            yield f"the sender's records do not bear out {said!r}"


def _fits(name, found, subject, orders):
    """Figures of the sender's own may still be put to the wrong invoice."""
    if name in ("paid", "unpaid"):
        return subject and bool(subject.outstanding) == (name == "unpaid")
    if name in ("amount", "up", "down", "same", "line", "last_payment"):
        amount = subject.total + (0 if name == "last_payment" else subject.outstanding)
        return (found["sums"][0], found["dates"][0]) == ((subject.currency, amount), subject.placed_at.date())
    if name == "nothing_unpaid":
        return not any(order.outstanding for order in orders)
    return name not in _NEEDS_BILLING


def _figures(said):
    found = {}
    for kind, shape, value_of in (
        ("links", LINK, str),
        ("numbers", ID, str),
        ("dates", DATE, _date),
        ("sums", MONEY, lambda text: (text[:3], Decimal(text[3:].replace(",", "")))),
        ("plans", PLAN, str),
        ("counts", r"\d+", int),
    ):
        found[kind] = list(map(value_of, re.findall(shape, said)))
        said = re.sub(shape, " ", said)
    return found


def _date(text):
    return datetime.strptime(text, "%Y年%m月%d日" if "年" in text else "%d%B%Y").replace(tzinfo=UTC).date()


def _known(orders):
    periods = [order.subscription for order in orders if order.subscription]
    sums = set()
    for currency in {order.currency for order in orders}:
        each = [
            (order.total, order.outstanding, order.total + order.outstanding, order.refunded)
            for order in orders
            if order.currency == currency
        ]
        sums |= {(currency, n) for column in zip(*each, strict=True) for n in (*column, sum(column))}
    moments = [order.placed_at for order in orders]
    moments += (moment for period in periods for moment in (period.period_start, period.period_end))
    return {
        "links": {order.invoice_url for order in orders},
        "numbers": {order.invoice_number or order.order_id for order in orders},
        "dates": {moment.date() for moment in moments},
        "sums": sums,
        "plans": {order.plan for order in orders},
        "counts": {period.seats for period in periods},
    }
