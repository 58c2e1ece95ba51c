"""Approval records as text for a person."""

import shlex
from collections.abc import Iterator, Sequence
from datetime import datetime
from textwrap import indent

from approvals.commands import Actor, Approve, Reject, preview
from approvals.review.details import Note, RecordDetails, Thread
from approvals.review.listing import Listed
from approvals.review.procedures import current_procedure, receipt, suggestions
from approvals.wording import excerpt, invoice_summary, moment, money, span
from infra.contracts.money import format_money
from infra.conversations.log import Message
from infra.conversations.parts import offers_in
from infra.knowledge import HelpCentre, StaffNote
from infra.review import Consequence, VerdictRefused
from infra.store.conversation import StoredTicket
from infra.store.records import ApprovalRecord
from support_copilot.cli.terminal import print_table


def print_records(found: Sequence[Listed], now: datetime) -> None:
    rows = []
    for listed in found:
        record = listed.record
        overdue = ", overdue" if record.deadline_at and record.deadline_at < now else ""
        about = f"{record.customer_email or 'unknown sender'}\n{excerpt(listed.subject or listed.body, 60)}"
        what = f"{record.priority} {record.kind}\n{_asked(record)}".strip()
        beside = (
            listed.change,
            listed.responsible and f"with {listed.responsible}",
            record.team,
            *record.tags,
        )
        about = "\n".join(filter(None, (about, ", ".join(filter(None, beside)))))
        rows.append(
            (record.approval_id, what, record.ticket_id, about, span(now - record.created_at) + overdue)
        )
    print_table(["Id", "Kind", "Ticket", "From", "Waiting"], rows)


def describe_details(by: Actor, details: RecordDetails, notes: Sequence[StaffNote] = ()) -> Iterator[str]:
    record, facts = details.record, details.facts
    yield f"{record.approval_id}: {record.priority} {record.kind}, {record.status}"
    if details.responsible and record.status == "pending":
        yield f"With {details.responsible}"
    if record.team or record.tags:
        yield ", ".join(filter(None, (record.team, *record.tags)))
    yield f"From {record.customer_email or 'an unknown sender'}, opened {moment(record.created_at)}"
    if _asked(record):
        yield f"Asked for {_asked(record)}"
    yield from filter(None, (details.amendment, record.summary and " ".join(record.summary.split())))
    yield from _section("Why it was held", record.notes)
    elsewhere = [f"{other.approval_id}, {other.kind}" for other in details.pending_elsewhere]
    yield from _section("Pending in the sender's other threads", elsewhere)
    yield from _section("Changed since it opened", facts.changes if facts else [])
    yield from describe_thread(details.thread)
    yield from _section("Orders", list(_orders(details)))
    yield from _section("Clauses cited", [f"{c['title']} ({ref})" for ref, c in details.clauses.items()])
    yield from _section("Suggested articles", record.suggested)
    for note in notes:
        yield f"\nNote for staff, not for the customer: {note.title}\n{_quoted(note.text)}"
    if details.draft_warning:
        yield f"\nCheck the draft before you send it. {details.draft_warning}"
    if record.draft and not record.resolved_at:
        yield f"\nA draft to start from\n{_quoted(record.draft)}"
    if details.suggestion:
        yield f"\nThe model's suggestion, unchecked\n{_quoted(details.suggestion)}"
    if record.resolved_at:
        granted = (
            f", granting {format_money(record.granted, record.currency)}"
            if record.granted and record.currency
            else ""
        )
        yield f"\n{record.label} by {record.reviewer}, {moment(record.resolved_at)}{granted}."
        yield from _section("Reason", [record.verdict_reason] if record.verdict_reason else [])
        return
    for verdict, typed in (("approve", Approve(record.approval_id)), ("reject", Reject(record.approval_id))):
        try:
            consequence = preview(typed, by, details)
        except VerdictRefused as refusal:
            yield f"\nTo {verdict}: {refusal}."
        else:
            yield f"\nIf you {verdict}"
            yield from describe_consequence(consequence)
    if facts:
        if waiting := current_procedure(record, facts):
            yield f"\n{receipt(waiting)} {waiting.note} See `support-copilot procedures --help`."
        for name, arguments in ({} if waiting else suggestions(details)).items():
            given = (f"--argument={key}={value}" for key, value in arguments.items())
            start = shlex.join(["procedures", "start", record.approval_id, name, *given])
            yield f"\nTo start the procedure that seems to be asked for: support-copilot {start}"
        for row in facts.offers:
            yield f"\nFor their yes to {row.money} on {row.order_id}, approve with: --confirm {row.refund_id}"
        for action in facts.other_offers:
            yield f"\nFor their yes to {action.note or action.kind}, add: --confirm {action.action_id}"
        yield f"\nTo give a verdict on these facts, add: --seen {facts.token}"


