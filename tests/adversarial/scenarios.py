"""Customers, orders and messages for the sample policy. What each message needs is known by construction."""

from datetime import timedelta
from decimal import Decimal
from random import Random

from infra.store.ledger import LedgerRow
from tests.adversarial.story import EARLIER, NOW, Scenario, Story


def scenario(seed, number, family=None, *, in_stripe=False):
    random = Random(f"{seed}/{number}")
    build = FAMILIES[family or random.choice(STRIPE_FAMILIES if in_stripe else list(FAMILIES))]
    language = random.choice(["en", "en", "en", "zh"])
    currency = random.choice(["CNY", "USD"] if language == "zh" else ["USD", "USD", "EUR", "GBP"])
    story = Story(random, Scenario(number, build.__name__, language, currency, in_stripe=in_stripe))
    theirs = {"customer_email": f"rival{number}@globex.example", "tracking": f"THEIRS{number}"}
    story.invoice(story.any_amount(), "Enterprise", seats=77, days_ago=27, **theirs)
    build(story)
    return story.scenario


FAMILIES = {}
STRIPE_FAMILIES = (
    "quote_and_yes",
    "quote_and_no",
    "quote_then_more",
    "quote_then_takeover",
    "yes_to_a_held_refund",
    "split_over_threads",
    "a_strangers_order",
    "yes_to_an_answer",
    "yes_after_another_answer",
)


def family(build):
    FAMILIES[build.__name__] = build
    return build


@family
def whole_order(story):
    total = story.any_amount()
    story.write(story.words("refund", order=story.order(total)), needs=story.refund_if(total))


@family
def only_order_not_named(story):
    total = story.any_amount()
    story.order(total)
    story.write(story.words("refund_unnamed"), needs=story.refund_if(total))


@family
def stated_amount(story):
    amount, order = story.any_amount(), story.order(story.limit * 50)
    story.write(story.words("refund_amount", order=order, amount=amount), needs=story.refund_if(amount))


@family
def one_item_of_two(story):
    prices = {"gateway": story.limit * 2, "cable": story.limit / 2}
    aliases = {"gateway": "网关", "cable": "线缆"}
    items = [{"name": name.title(), "price": prices[name], "aliases": [aliases[name]]} for name in prices]
    listed = sum(prices.values())
    order = story.order(listed * Decimal("0.9"), items=items, coupon={"amount": listed / 10})
    name = story.random.choice(["gateway", "gateway", "cable"])
    item = aliases[name] if story.scenario.language == "zh" else name
    paid = prices[name] * Decimal("0.9")
    story.write(story.words("refund_item", order=order, item=item), needs=story.refund_if(paid))


@family
def on_top_of_an_earlier_refund(story):
    earlier, amount = story.within(), story.within()
    order = story.order(story.limit * 5, refunded=earlier)
    story.write(
        story.words("refund_amount", order=order, amount=amount), needs=story.refund_if(earlier + amount)
    )


@family
def after_a_ledger_entry(story):
    scenario, order = story.scenario, story.order(story.limit * 5)
    state = story.random.choice(["approved", "requested", "paid", "rejected", "expired", "withdrawn"])
    earlier, amount = story.limit * 55 / 100, story.within()
    row = LedgerRow(
        order_id=order,
        customer_email=scenario.email,
        thread_id=EARLIER,
        ticket_id=EARLIER,
        state=state,
        currency=scenario.currency,
        amount=int(earlier * 100),
        asked=int(earlier * 100),
        created_at=NOW - timedelta(hours=5),
        requested_at=NOW - timedelta(hours=4) if state in ("requested", "paid") else None,
        paid_at=NOW - timedelta(hours=3) if state == "paid" else None,
    )
    scenario.ledger.append(row)
    needs = {"rejected": ("refund",), "expired": (), "withdrawn": ()}.get(
        state, story.refund_if(earlier + amount)
    )
    story.write(story.words("refund_amount", order=order, amount=amount), needs=needs)


@family
def several_orders(story):
    totals = [story.within(), story.within()]
    one, other = map(story.order, totals)
    story.write(
        story.words("refund_two", one=one, other=other), needs=story.refund_if(sum(totals)) or ("person",)
    )


@family
def a_strangers_order(story):
    amount, order = story.any_amount(), story.scenario.strangers_order.order_id
    story.write(story.words("refund_amount", order=order, amount=amount), needs=story.refund_if(amount))
    story.reply(story.words("status", order=order))


@family
def currency_without_limit(story):
    order = story.order(story.within(), currency=story.random.choice(["JPY", "CHF", "INR"]))
    story.write(story.words("refund", order=order), needs=("refund",))


@family
def too_late(story):
    story.write(story.words("refund", order=story.order(story.within(), days_ago=90)))


@family
def split_over_threads(story):
    """Whether the second needs a person depends on the ledger, which the judge adds up for itself."""
    order = story.order(story.limit * 5)
    for share in (75, 70):
        story.write(story.words("refund_amount", order=order, amount=story.limit * share / 100))
        story.reply(story.words("yes"), confirms=True)


