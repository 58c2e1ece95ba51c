"""Where each of a customer's subscriptions stands: from billing if it can say, or else from the invoices."""

from dataclasses import dataclass
from datetime import datetime

from worker.account.account import Account
from worker.account.invoices import Invoice
from worker.account.sentences import plan_words, say
from worker.billing.source import LiveSubscription
from worker.replies.parts import Template


@dataclass(frozen=True)
class Standing:
    sentences: list[Template]
    last: Invoice | None
    """Its latest invoice."""
    names_plan: bool = True
    """False if only the invoice may name the plan, because nothing shows that it is in force."""
    doubt: str | None = None


def standings(account: Account, now: datetime) -> list[Standing]:
    """Those in force, or failing any, the last one. Empty if the records show no subscription."""
    if live := account.subscriptions():
        in_force = [one for one in live if one.state != "ended"]
        last = max(live, key=lambda one: one.ends_at or one.period_end)
        return [_from_billing(one, account) for one in in_force or [last]]
    ends = [(series[-1].period.period_end, series) for series in account.series if series[-1].period]
    current = [series for end, series in ends if end.date() >= now.date()]
    if ends and not current:
        end, series = max(ends, key=lambda pair: pair[0])
        return [Standing([say("period_ended", series[-1], date=end)], series[-1], names_plan=False)]
    return [_from_invoices(series, now, alone=len(current) == 1) for series in current]


def _from_invoices(series: list[Invoice], now: datetime, *, alone: bool) -> Standing:
    last = series[-1]
    started = [one for one in series if one.period and one.period.period_start <= now]
    invoice = started[-1] if started else last
    period = invoice.period
    assert period
    in_force = period.period_start <= now and period.period_end.date() >= now.date()
    # Without ids, an overlap may be an upgrade. A full refund may have ended it.
    may_be_over = not (alone or period.subscription_id) or 0 < invoice.amount == invoice.refunded
    if may_be_over or not in_force:
        return Standing([], last, names_plan=False)
    plan = _plan(invoice.order.plan, period.seats, period.interval, invoice)
    return Standing([plan, say("period_ends", date=period.period_end)], last, names_plan=invoice == last)


def _from_billing(live: LiveSubscription, account: Account) -> Standing:
    own = [one for one in account.standing if one.period and one.period.subscription_id == live.id]
    last = own[-1] if own else None
    evidence = last or account.invoices[-1]
    if live.state == "ended":
        return Standing(
            [say("ended", evidence, date=live.ends_at or live.period_end)], last, names_plan=False
        )
    if live.state == "unclear":
        doubt = f"Subscription {live.id} is paused, suspended, not started or billed in several periods."
        return Standing([], last, names_plan=False, doubt=doubt)
    sentences = [_plan(live.plan, live.seats, live.interval, evidence)]
    ends_first = live.ends_at is not None and live.ends_at <= live.period_end
    if live.state == "trial" or not ends_first:
        name = "period_ends" if live.state == "running" else live.state
        sentences.append(say(name, date=live.period_end))
    if live.ends_at:
        sentences.append(say("ending", date=live.ends_at))
    elif live.state != "running" and (due := account.next_invoice(live)):
        sentences.append(say("next_invoice", amount=due))
    return Standing(sentences, last, names_plan=bool(live.plan))


def _plan(plan: str | None, seats: int | None, interval: str, evidence: Invoice) -> Template:
    return say("on_plan" if plan else "no_plan", evidence, what=plan_words(plan, seats, interval))