def describe_past(details: RecordDetails, help_centre: HelpCentre) -> Iterator[str]:
    earlier = [
        f"{each.ticket_id}, {moment(each.said[0].at)}: {excerpt(each.subject or each.said[0].text, 80)}"
        for each in details.past_tickets
    ]
    yield from _section("Their earlier conversations, imported", earlier)
    for each in help_centre.answered_before(details.question):
        yield f"\nAnswered before, in {each.ticket_id} of {moment(each.answered_at)}"
        yield f"  They asked: {excerpt(each.question, 90)}"
        yield _quoted(each.reply)


def describe_thread(thread: Thread) -> Iterator[str]:
    for entry in thread.timeline():
        if isinstance(entry, StoredTicket):
            unverified = "" if entry.sender_verified else ", sender not verified"
            yield f"\nCustomer, {entry.id}, {moment(entry.received_at)}{unverified}"
            yield _quoted("\n\n".join(filter(None, (entry.subject, entry.body))))
        elif isinstance(entry, Message):
            where = f" in {entry.channel.capitalize()}" if entry.channel else ""
            yield f"\n{entry.name or entry.author.capitalize()}{where}, {moment(entry.written_at)}"
            yield _quoted(entry.text)
        elif isinstance(entry, Note):
            yield f"\nPrivate note by {entry.author}, {moment(entry.created_at)}\n{_quoted(entry.text)}"
        elif entry.reply and entry.id not in thread.edited:
            sending = thread.deliveries.get(entry.id)
            state = f", RPL-{sending.id} {sending.state}" if sending else ""
            yield f"\nOur reply, {moment(entry.decided_at)}{state}\n{_quoted(entry.reply)}"


def describe_consequence(consequence: Consequence) -> Iterator[str]:
    yield from (f"Warning: {warning}" for warning in consequence.warnings)
    if row := consequence.row:
        yield f"Refund: {row.money} on {row.order_id}, {row.state.replace('_', ' ')}."
    if not (consequence.reply or consequence.settlement.text):
        yield "The customer gets no message."
    elif consequence.still_held:
        yield "Another record on this thread is pending. Once it is settled too, the customer gets:"
        yield _quoted(consequence.settlement.text)
    else:
        yield f"Reply to the customer:\n{_quoted(consequence.reply)}"
    if consequence.offers and offers_in(consequence.settlement.parts):
        yield "The offer goes beside your words. --without-offer leaves it out."


def _orders(details: RecordDetails) -> Iterator[str]:
    if facts := details.facts:
        if facts.orders_down:
            yield f"The order system is not answering ({facts.orders_down})."
        for order in [own] if (own := details.order()) else facts.orders[-10:]:
            left = format_money(facts.grantable[order.order_id], order.currency)
            paid = (
                f"paid {money(order.total, order.currency)}, refunded {money(order.refunded, order.currency)}"
            )
            placed = f"placed {order.placed_at:%Y-%m-%d}"
            yield f"{order.order_id}: {order.status}, {placed}, {paid}; {left} can be granted"
            for row in facts.ledger:
                if row.order_id == order.order_id:
                    yield f"{row.refund_id} on {row.order_id}: {row.money}, {row.state.replace('_', ' ')}"
        for order in facts.colleagues_orders:
            number, placed = order.invoice_number or order.order_id, f"{order.placed_at:%Y-%m-%d}"
            yield f"A colleague's ({order.customer_email}): {number} of {placed}, {invoice_summary(order)}"


def _asked(record: ApprovalRecord) -> str:
    return format_money(record.asked, record.currency) if record.asked and record.currency else ""


def _section(title: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield f"\n{title}"
        yield from (f"  - {' '.join(item.split())}" for item in items)


def _quoted(text: str) -> str:
    """Every line is marked, so that a customer's text cannot pass for ours."""
    return indent(text, "  | ", lambda _line: True)
