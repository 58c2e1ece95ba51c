"""The record page's form, and the preview of each verdict that it can give."""

import hashlib
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel

from approvals.inputs import BadInput
from approvals.review import drafts
from approvals.review.dossier import Dossier
from approvals.review.drafts import Draft
from infra.contracts.money import from_minor
from infra.letters import Letter
from infra.review import Consequence, ReviewRules, VerdictRefused
from infra.store import Store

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
    article_search: str = ""
    insert: str = ""
    use: str = ""
    """An article to add to the reply, or to take the place of its body."""
    inserted: str = ""
    """The articles that were put in, one a line."""
    seen: str = ""
    approve_shown: str = ""
    confirm_shown: str = ""
    reject_shown: str = ""
    close_shown: str = ""

    @classmethod
    def first(cls, dossier: Dossier) -> "VerdictForm":
        """A refund starts at what the customer asks for now, and any other record with its draft."""
        record, standing = dossier.record, dossier.standing
        offer = standing.offers[-1].refund_id if standing and standing.offers else ""
        if record.kind != "refund":
            return cls(reply=record.draft or "", offer=offer)
        # A message that came since may lower or take back the request, in words that no rule caught.
        known = record.opening_facts.get("tickets", ())
        unread = any(ticket.id not in known for ticket in dossier.thread.tickets) and not dossier.amendment
        return cls(amount="" if unread else asked_amount(dossier), offer=offer)

    def draft(self, side: Side) -> Draft:
        keep = False if self.hand_back else None
        if side == "close":
            return Draft(False, reason=self.close_reason, close=True, send=True)
        if side == "reject":
            return Draft(False, reply=self.reject_reply, reason=self.reason, keep_thread=keep, send=True)
        if side == "confirm":
            return Draft(True, reply=self.confirm_reply, confirm=self.offer, keep_thread=keep, send=True)
        amount, inserted = self.amount.strip() or None, tuple(self.inserted.splitlines())
        return Draft(True, amount, self.order_id, self.reply, keep_thread=keep, send=True, inserted=inserted)

    def with_text(self, text: str, frame: Letter, ref: str = "", instead: bool = False) -> "VerdictForm":
        """Puts the text above the reply's sign-off, or `instead` of its body."""
        letter = Letter.read(self.reply, frame) if self.reply.strip() else frame
        body = letter.body if not instead else ()
        if text not in "\n\n".join(body):
            body = (*body, text)
        inserted = [*([] if instead else self.inserted.splitlines()), *filter(None, [ref])]
        reply = str(replace(letter, body=body))
        return self.model_copy(update={"reply": reply, "inserted": "\n".join(inserted), "side": "approve"})


def asked_amount(dossier: Dossier) -> str:
    """What granting the request as it stands comes to. Empty if there is nothing to grant."""
    record, order, standing, row = dossier.record, dossier.order(), dossier.standing, dossier.own_row
    if not (order and standing and record.asked) or record.currency != order.currency:
        return ""
    if row and row.state in ("approved", "requested", "paid", "withdrawn"):
        return ""
    amount = min(record.asked, standing.grantable[order.order_id])
    return str(from_minor(amount, order.currency)) if amount else ""


def sides_of(dossier: Dossier) -> list[Side]:
    """The verdicts that the page offers."""
    record, standing = dossier.record, dossier.standing
    if record.status != "pending":
        return []
    sides: list[Side] = ["approve"]
    if standing and standing.offers:
        sides.append("confirm")
    undecided = record.kind == "refund" and (dossier.own_row and dossier.own_row.state == "awaiting_approval")
    return [*sides, "reject"] if undecided else [*sides, "reject", "close"]


@dataclass(frozen=True)
class Outlook:
    """What one verdict would do as the form stands, or why it cannot be given."""

    consequence: Consequence | None = None
    problem: str = ""
    as_typed: bool = False
    """The reply is the reviewer's text and nothing else, so there is nothing more to show."""

    @classmethod
    def of(cls, store: Store, desk: ReviewRules, dossier: Dossier, draft: Draft) -> "Outlook":
        try:
            consequence = checked_preview(store, desk, dossier, draft)
        except (BadInput, VerdictRefused) as refusal:
            return cls(problem=str(refusal))
        typed = (draft.reply or "").replace("\r\n", "\n").strip()
        return cls(consequence, as_typed=consequence.reply == typed)

    @property
    def digest(self) -> str:
        """Stands for what the preview tells the reviewer beyond what they typed. Empty if that is nothing."""
        result = self.consequence
        if result is None or (self.as_typed and not (result.granted or result.warnings)):
            return ""
        shown = (self.as_typed or result.reply, result.granted, result.row and result.row.order_id)
        return hashlib.sha256(repr((*shown, result.warnings)).encode()).hexdigest()[:16]


def checked_preview(store: Store, desk: ReviewRules, dossier: Dossier, draft: Draft) -> Consequence:
    """As `drafts.preview`, but an empty amount box grants nothing, where a program would get the default."""
    consequence = drafts.preview(store, desk, dossier, draft)
    if consequence.granted and draft.amount is None and not draft.confirm:
        raise BadInput("enter the amount to grant")
    return consequence
