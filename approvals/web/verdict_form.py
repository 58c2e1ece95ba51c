"""The record page's form, and the preview of each verdict that it can give."""

import hashlib
import re
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from approvals.inputs import BadInput
from approvals.review import drafts
from approvals.review.dossier import Dossier
from approvals.review.drafts import Draft
from infra.contracts.money import from_minor
from infra.review import Consequence, ReviewRules, VerdictRefused
from infra.store import Store

Side = Literal["approve", "reject"]


class VerdictForm(BaseModel):
    do: Literal["preview", "approve", "reject", "edit_approve", "edit_reject", "suggest"] = "preview"
    side: Side = "approve"
    amount: str = ""
    order_id: str = ""
    reply: str = ""
    reason: str = ""
    reject_reply: str = ""
    seen: str = ""
    approve_shown: str = ""
    reject_shown: str = ""

    @classmethod
    def first(cls, dossier: Dossier) -> "VerdictForm":
        """A refund starts at what an approval would grant by default."""
        record, order, standing = dossier.record, dossier.order(), dossier.standing
        if (
            record.kind != "refund"
            or not (order and standing and record.asked)
            or record.currency != order.currency
        ):
            return cls()
        # The same request, already granted in another thread, is closed without an amount.
        if any(
            row.id == record.refund_id and row.state in ("approved", "requested", "paid")
            for row in standing.ledger
        ):
            return cls()
        amount = min(record.asked, standing.grantable[order.order_id])
        return cls(amount=str(from_minor(amount, order.currency)) if amount else "")

    def draft(self, side: Side) -> Draft:
        if side == "reject":
            return Draft(False, reply=self.reject_reply, reason=self.reason)
        return Draft(True, self.amount.strip() or None, self.order_id, self.reply)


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
            consequence = drafts.preview(store, desk, dossier, draft)
        except (BadInput, VerdictRefused) as refusal:
            return cls(problem=str(refusal))
        return cls(
            consequence, as_typed=consequence.reply == (draft.reply or "").replace("\r\n", "\n").strip()
        )

    @property
    def omits_amount(self) -> bool:
        """Most often, the amount was changed after the reply had been edited."""
        result = self.consequence
        if not (result and result.granted and result.row and result.settlement.origin == "reviewer"):
            return False
        whole, _, cents = str(from_minor(result.granted, result.row.currency)).partition(".")
        spellings = {whole + cents, whole + cents.rstrip("0")}
        numbers = re.findall(r"\d+(?:[.,'’]\d+)*", result.settlement.text)
        return not any(re.sub(r"\D", "", number) in spellings for number in numbers)

    @property
    def digest(self) -> str:
        """Stands for what the preview tells the reviewer beyond what they typed. Empty if that is nothing."""
        result = self.consequence
        if result is None or (self.as_typed and not result.granted):
            return ""
        shown = (
            self.as_typed or result.reply,
            result.granted,
            result.row and result.row.order_id,
            self.omits_amount,
        )
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
