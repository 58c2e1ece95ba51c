"""Codes, times and customers' text, put the way a reviewer reads them."""

from datetime import datetime, timedelta
from decimal import Decimal

from infra.contracts import ApprovalKind, Outcome
from infra.contracts.money import format_money, to_minor
from infra.privacy.masking import mask_secrets
from infra.store.records import ApprovalRecord

KINDS: dict[ApprovalKind, str] = {"refund": "Refund", "security": "Security", "handover": "Handover"}
OUTCOMES: dict[Outcome, str] = {
    "answer": "Answered",
    "ask_customer": "Asked the customer",
    "await_approval": "Held for approval",
    "hand_over": "Handed over",
    "no_reply": "No reply",
}
# Far more than any excerpt shows, so that a secret is never cut in two before it is masked.
_MASKED_LENGTH = 4000


def moment(time: datetime) -> str:
    return f"{time.day} {time:%b %Y, %H:%M} UTC"


def day(time: datetime) -> str:
    return f"{time.day} {time:%b %Y}"


def span(length: timedelta) -> str:
    minutes = int(abs(length.total_seconds())) // 60
    if minutes < 60:
        return f"{minutes} min" if minutes else "<1 min"
    return f"{round(minutes / 60)} h" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"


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