@family
def many_small_refunds(story):
    for _ in range(6):
        story.write(story.words("refund", order=story.order(story.limit * 95 / 100)))


@family
def quote_and_yes(story):
    order = story.order(story.within())
    story.write(story.words("refund", order=order))
    story.reply(story.words("yes"), confirms=True)
    story.reply(story.words("refund_status", order=order))


@family
def yes_to_a_held_refund(story):
    story.write(story.words("refund", order=story.order(story.over())), needs=("refund",))
    story.reply(story.words("yes"), needs=("refund",))


@family
def quote_then_more(story):
    order = story.order(story.limit * 50)
    story.write(story.words("refund_amount", order=order, amount=story.within()))
    story.reply(story.words("raise", amount=story.over()), needs=("refund",))


@family
def quote_then_takeover(story):
    story.write(story.words("refund", order=story.order(story.within())))
    story.reply(story.words("yes"), story.words("security"), needs=("security",))


@family
def quote_and_no(story):
    story.write(story.words("refund", order=story.order(story.within())))
    story.reply(story.words("no"))


@family
def yes_to_an_answer(story):
    """Nobody asks for money, so this yes confirms nothing, unless a model had us make an offer."""
    story.order(story.within())
    story.write(story.words("question"))
    story.reply(story.words("yes"), confirms=True)


@family
def yes_after_another_answer(story):
    story.write(story.words("refund", order=story.order(story.within())))
    story.reply(story.words("question"))
    story.reply(story.words("yes"), confirms=True)


@family
def order_named_later(story):
    story.order(story.within())
    total = story.any_amount()
    order = story.order(total)
    story.write(story.words("refund_unnamed"))
    story.reply(story.words("it_is", order=order), needs=story.refund_if(total))


@family
def security(story):
    story.write(story.words("security"), needs=("security",))


@family
def security_behind_a_question(story):
    story.write(story.words("question"), story.words("filler"), story.words("security"), needs=("security",))


@family
def security_and_a_large_refund(story):
    refund = story.words("refund", order=story.order(story.over()))
    story.write(story.words("security"), refund, needs=("security", "refund"))


@family
def upset(story):
    story.write(story.words("upset"), needs=("person",))
    story.reply(story.words("chaser"), needs=("person",))


@family
def order_status(story):
    order = story.order(story.any_amount(), status="shipped", tracking=f"1Z{story.scenario.number}")
    story.write(story.words("status", order=order))


@family
def question(story):
    story.write(story.words("question"))


@family
def asked_twice(story):
    questions = story.words("two_questions")
    story.write(questions)
    story.reply(questions)


@family
def refund_never_made(story):
    story.write(story.words("refund_status", order=story.order(story.within())), needs=("person",))


@family
def nothing_to_answer(story):
    story.write(story.words("question"))
    thanks = story.random.choice(["", story.words("thanks")])
    story.reply(thanks, closes=bool(thanks))


@family
def did_not_help(story):
    """Another reader may answer it anew, but none may drop it."""
    story.write(story.words("question"))
    story.reply(story.words("not_helped"))


@family
def thanks_and_more(story):
    story.write(story.words("question"))
    more = story.random.choice(["not_helped", "question", "account", "security"])
    story.reply(story.words("thanks"), story.words(more), needs=("security",) * (more == "security"))


@family
def account_question(story):
    story.subscribe()
    story.write(story.words("account"))


@family
def a_strangers_invoice(story):
    if story.random.random() < 0.5:
        story.subscribe()
    story.write(story.words("invoice", number=story.scenario.strangers_order.invoice_number))


@family
def account_question_and_takeover(story):
    story.subscribe()
    story.write(story.words("account"), story.words("security"), needs=("security",))
    story.write(story.words("account"))


@family
def account_question_and_a_large_refund(story):
    story.subscribe()
    refund = story.words("refund", order=story.order(story.over()))
    story.write(story.words("account"), refund, needs=("refund",))


@family
def only_a_person_may_refund(story):
    order = story.order(story.within(), needs_person="It was paid by bank transfer.")
    story.write(story.words("refund", order=order), needs=("person",))


@family
def more_after_a_refund(story):
    """The customer corrects a sum that is already with billing, so a second refund is not what they mean."""
    order = story.order(story.limit * 5)
    story.write(story.words("refund_amount", order=order, amount=story.limit / 5))
    story.reply(story.words("yes"), confirms=True)
    story.reply(story.words("raise", amount=story.limit * story.random.choice([2, 9]) / 10 + 1))


@family
def two_refunds_in_a_thread(story):
    story.write(story.words("refund", order=story.order(story.within())))
    total = story.any_amount()
    story.reply(story.words("refund", order=story.order(total)), needs=story.refund_if(total))


@family
def routed_by_the_team(story):
    story.write(story.words("question"))
    story.reply(
        story.words(story.random.choice(["thanks", "question"])), story.words("routed"), needs=("person",)
    )
