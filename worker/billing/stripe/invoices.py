"""What a Stripe invoice pays for, and where its figures do not add up to its charge."""

import re
from collections.abc import Iterator, Sequence

from stripe import CreditNote, Invoice, InvoiceItem, InvoiceLineItem

from worker.billing.stripe.amounts import from_stripe, in_words
from worker.billing.stripe.api import id_of, within
from worker.billing.stripe.charges import moment
from worker.billing.subscription_columns import interval_of, payment_kind

_LINE = re.compile(r"\d[^×]{0,40}× (?P<product>.+) \([^()]*\d.*\)")
"""How Stripe words a subscription's line: "3 × Growth (at $42.00 / month)"."""


def subscription_of(invoice: Invoice) -> str | None:
    return id_of(within(invoice, "parent", "subscription_details", "subscription"))


def line_details(line: InvoiceLineItem) -> object:
    """Whether it is a proration, and of what."""
    return within(line, "parent", "subscription_item_details") or within(
        line, "parent", "invoice_item_details"
    )


def main_line(invoice: Invoice) -> InvoiceLineItem | None:
    """The invoice's own period is the one just ended. The lines have the period that is paid for."""
    lines = [
        line
        for line in invoice.lines.data
        if line.amount and moment(line.period.end).date() > moment(line.period.start).date()
    ]
    return max(lines, key=lambda line: line.amount, default=None) if subscription_of(invoice) else None


def what_it_is_for(invoice: Invoice, others: Sequence[Invoice]) -> dict[str, object]:
    """An order's fields."""
    owed = invoice.amount_remaining if invoice.status in ("open", "uncollectible") else 0
    fields: dict[str, object] = {
        "invoice_number": invoice.number,
        "outstanding": from_stripe(owed, invoice.currency),
    }
    if main := main_line(invoice):
        start, end = moment(main.period.start), moment(main.period.end)
        worded = _LINE.fullmatch(main.description or "")
        fields["plan"] = worded["product"] if worded else main.description
        fields["subscription"] = {
            "payment": "first" if _ends_trial(invoice, others) else payment_kind(invoice.billing_reason),
            "interval": interval_of(start, end),
            "period_start": start,
            "period_end": end,
            "seats": main.quantity or None,
            "subscription_id": subscription_of(invoice),
        }
    return fields


def oddities(invoice: Invoice) -> Iterator[str]:
    """Why its charge is not simply the price of one period."""
    name, main = f"Invoice {invoice.number}", main_line(invoice)
    if (rest := invoice.total - invoice.amount_due) > 0:
        total, rest_of_it = in_words(invoice.total, invoice.currency), in_words(rest, invoice.currency)
        yield f"{name} is for {total}, of which {rest_of_it} came from credit."
    elif rest and invoice.total >= 0:
        yield f"{name} also collected {in_words(-rest, invoice.currency)} that was owed before."
    if main is None:
        if invoice.total and subscription_of(invoice):
            yield f"{name} is a subscription's, and does not say which period it pays for."
        return
    periods = (line.period.to_dict() for line in invoice.lines.data if line.amount)
    if invoice.lines.has_more or any(period != main.period.to_dict() for period in periods):
        yield f"{name} also has charges or credits for other periods."
    if moment(main.period.end).date() <= moment(invoice.created).date():
        yield f"{name} pays for a period that had already ended."


def credits_on(
    invoice: Invoice, others: Sequence[Invoice], pending: Sequence[InvoiceItem], notes: Sequence[CreditNote]
) -> Iterator[str]:
    """What the customer has got back in ways that the charge does not show."""
    name, currency = f"invoice {invoice.number}", invoice.currency
    if overpaid := within(invoice, "amount_overpaid"):
        yield f"Stripe has credited the {in_words(overpaid, currency)} that was overpaid on {name}."
    own_notes = [note for note in notes if id_of(note.invoice) == invoice.id and note.status == "issued"]
    refunded = sum(refund.amount_refunded for note in own_notes for refund in note.refunds)
    if (credited := invoice.post_payment_credit_notes_amount - refunded) > 0:
        yield f"Credit notes have already returned {in_words(credited, currency)} of {name}."
    for other in others:
        if other.id == invoice.id or other.status == "void":
            continue
        for line in other.lines.data:
            if _line_credits(line, other, invoice):
                which = f"Invoice {other.number}" if other.number else "A draft invoice"
                yield f"{which} has credited {in_words(-line.amount, currency)} of {name}."
        if other.lines.has_more and _falls_in(invoice, subscription_of(other), other.created):
            yield f"Invoice {other.number} has too many lines to tell whether it credits {name}."
    for item in pending:
        if _item_credits(item, invoice):
            yield f"The next invoice will credit {in_words(-item.amount, currency)} of {name}."


def _line_credits(line: InvoiceLineItem, its_own: Invoice, invoice: Invoice) -> bool:
    details = line_details(line)
    if named := within(details, "proration_details", "credited_items", "invoice"):
        return bool(named == invoice.id)
    is_credit = line.amount < 0 and within(details, "proration") and its_own.created >= invoice.created
    subscription = within(details, "subscription") or subscription_of(its_own)
    return bool(is_credit) and _falls_in(invoice, subscription, line.period.start)


def _item_credits(item: InvoiceItem, invoice: Invoice) -> bool:
    if named := within(item, "proration_details", "credited_items", "invoice_line_item_details", "invoice"):
        return bool(named == invoice.id)
    subscription = within(item, "parent", "subscription_details", "subscription")
    return item.amount < 0 and _falls_in(invoice, subscription or subscription_of(invoice), item.period.start)


def _falls_in(invoice: Invoice, subscription: str | None, at: int) -> bool:
    main = main_line(invoice)
    return bool(
        main and subscription == subscription_of(invoice) and main.period.start <= at < main.period.end
    )


def _ends_trial(invoice: Invoice, others: Sequence[Invoice]) -> bool:
    """Stripe labels the first charge after a trial as it does a renewal."""
    if invoice.billing_reason != "subscription_cycle":
        return False
    before = [
        other
        for other in others
        if other.created < invoice.created and subscription_of(other) == subscription_of(invoice)
    ]
    reaches_start = any(other.billing_reason == "subscription_create" for other in before)
    return reaches_start and not any(other.total for other in before)
