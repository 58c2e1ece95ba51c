"""The sentences that the views share."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from worker.account.invoices import Invoice
from worker.replies.parts import Money, Template


@dataclass(frozen=True)
class Shown:
    parts: tuple[Template, ...]
    needs_person: str | None = None
    """A note for the reviewer. The parts then hold what is known, as their draft."""


def say(name: str, /, *sources: Invoice, **values: object) -> Template:
    return Template(f"account_{name}", values, tuple(invoice.order for invoice in sources))


def paragraph(*sentences: Template) -> tuple[Template, ...]:
    return tuple(replace(sentence, runs_on=index > 0) for index, sentence in enumerate(sentences))


def doubts(invoices: Iterable[Invoice], *notes: str | None) -> str | None:
    every = (*notes, *(invoice.doubt for invoice in invoices))
    return " ".join(dict.fromkeys(filter(None, every))) or None


def money(invoice: Invoice, minor: int) -> Money:
    return Money(minor, invoice.order.currency)


def totals(invoices: Iterable[Invoice], part: Callable[[Invoice], int]) -> list[Money]:
    """One sum for each currency."""
    sums: Counter[str] = Counter()
    for invoice in invoices:
        sums[invoice.order.currency] += part(invoice)
    return [Money(minor, currency) for currency, minor in sums.items() if minor]


def identity(invoice: Invoice) -> dict[str, object]:
    return {"number": invoice.number, "date": invoice.order.placed_at}


def named(invoice: Invoice, among: Sequence[Invoice]) -> Template:
    return say("latest_invoice" if invoice == among[-1] else "invoice", **identity(invoice))


def plan_words(plan: str | None, seats: int | None, interval: str = "other") -> Template | str:
    """Such as "Growth with 3 seats, billed monthly", less whatever is not known."""
    words = plan or say("unnamed_plan")
    if seats:
        words = say("one_seat" if seats == 1 else "seats", plan=words, seats=seats)
    return words if interval == "other" else say(interval, plan=words)


def amount(invoice: Invoice, among: Sequence[Invoice]) -> list[Template]:
    if invoice.cancelled:
        return [say("cancelled", invoice, invoice=named(invoice, among))]
    if not invoice.amount and invoice.unsettled:
        return [Template("invoice_pending", {"order_id": invoice.number}, (invoice.order,))]
    return [say("amount", invoice, invoice=named(invoice, among), amount=money(invoice, invoice.amount))]


def purpose(invoice: Invoice) -> list[Template]:
    order, period = invoice.order, invoice.period
    if invoice.cancelled:
        return []
    if period:
        what = plan_words(order.plan, period.seats, period.interval)
        return [say("for_period", invoice, what=what, start=period.period_start, end=period.period_end)]
    bought = order.plan or [item.name for item in order.items]
    return [say("for", invoice, what=bought)] if bought else []


def payment(invoice: Invoice) -> list[Template]:
    """Whether it is paid, and what was refunded."""
    refund = [say("refunded", invoice, amount=money(invoice, invoice.refunded))] if invoice.refunded else []
    if invoice.cancelled:
        values = {"order_id": invoice.number, "amount": money(invoice, invoice.refunded)}
        return [Template("status_on_order", values, (invoice.order,))] if refund else []
    if invoice.unsettled or not invoice.amount:
        return []
    if invoice.owed and invoice.paid:
        paid, owed = money(invoice, invoice.paid), money(invoice, invoice.owed)
        return [say("part_paid", invoice, paid=paid, owed=owed), *refund]
    return [say("unpaid" if invoice.owed else "paid", invoice), *refund]


def in_full(invoice: Invoice, among: Sequence[Invoice]) -> list[Template]:
    return [*amount(invoice, among), *purpose(invoice), *payment(invoice)]


def line(invoice: Invoice) -> Template:
    """One invoice in a list."""
    if invoice.cancelled:
        name = "cancelled"
    else:
        name = "paid" if not invoice.owed else "part_paid" if invoice.paid else "unpaid"
    state = say(f"line_{name}", amount=money(invoice, invoice.amount), owed=money(invoice, invoice.owed))
    if invoice.refunded:
        state = say("line_refunded", state=state, amount=money(invoice, invoice.refunded))
    seats = invoice.period.seats if invoice.period else None
    if (invoice.order.plan or seats) and not invoice.cancelled:
        state = say("line_for", state=state, what=plan_words(invoice.order.plan, seats))
    return say("line", state=state, **identity(invoice))
