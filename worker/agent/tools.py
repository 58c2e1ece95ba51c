"""Runs the four tools for one ticket. None of them writes anything or moves money."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from infra.contracts import Order
from infra.privacy.masking import mask_secrets
from worker.agent.tool_schemas import (
    MAX_QUESTION_LENGTH,
    DraftReply,
    LookupOrder,
    LookupPolicy,
    RequestApproval,
    SubmitDecision,
)
from worker.gate.case import Advice
from worker.knowledge.ranking import ClauseRanker
from worker.transcript import Evidence, evidence_of

_ORDERS_LISTED = 5
_NOTE_LENGTH = 300


def failure(code: str, hint: str) -> dict[str, Any]:
    return {"error": {"code": code, "hint": hint}}


class Toolbox:
    def __init__(self, orders: Sequence[Order] | None, ranker: ClauseRanker, language: str) -> None:
        """`orders` are the sender's, so no argument can reach anyone else's. None if they are unknown."""
        self.advice = Advice()
        self._orders = orders
        self._ranker = ranker
        self._language = language
        self._fetched: Evidence = {}

    def run(self, arguments: BaseModel) -> dict[str, Any]:
        match arguments:
            case LookupOrder():
                return self._lookup_order(arguments)
            case LookupPolicy():
                return self._lookup_policy(arguments)
            case DraftReply():
                return self._draft_reply(arguments)
            case RequestApproval():
                self.advice.escalations.setdefault(
                    arguments.kind, mask_secrets(arguments.reason)[:_NOTE_LENGTH]
                )
                return {"status": "pending", "kind": arguments.kind}
        raise TypeError(f"no tool takes {type(arguments).__name__}")

    def close(self, decision: SubmitDecision) -> list[str]:
        """Take the model's decision as advice. Returns the evidence that it cited but never fetched."""
        self.advice.intent, self.advice.priority = decision.intent, decision.priority
        self.advice.cited = {ref: self._fetched[ref] for ref in decision.evidence if ref in self._fetched}
        if decision.requires_approval and not self.advice.escalations:
            self.advice.wants_approval = True
        return [ref for ref in decision.evidence if ref not in self._fetched]

    def _lookup_order(self, query: LookupOrder) -> dict[str, Any]:
        if self._orders is None:
            return failure("orders_unavailable", "The order system did not answer. The order may well exist.")
        orders = sorted(self._orders, key=lambda order: order.placed_at, reverse=True)
        if query.order_id:
            orders = [order for order in orders if _plain_id(order.order_id) == _plain_id(query.order_id)]
        if not orders:
            return failure(
                "order_not_found", "The sender has no such order. They will be asked for the number."
            )
        found = {ref: copy for order in orders[:_ORDERS_LISTED] for ref, copy in evidence_of(order).items()}
        self._fetched |= found
        return {"orders": [{"evidence": ref, **copy} for ref, copy in found.items()]}

    def _lookup_policy(self, query: LookupPolicy) -> dict[str, Any]:
        clauses = []
        for match in self._ranker.rank(query.question[:MAX_QUESTION_LENGTH]):
            clause = match.clause
            self._fetched |= evidence_of(clause)
            text = clause.text.get(self._language) or next(iter(clause.text.values()))
            clauses.append(
                {"evidence": clause.ref, "title": clause.title, "text": text, "answers": match.answers}
            )
        return {"clauses": clauses} if clauses else failure("no_clause", "No clause is about this.")

    def _draft_reply(self, draft: DraftReply) -> dict[str, Any]:
        if unknown := [ref for ref in draft.parts if ref not in self._fetched]:
            return failure("unknown_evidence", f"No lookup has returned {', '.join(unknown)[:_NOTE_LENGTH]}.")
        self.advice.parts = draft.parts
        self.advice.prose = (draft.prose or "").strip() or None
        return {"status": "drafted"}


def _plain_id(order_id: str) -> str:
    return order_id.strip().removeprefix("order:").lstrip("#").casefold()
