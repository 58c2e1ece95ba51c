"""The box under a conversation's newest message: its form, and the preview of each verdict.

Each of its sides keeps a text of its own, so that a note can never go out as a reply.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Literal, get_args

from pydantic import BaseModel

from approvals import commands
from approvals.access.roles import NotAllowed
from approvals.inputs import BadInput
from approvals.review.details import RecordDetails
from approvals.review.timeline import Conversation
from infra.contracts.money import from_minor
from infra.conversations.letters import as_typed, body_of, join
from infra.conversations.parts import BREAK, Article, Words, text_of
from infra.review import Consequence, VerdictRefused

VerdictSide = Literal["approve", "confirm", "reject", "close"]
Side = Literal[VerdictSide, "draft", "write", "note"]
DraftAction = Literal["send", "retry", "mark-sent", "discard"]

VERDICTS: tuple[VerdictSide, ...] = get_args(VerdictSide)
TEXTS: dict[Side, str] = {
    "approve": "reply",
    "confirm": "confirm_reply",
    "reject": "reject_reply",
    "draft": "draft",
    "write": "message",
}
"""The field that holds each side's words to the customer."""

_WORTH_KEEPING = {
    "amount": "Amount",
    "reply": "Reply",
    "confirm_reply": "Reply to their yes",
    "reason": "Reason",
    "reject_reply": "Reply to the request",
}


class Box(BaseModel):
    do: Literal[
        VerdictSide, DraftAction, "write", "note", "preview", "edit_approve", "edit_confirm", "edit_reject"
    ] = "preview"
    side: Literal[Side, ""] = ""
    """Empty until the reviewer chooses, on a page that the last one's button led to."""
    amount: str = ""
    order_id: str = ""
    reply: str = ""
    without_offer: bool = False
    offer: str = ""
    confirm_reply: str = ""
    reason: str = ""
    reject_reply: str = ""
    close_reason: str = ""
    draft: str = ""
    draft_id: str = ""
    draft_seen: str = ""
    message: str = ""
    note: str = ""
    hand_back: bool = False
    article_search: str = ""
    fill: str = ""
    """An amount to put into its field."""
    insert: str = ""
    use: str = ""
    """An article to add to the reply, or to take the place of its body."""
    suggest: bool = False
    blank: bool = False
    """Clears the reply down to its greeting and sign-off."""
    inserted: str = ""
    """The articles that were put in, one a line."""
    seen: str = ""
    approve_shown: str = ""
    confirm_shown: str = ""
    reject_shown: str = ""
    close_shown: str = ""
    live: bool = False
    """The script asks, and needs only the parts that follow the typing."""

    @classmethod
    def first(cls, conversation: Conversation) -> "Box":
        """A refund starts at what the customer asks for now, and anything else with its draft."""
        box, details = cls(side=sides_of(conversation)[0]), conversation.details
        if conversation.draft:
            box.draft, box.draft_id = conversation.draft.reply.reply, conversation.draft.reply.reply_id
        if details is None:
            return box
        record, box.offer = details.record, next(reversed(confirmable(details)), "")
        # A message that came since may lower or take back the request, in words that no rule caught.
        known = record.opening_facts.get("tickets", ())
        unread = any(ticket.id not in known for ticket in details.thread.tickets) and not details.amendment
        if record.kind != "refund":
            since = dropwhile(lambda message: message.ticket_id != record.ticket_id, details.thread.log)
            # Whoever wrote since may have sent this very draft.
            box.reply = "" if any(message.author == "staff" for message in since) else record.draft or ""
        elif not unread:
            box.amount = asked_amount(details)
        return box

    def fitted(self, conversation: Conversation, approval_id: str) -> tuple["Box", dict[str, str]]:
        """This form for the conversation as it now is, and what was typed for something that has gone."""
        fresh, details = Box.first(conversation), conversation.details
        kept, orphans = self.model_dump(include={"note", "message", "article_search"}), {}
        if approval_id == (details.record.approval_id if details else ""):
            kept = self.model_dump(exclude={"draft", "draft_id"})
        else:
            orphans = {label: text for name, label in _WORTH_KEEPING.items() if (text := getattr(self, name))}
        if self.draft_id == fresh.draft_id:
            kept["draft"] = self.draft
        elif self.draft and all(self.draft.split() != d.reply.split() for d in conversation.thread.decisions):
            orphans["Your version of the draft"] = self.draft
        box = fresh.model_copy(update=kept)
        if self.side in ("note", "write", "") and self.side in (*sides_of(conversation), ""):
            box.side = self.side
        elif box.side not in sides_of(conversation):
            box.side = fresh.side
        return box, orphans

    @property
    def keep_thread(self) -> bool | None:
        return False if self.hand_back else None

    def verdict(
        self, side: VerdictSide, approval_id: str, inserted: Sequence[Article] = ()
    ) -> commands.Verdict:
        seen = self.seen or "unseen"
        if side == "close":
            return commands.Close(approval_id, reason=self.close_reason, send=True, seen=seen)
        said = {
            "reply": getattr(self, TEXTS[side]),
            "keep_thread": self.keep_thread,
            "send": True,
            "seen": seen,
        }
        if side == "reject":
            return commands.Reject(approval_id, reason=self.reason, **said)
        if side == "confirm":
            return commands.RecordYes(approval_id, self.offer, **said)
        return commands.Approve(
            approval_id,
            amount=self.amount.strip() or None,
            order_id=self.order_id,
            without_offer=self.without_offer,
            inserted=tuple(inserted),
            **said,
        )

    def with_text(
        self, conversation: Conversation, text: str, ref: str = "", instead: bool = False, framed: bool = True
    ) -> "Box":
        """Puts the text above the reply's sign-off, or `instead` of its body.

        In an empty field, only a `framed` text gets a greeting and a sign-off.
        """
        side = next(side for side in (self.side, *sides_of(conversation)) if side in TEXTS)
        typed = getattr(self, TEXTS[side])
        frame = conversation.frame if framed or typed.strip() else ()
        letter = as_typed(typed, frame) if typed.strip() and not instead else frame
        added = [] if text in text_of(letter) else [Words(text=text)]
        inserted = [*([] if instead else self.inserted.splitlines()), *filter(None, [ref])]
        words = text_of(join([letter, added])) if text else blank_letter(frame)
        return self.model_copy(update={TEXTS[side]: words, "inserted": "\n".join(inserted), "side": side})


