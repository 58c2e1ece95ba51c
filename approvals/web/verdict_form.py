"""The record page's form, and the preview of each verdict that it can give."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from approvals import commands
from approvals.access.roles import NotAllowed
from approvals.commands import Actor, Approve, Close, RecordYes, Reject, Verdict
from approvals.inputs import BadInput
from approvals.review.details import RecordDetails
from infra.contracts.money import from_minor
from infra.conversations.letters import as_typed, body_of, join
from infra.conversations.parts import BREAK, Words, text_of
from infra.review import Consequence, VerdictRefused

Side = Literal["approve", "confirm", "reject", "close"]

REPLY_BOXES: dict[Side, str] = {"approve": "reply", "confirm": "confirm_reply", "reject": "reject_reply"}


class VerdictForm(BaseModel):
    do: Literal[Side, "preview", "edit_approve", "edit_confirm", "edit_reject", "suggest"] = "preview"
    side: Literal[Side, ""] = "approve"
    """Empty until the reviewer chooses, on a page that a verdict on another record led to."""
    amount: str = ""
    fill: str = ""
    """An amount to put into the box."""
    order_id: str = ""
    reply: str = ""
    reason: str = ""
    reject_reply: str = ""
    offer: str = ""
    confirm_reply: str = ""
    close_reason: str = ""
    hand_back: bool = False
    without_offer: bool = False
    article_search: str = ""
    insert: str = ""
    use: str = ""
    """An article to add to the reply, or to take the place of its body."""
    blank: bool = False
    """Clears the reply down to its greeting and sign-off."""
    inserted: str = ""
    """The articles that were put in, one a line."""
    seen: str = ""
    approve_shown: str = ""
    confirm_shown: str = ""
    reject_shown: str = ""
    close_shown: str = ""

    @classmethod
    def first(cls, details: RecordDetails) -> "VerdictForm":
        """A refund starts at what the customer asks for now, and any other record with its draft."""
        record = details.record
        offer = next(reversed(confirmable(details)), "")
        if record.kind != "refund":
            return cls(reply=record.draft or "", offer=offer)
        # A message that came since may lower or take back the request, in words that no rule caught.
        known = record.opening_facts.get("tickets", ())
        unread = any(ticket.id not in known for ticket in details.thread.tickets) and not details.amendment
        return cls(amount="" if unread else asked_amount(details), offer=offer)

    def verdict(self, side: Side, record: str) -> Verdict:
        seen, keep = self.seen or "unseen", False if self.hand_back else None
        if side == "close":
            return Close(record, self.close_reason, seen=seen)
        letter = {"reply": getattr(self, REPLY_BOXES[side]), "keep_thread": keep, "send": True, "seen": seen}
        if side == "reject":
            return Reject(record, self.reason, **letter)
        if side == "confirm":
            return RecordYes(record, self.offer, **letter)
        amount = self.amount.strip() or None
        return Approve(
            record, amount=amount, order_id=self.order_id, without_offer=self.without_offer, **letter
        )

    def with_text(
        self, text: str, frame: Sequence[Words], ref: str = "", instead: bool = False
    ) -> "VerdictForm":
        """Puts the text above the reply's sign-off, or `instead` of its body."""
        letter = as_typed(self.reply, frame) if self.reply.strip() and not instead else frame
        added = [] if text in text_of(letter) else [Words(text=text)]
        inserted = [*([] if instead else self.inserted.splitlines()), *filter(None, [ref])]
        reply = text_of(join([letter, added])) if text else blank_letter(frame)
        return self.model_copy(update={"reply": reply, "inserted": "\n".join(inserted), "side": "approve"})


def blank_letter(frame: Sequence[Words]) -> str:
    """With an empty line to type on."""
    return (BREAK * 2).join(part.text for part in frame)


def asked_amount(details: RecordDetails) -> str:
    """What granting the request as it stands comes to. Empty if there is nothing to grant."""
    record, order, facts, row = details.record, details.order(), details.facts, details.own_row
    if not (order and facts and record.asked) or record.currency != order.currency:
        return ""
    if row and row.state in ("approved", "requested", "paid", "withdrawn"):
        return ""
    amount = min(record.asked, facts.grantable[order.order_id])
    return str(from_minor(amount, order.currency)) if amount else ""


def confirmable(details: RecordDetails) -> dict[str, str]:
    """The offers to which a reviewer may record a yes: each one's id, and what it is."""
    if (facts := details.facts) is None:
        return {}
    refunds = {row.refund_id: f"{row.money} on {row.order_id}" for row in facts.offers}
    return refunds | {action.action_id: action.note or action.kind for action in facts.other_offers}


def sides_of(details: RecordDetails) -> list[Side]:
    """The verdicts that the page offers."""
    record = details.record
    if record.status != "pending":
        return []
    sides: list[Side] = ["approve"]
    if confirmable(details):
        sides.append("confirm")
    undecided = record.kind == "refund" and (details.own_row and details.own_row.state == "awaiting_approval")
    return [*sides, "reject"] if undecided else [*sides, "reject", "close"]


@dataclass(frozen=True)
class Preview:
    """What one verdict would do as the form stands, or why it cannot be given."""

    consequence: Consequence | None = None
    problem: str = ""
    as_typed: bool = False
    """The reply is the reviewer's text and nothing else, so there is nothing more to show."""

    @classmethod
    def of(cls, by: Actor, details: RecordDetails, typed: Verdict) -> "Preview":
        try:
            consequence = checked_preview(by, details, typed)
        except (BadInput, VerdictRefused, NotAllowed) as refusal:
            return cls(problem=str(refusal))
        words = ("" if isinstance(typed, Close) else typed.reply or "").replace("\r\n", "\n").strip()
        return cls(consequence, as_typed=consequence.reply == words)

    @property
    def digest(self) -> str:
        """Stands for what the preview tells the reviewer beyond what they typed. Empty if that is nothing."""
        result = self.consequence
        if result is None or (self.as_typed and not (result.granted or result.warnings)):
            return ""
        shown = (self.as_typed or result.reply, result.granted, result.row and result.row.order_id)
        return hashlib.sha256(repr((*shown, result.warnings)).encode()).hexdigest()[:16]


def has_words(reply: str, details: RecordDetails) -> bool:
    return bool(details.facts and body_of(as_typed(reply, details.facts.frame)))


def checked_preview(by: Actor, details: RecordDetails, typed: Verdict) -> Consequence:
    """A preview in which an empty amount box grants nothing, where a program would get the default."""
    consequence = commands.preview(typed, by, details)
    if consequence.granted and isinstance(typed, Approve) and typed.amount is None:
        raise BadInput("enter the amount to grant")
    return consequence
