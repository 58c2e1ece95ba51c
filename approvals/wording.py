"""Codes, times and customers' text, put the way a reviewer reads them."""

from datetime import date, datetime, timedelta
from decimal import Decimal

from infra.contracts import ApprovalKind, Order, Outcome
from infra.contracts.money import format_money, to_minor
from infra.outcomes.figures import Figures
from infra.privacy.masking import mask_secrets
from infra.store.records import ApprovalRecord

KINDS: dict[ApprovalKind, str] = {"refund": "Refund", "security": "Security", "handover": "Handover"}
REQUESTS: dict[ApprovalKind, str] = {
    "refund": "a refund request",
    "security": "a security report",
    "handover": "a message that needs a reply",
}
REPLY_BUTTONS = {
    "send": "Send",
    "retry": "Send again",
    "mark-sent": "Mark as sent",
    "discard": "Discard",
    "restore": "Undo",
}
OUTCOMES: dict[Outcome, str] = {
    "answer": "Answered",
    "ask_customer": "Asked the customer",
    "await_approval": "Held for approval",
    "hand_over": "Handed over",
    "no_reply": "No reply",
}
REASON_WORDS = {
    "account_security": "May concern account security",
    "screen_unsure": "Too close to a security report to answer",
    "outage": "Outage or lost data",
    "legal_threat": "Legal threat",
    "angry_customer": "Angry customer",
    "asks_for_person": "Asks for a person",
    "needs_person": "Something that only a person can do",
    "account_unclear": "A question about their own account",
    "bug_report": "Reports a fault",
    "not_helped": "Our answer did not help",
    "maybe_thanks": "Perhaps only a thank-you",
    "no_clause": "No sure answer was found",
    "conflicting_clauses": "The policy contradicts itself",
    "unknown_language": "A language that we do not serve",
    "customer_unknown": "The customer cannot be identified",
    "attachment_only": "Only an attachment",
    "repeated_reply": "We would have repeated ourselves",
    "routing_rule": "Handed over by a routing rule",
    "with_reviewer": "In a reviewer’s conversation",
    "follow_up": "Followed a ticket that was held",
    "disputes_refusal": "May dispute a refusal",
    "disputes_verdict": "Disagrees with a verdict",
    "refund_over_limit": "Refund over the limit",
    "currency_without_limit": "Refund in a currency with no limit",
    "refund_not_eligible": "Refund outside the policy",
    "refund_in_review": "The refund is in review already",
    "refund_rejected_before": "The refund was rejected before",
    "review_every_refund": "The policy has every refund reviewed",
    "second_refund": "A second refund on the order",
    "several_orders": "Refund on several orders",
    "refund_unpaid": "A promised refund has not been paid",
    "no_refund_on_record": "Asks after a refund that we do not have",
    "balance_changed": "The order’s balance changed after the offer",
    "charge_disputed": "The payment is disputed",
    "proof_to_verify": "Proof of purchase to check",
    "sender_unverified": "The sender is not verified",
    "security_pending": "The sender has a security record pending",
    "subscription_change": "A subscription to end or change",
    "action_review": "Something to approve",
    "action_failed": "Something that was agreed did not go through",
    "procedure_refused": "A procedure does not fit",
    "lookup_unavailable": "A procedure’s API was down",
    "action_offered": "Offered to do something",
    "action_agreed": "They agreed to an offer",
    "action_withdrawn": "They turned an offer down",
    "action_done": "Done as agreed",
    "yes_unclear": "Not clear what their yes is to",
    "orders_unavailable": "The order system was down",
    "model_failed": "The model failed",
    "model_requested": "The model asked for a person",
    "worker_crashed": "Worker crashed",
    "policy_answer": "Answered from the help centre or policy",
    "account_answer": "Answered from their billing records",
    "outage_continues": "Wrote again after an outage",
    "outage_notice": "Gave the outage’s notice",
    "outage_resolved": "Gave the all-clear",
    "feature_noted": "Thanked them for a suggestion",
    "order_status": "Gave the order’s status",
    "refund_status": "Gave the refund’s status",
    "refund_quoted": "Offered a refund",
    "refund_requested": "Asked billing for the refund",
    "refund_withdrawn": "The customer withdrew the refund",
    "refund_postponed": "The customer has yet to decide",
    "question_unclear": "Asked what they need",
    "empty_ticket": "The message was empty",
    "order_needed": "Asked for the order",
    "order_not_found": "The order was not found",
    "order_unclear": "Asked which order",
    "item_unclear": "Asked which items",
    "amount_unclear": "Asked for the amount",
    "offer_unclear": "Asked which offer",
    "proof_needed": "Asked for proof of purchase",
    "handover_approved": "Answered by a reviewer",
    "security_approved": "Security report answered by a reviewer",
    "token_budget_spent": "The day’s LLM tokens were spent",
}
# Far more than any excerpt shows, so that a secret is never cut in two before it is masked.
_MASKED_LENGTH = 4000


