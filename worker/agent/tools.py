"""Runs the four tools for one ticket. None of them writes anything or moves money."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from infra.contracts import ApprovalKind, Order
from infra.privacy.masking import mask_secrets
from worker.agent.drafting import Draft, check_draft
from worker.agent.lookups import Lookups
from worker.agent.tool_schemas import (
    MAX_QUESTION_LENGTH,
    DraftReply,
    LookupOrder,
    LookupPolicy,
    RequestApproval,
    SubmitDecision,
)
from worker.replies.verifier import Verifier
from worker.transcript import evidence_of
from worker.understanding.model import Understanding
from worker.understanding.model_reading import faults_in

_ORDERS_LISTED = 5
_NOTE_LENGTH = 300


def failure(code: str, hint: str) -> dict[str, Any]:
    return {"error": {"code": code, "hint": hint}}


class Toolbox:
    """Remembers what the model was shown and what it chose."""

    def __init__(
        self,
        understanding: Understanding,
        orders: Sequence[Order] | None,
        lookups: Lookups,
        verifier: Verifier | None,
    ) -> None:
        """`orders` are the sender's, so no argument can reach anyone else's. None if they are unknown."""
        self.draft: Draft | None = None
        self.escalations: dict[ApprovalKind, str] = {}
        self.decision: SubmitDecision | None = None
        self._understanding = understanding
        self._orders = orders
        self._lookups = lookups
        self._verifier = verifier
        self._orders_shown: set[str] = set()

    def run(self, arguments: BaseModel) -> dict[str, Any]:
        match arguments:
            case LookupOrder():
                return self._lookup_order(arguments)
            case LookupPolicy():
                return self._lookup_policy(arguments)
            case DraftReply():
                return self._draft_reply(arguments)
            case RequestApproval():
                self.escalations.setdefault(arguments.kind, mask_secrets(arguments.reason)[:_NOTE_LENGTH])
                return {"status": "pending", "kind": arguments.kind}
        raise TypeError(f"no tool takes {type(arguments).__name__}")

    def faults_in(self, decision: SubmitDecision) -> list[str]:
        return faults_in(decision, self._understanding, self._orders or [])

    def close(self, decision: SubmitDecision) -> list[str]:
        """Take the model's decision. Returns the evidence that it cited but never fetched."""
        if earlier := self.decision:
            # A close that was sent back for repair cannot take a risk with it.
            kept = {
                "risks": [*earlier.risks, *decision.risks],
                "priority": min(earlier.priority, decision.priority),
            }
            decision = decision.model_copy(update=kept)
        self.decision = decision
        if self.draft is None:
            self._draft_reply(
                DraftReply(parts=[ref for ref in decision.evidence if ref in self._lookups.shown])
            )
        return self._never_fetched(decision.evidence)

    def _never_fetched(self, refs: Sequence[str]) -> list[str]:
        return [ref for ref in refs if ref not in self._lookups.shown and ref not in self._orders_shown]

    def _lookup_order(self, query: LookupOrder) -> dict[str, Any]:
        if self._orders is None:
            return failure("orders_unavailable", "The order system did not answer. The order may well exist.")
        orders = sorted(self._orders, key=lambda order: order.placed_at, reverse=True)
        if query.order_id:
            wanted = _plain_id(query.order_id)
            orders = [
                o
                for o in orders
                if wanted in (_plain_id(o.order_id), _plain_id(o.invoice_number or o.order_id))
            ]
        if not orders:
            return failure(
                "order_not_found", "The sender has no such order. They will be asked for the number."
            )
        found = {ref: copy for order in orders[:_ORDERS_LISTED] for ref, copy in evidence_of(order).items()}
        self._orders_shown |= found.keys()
        return {"orders": [{"evidence": ref, **copy} for ref, copy in found.items()]}

    def _lookup_policy(self, query: LookupPolicy) -> dict[str, Any]:
        lookups = self._lookups
        result = (
            lookups.article(query.article)
            if query.article
            else lookups.search(query.question[:MAX_QUESTION_LENGTH])
        )
        return (
            result if result["passages"] else failure("no_clause", "The help centre has nothing like this.")
        )

    def _draft_reply(self, draft: DraftReply) -> dict[str, Any]:
        if unknown := self._never_fetched(
            [*draft.parts, *(ref for each in draft.prose for ref in each.cites)]
        ):
            return failure("unknown_evidence", f"No lookup has returned {', '.join(unknown)[:_NOTE_LENGTH]}.")
        facts, words = self._understanding.facts, self._understanding.own_words
        # Prose never stands beside a sum of money, and a reviewer reads it for themselves.
        reviewed = bool(facts.risks or facts.security_doubt or self.escalations or draft.unanswered)
        about_money = facts.refund or facts.stance != "none" or "refund_status" in facts.asks
        verifier = None if reviewed or about_money else self._verifier
        self.draft = check_draft(draft, self._lookups.shown, facts.language, words, verifier)
        if reviewed:
            return {"status": "kept_for_reviewer"}
        if self.draft.refused:
            fallback = "The passages are quoted" if self.draft.answer else "A person gets the ticket"
            return failure(
                "draft_refused", " ".join([*self.draft.refused, f"{fallback} unless you draft again."])
            )
        return {"status": "accepted"}


def _plain_id(order_id: str) -> str:
    return order_id.strip().removeprefix("order:").lstrip("#").casefold()