def sides_of(conversation: Conversation) -> list[Side]:
    """What the box offers, the likeliest first."""
    draft: list[Side] = ["draft"] if conversation.draft else []
    if (details := conversation.details) is None:
        return [*draft, "write", "note"]
    refund, row = details.record.kind == "refund", details.own_row
    offered: dict[Side, object] = {
        "write" if has_nothing_to_refund(details) else "approve": True,
        "confirm": confirmable(details),
        "reject": True,
        "close": not (refund and row and row.state == "awaiting_approval"),
        "draft": draft,
        "write": refund,  # any other record's reply can itself be sent without settling it
        "note": True,
    }
    return [side for side, wanted in offered.items() if wanted]


def has_nothing_to_refund(details: RecordDetails) -> bool:
    """Such a request is often a question about refunds, and wants an answer."""
    facts = details.facts
    return details.record.kind == "refund" and facts is not None and not (facts.orders or facts.orders_down)


def blank_letter(frame: Sequence[Words]) -> str:
    """With an empty line to type on."""
    return (BREAK * 2).join(part.text for part in frame)


def has_words(text: str, frame: Sequence[Words]) -> bool:
    return bool(body_of(as_typed(text, frame)))


def asked_amount(details: RecordDetails) -> str:
    """What granting the request as it stands comes to. Empty if there is nothing to grant."""
    record, order, facts, row = details.record, details.order(), details.facts, details.own_row
    if not (order and facts and record.asked) or record.currency != order.currency:
        return ""
    if row and row.state in ("approved", "requested", "paid", "withdrawn"):
        return ""
    amount = min(record.asked, facts.grantable[order.order_id])
    return str(from_minor(amount, order.currency)) if amount else ""


def whole_amount(details: RecordDetails, order_id: str) -> str:
    """All that can be granted on the order. Empty if that is nothing."""
    order = details.order(order_id)
    amount = details.facts.grantable[order.order_id] if details.facts and order else 0
    return str(from_minor(amount, order.currency)) if order and amount else ""


def confirmable(details: RecordDetails) -> dict[str, str]:
    """The offers to which a reviewer may record a yes: each one's id, and what it is."""
    if (facts := details.facts) is None:
        return {}
    refunds = {row.refund_id: f"{row.money} on {row.order_id}" for row in facts.offers}
    return refunds | {action.action_id: action.note or action.kind for action in facts.other_offers}


def letter_of(result: Consequence) -> str:
    """While another record waits nothing goes out, so this is the verdict's part of the later letter."""
    return result.settlement.text if result.still_held else result.reply


@dataclass(frozen=True)
class Preview:
    """What one verdict would do as the form stands, or why it cannot be given."""

    consequence: Consequence | None = None
    problem: BadInput | VerdictRefused | NotAllowed | None = None
    as_typed: bool = False
    """The reply is the reviewer's text and nothing else, so there is nothing more to show."""

    @classmethod
    def of(cls, by: commands.Actor, details: RecordDetails, box: Box, side: VerdictSide) -> "Preview":
        words = getattr(box, TEXTS[side]).replace("\r\n", "\n").strip() if side in TEXTS else ""
        try:
            result = commands.preview(box.verdict(side, details.record.approval_id), by, details)
        except (BadInput, VerdictRefused, NotAllowed) as refusal:
            return cls(problem=refusal)
        # A program gets the amount asked. Here an empty field grants nothing.
        if result.granted and side == "approve" and not box.amount.strip():
            return cls(problem=BadInput("enter the amount to grant"))
        return cls(result, as_typed=letter_of(result) == words)

    @property
    def over_ceiling(self) -> bool:
        return isinstance(self.problem, NotAllowed)

    @property
    def digest(self) -> str:
        """Stands for what the preview tells the reviewer beyond what they typed. Empty if that is nothing."""
        result = self.consequence
        if result is None or (self.as_typed and not (result.granted or result.warnings)):
            return ""
        shown = (self.as_typed or letter_of(result), result.granted, result.row and result.row.order_id)
        return hashlib.sha256(repr((*shown, result.warnings)).encode()).hexdigest()[:16]
