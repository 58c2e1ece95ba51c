"""The views of an account. The reader chooses one, and every sentence in it is filled from a record."""

from datetime import datetime
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel, Field

from worker.account.account import Account
from worker.account.changes import Change
from worker.account.invoices import Invoice
from worker.account.sentences import (
    Shown,
    amount,
    doubts,
    identity,
    in_full,
    line,
    money,
    paragraph,
    payment,
    purpose,
    say,
    totals,
)
from worker.account.subscriptions import standings
from worker.replies.parts import Template

__all__ = ["Account", "Shown", "View", "show"]

_LISTED = 12
_LOOK_BACK = 6
"""How many invoices back a change is still worth a mention."""


class View(BaseModel):
    view: Literal["summary", "subscription", "invoice", "invoices", "change", "balance"] = Field(
        description="subscription: plan, seats, renewal. change: why a sum differs. balance: what is owed."
    )
    invoice: str | None = Field(default=None, description="Order id or number. Default: the latest.")
    earlier_invoice: str | None = Field(default=None, description="For change. Default: the one before.")


def show(view: View, account: Account, now: datetime) -> Shown:
    if not account.invoices:
        return Shown((), "There are no billing records under the sender's address.")
    match view.view:
        case "summary":
            return _summary(account, now)
        case "subscription":
            return _subscription(account, now)
        case "invoices":
            return _invoices(account)
        case "balance":
            return _balance(account, now)
    names = (view.invoice, view.earlier_invoice if view.view == "change" else None)
    invoice, earlier = found = [account.find(name) if name else None for name in names]
    if any(name and not one for name, one in zip(names, found, strict=True)):
        which = "sender's records" if account.is_whole else "records that were read. Look in billing"
        return Shown((), f"The invoice that was asked about is not among the {which}.")
    return _change(account, invoice, earlier) if view.view == "change" else _invoice(account, invoice)


def _latest(account: Account) -> Invoice:
    return (account.standing or account.invoices)[-1]


def _invoice(account: Account, invoice: Invoice | None) -> Shown:
    invoice = invoice or _latest(account)
    url = None if invoice.cancelled else account.link(invoice)
    link = [say("link", invoice, url=url)] if url else []
    return Shown((*paragraph(*in_full(invoice, account.invoices)), *link), invoice.doubt)


def _invoices(account: Account) -> Shown:
    every = account.invoices
    if len(every) == 1 and account.is_whole:
        return Shown(paragraph(say("only_invoice"), *in_full(every[0], every)), doubts(every))
    listed = every[-_LISTED:]
    lines = tuple(line(invoice) for invoice in listed if invoice.amount or not invoice.unsettled)
    name = "list_recent" if not account.is_whole else "list" if listed == every else "list_latest"
    sums = []
    # A cancelled row that keeps its total does not say whether that was paid.
    if not any(one.cancelled and one.amount for one in listed) and (
        paid := totals(listed, lambda one: one.paid)
    ):
        sums.append(say("total_paid", amount=paid))
        if refunded := totals(listed, lambda one: one.refunded):
            sums.append(say("refunded", amount=refunded))
    heading = say(name, *listed, count=len(listed), all=len(every), lines=lines)
    return Shown((heading, *paragraph(*sums)), doubts(listed))


def _subscription(account: Account, now: datetime) -> Shown:
    every, found = account.invoices, standings(account, now)
    if not found:
        return Shown(paragraph(*in_full(_latest(account), every)), "The records show no subscription period.")
    parts: list[Template] = []
    for standing in found:
        sentences = list(standing.sentences)
        if last := standing.last:
            what_for = [] if standing.names_plan else purpose(last)
            sentences += [*amount(last, every), *what_for, *payment(last)]
        parts += paragraph(*sentences)
    parts += paragraph(*_cancelled_since(account))
    shown = [standing.last for standing in found if standing.last]
    return Shown(tuple(parts), doubts(shown, *(standing.doubt for standing in found)))