def reason_words(reason: str) -> str:
    """Codes such as `auto_reply` and `refund_closed` read well as they are."""
    return REASON_WORDS.get(reason) or reason.replace("_", " ").capitalize()


def moment(time: datetime) -> str:
    return f"{time.day} {time:%b %Y, %H:%M} UTC"


def day(time: date) -> str:
    return f"{time.day} {time:%b %Y}"


def span(length: timedelta) -> str:
    minutes = int(abs(length.total_seconds())) // 60
    if minutes < 60:
        return f"{minutes} min" if minutes else "<1 min"
    return f"{round(minutes / 60)} h" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"


def seconds_words(seconds: int | None) -> str:
    return "–" if seconds is None else span(timedelta(seconds=seconds))


def outcome_lines(whole: Figures) -> list[str]:
    first_reply, resolution = map(seconds_words, (whole.first_reply_seconds, whole.resolution_seconds))
    return [
        f"Resolved without a person: {whole.confirmed:,} confirmed and {whole.assumed:,} assumed,"
        f" of {whole.conversations:,} conversations that needed a reply.",
        f"Reopened: {whole.reopened:,}. Reported: {whole.reported:,}."
        f" Did it help? {whole.rated_yes:,} yes, {whole.rated_no:,} no.",
        f"Median time to a first reply: {first_reply}; to resolution: {resolution}.",
    ]


def invoice_summary(order: Order) -> str:
    """Its sum, state and what it is for, in one line."""
    words = [money(order.total + order.outstanding, order.currency), order.status]
    words += [f"{money(order.outstanding, order.currency)} still owed"] if order.outstanding else []
    words += [f"{money(order.refunded, order.currency)} refunded"] if order.refunded else []
    words += [order.plan] if order.plan else []
    if period := order.subscription:
        words += [f"{period.seats} seat{'s' if period.seats > 1 else ''}"] if period.seats else []
        words.append(f"{period.period_start:%Y-%m-%d} to {period.period_end:%Y-%m-%d}")
    return ", ".join(words)


def money(amount: int | Decimal, currency: str) -> str:
    """An int is in minor units, as the store keeps it."""
    return format_money(amount if isinstance(amount, int) else to_minor(amount, currency), currency)


def amendment(record: ApprovalRecord, refund_state: str | None) -> str | None:
    """What the customer has done to a held refund request since it was held."""
    if record.kind != "refund" or record.status != "pending":
        return None
    if refund_state == "withdrawn":
        return "Withdrawn by the customer"
    at_first = (text.rpartition(", ") for text in record.opening_facts.get("refunds", {}).values())
    first = next((amount for amount, _, state in at_first if state == "awaiting approval"), None)
    first = record.opening_facts.get("asked") or first
    now = record.asked and record.currency and format_money(record.asked, record.currency)
    return f"Changed by the customer from {first}" if first and now and first != now else None


def excerpt(text: str, length: int = 140) -> str:
    """One line for a list or a chat, with card numbers and keys masked."""
    line = " ".join(mask_secrets(text.lstrip()[:_MASKED_LENGTH]).split())
    return line if len(line) <= length else f"{line[: length - 1].rstrip()}…"