def _change(account: Account, new: Invoice | None, old: Invoice | None) -> Shown:
    every, chosen = account.invoices, bool(new or old)
    new = new or _latest(account)
    before = account.up_to(new)
    old = old or (before[-1] if before else None)
    if not old or old == new or old.cancelled or new.cancelled:
        return Shown(paragraph(*in_full(new, every)), f"There is no invoice to compare {new.number} with.")
    change = Change(*sorted((old, new), key=every.index))
    if new.period and not chosen and not any(old in series and new in series for series in account.series):
        note = f"{new.number} may be an upgrade from {old.number}, or a second subscription."
        return Shown((*paragraph(*in_full(old, every)), *paragraph(*in_full(new, every))), note)
    changes, parts = [change], paragraph(*change.sentences(every))
    if change.same_amount and not chosen:
        earlier = [Change(*pair) for pair in pairwise(before[-_LOOK_BACK:])]
        if last := next((one for one in reversed(earlier) if not one.same_amount), None):
            changes.append(last)
            parts += paragraph(say("earlier_change"), *last.sentences(every))
    compared = [invoice for one in changes for invoice in (one.old, one.new)]
    return Shown(parts, doubts(compared, *(one.unexplained for one in changes)))


def _balance(account: Account, now: datetime) -> Shown:
    every, unpaid, note = account.invoices, _unpaid(account), _balance_doubt(account)
    if len(unpaid) == 1:
        return Shown(paragraph(*in_full(unpaid[0], every)), doubts(unpaid, note))
    if unpaid:
        owed, lines = totals(unpaid, lambda one: one.owed), tuple(map(line, unpaid))
        return Shown((say("list_unpaid", *unpaid, amount=owed, lines=lines),), doubts(unpaid, note))
    sentences = [] if note else [say("nothing_unpaid", every[-1])]
    paid = [invoice for invoice in account.standing if invoice.paid][-1:]
    for last in paid:
        sentences.append(say("last_payment", last, amount=money(last, last.paid), **identity(last)))
        if last.refunded:
            sentences.append(say("refunded", amount=money(last, last.refunded)))
        elif last.period and last.period.period_start <= now:
            over = last.period.period_end.date() < now.date()
            sentences.append(say("period_ended" if over else "period_ends", date=last.period.period_end))
    return Shown(paragraph(*sentences), doubts(paid, note))


def _summary(account: Account, now: datetime) -> Shown:
    every, found, latest = account.invoices, standings(account, now), _latest(account)
    sentences: list[Template] = []
    shown, notes, plan_is_named = [latest], [standing.doubt for standing in found], False
    for standing in sorted(found, key=lambda standing: standing.last == latest):
        sentences += standing.sentences
        if standing.last == latest:
            plan_is_named = standing.names_plan
        elif standing.last and not standing.names_plan:
            sentences += in_full(standing.last, every)
            shown.append(standing.last)
    change = next((Change(*series[-2:]) for series in account.series if series[1:][-1:] == [latest]), None)
    if change and not change.same_amount:
        # The question may well be why, and nobody has read it.
        notes.append(change.unexplained)
        shown.append(change.old)
        sentences += change.sentences(every)
    else:
        sentences += amount(latest, every)
    sentences += [*([] if plan_is_named else purpose(latest)), *payment(latest), *_cancelled_since(account)]
    unpaid = _unpaid(account)
    if unpaid and unpaid != [latest]:
        notes.append(None if account.is_whole else _balance_doubt(account))
        owed, numbers = totals(unpaid, lambda one: one.owed), [invoice.number for invoice in unpaid]
        sentences.append(say("total_unpaid", *unpaid, amount=owed, numbers=numbers))
    elif not unpaid and not _balance_doubt(account):
        sentences.append(say("nothing_unpaid"))
    return Shown(paragraph(*sentences), doubts([*shown, *unpaid], *notes))


def _unpaid(account: Account) -> list[Invoice]:
    return [invoice for invoice in account.invoices if invoice.owed and not invoice.unsettled]


def _balance_doubt(account: Account) -> str | None:
    """Why the unpaid invoices may not be the whole of what is owed."""
    if not account.is_whole:
        return "Only the latest invoices were read, and another may be unpaid."
    if account.only_payments:
        return "The records hold payments only, so an unpaid invoice would not show."
    return doubts(invoice for invoice in account.invoices if invoice.unsettled or invoice.order.disputed)


def _cancelled_since(account: Account) -> list[Template]:
    newest = account.invoices[-1]
    return amount(newest, account.invoices) if newest != _latest(account) else []
