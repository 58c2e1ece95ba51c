"""Runs the four tools for one ticket. None of them writes anything or moves money."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from infra.contracts import ApprovalKind
from infra.privacy.masking import mask_secrets
from worker.agent.drafting import Draft, check_draft
from worker.agent.lookups import Lookups
from worker.agent.models.base import Brief
from worker.agent.own_records import OwnRecords
from worker.agent.proposals import Proposals
from worker.agent.tool_schemas import (
    MAX_QUESTION_LENGTH,
    DraftReply,
    LookupOrder,
    LookupPolicy,
    RequestApproval,
    SubmitDecision,
)
from worker.billing.source import SomeOrders
from worker.gate.decide import bears_on_orders
from worker.replies.verifier import Verifier
from worker.understanding.llm_reading import faults_in

_EARLIER_LENGTH = 1000
_NOTE_LENGTH = 300
_MOST_NAMED = 5


def failure(code: str, hint: str) -> dict[str, Any]:
    return {"error": {"code": code, "hint": hint}}


class Toolbox:
    """Remembers what the model was shown and what it chose."""

    def __init__(
        self,
        brief: Brief,
        records: OwnRecords,
        lookups: Lookups,
        proposals: Proposals,
        verifier: Verifier | None,
    ) -> None:
        self.draft: Draft | None = None
        self.escalations: dict[ApprovalKind, str] = {}
        self.decision: SubmitDecision | None = None
        self._understanding = brief.understanding
        asked_before = [text for speaker, text in brief.history if speaker == "customer"][-1:]
        self._question = "\n\n".join(
            [*(text[:_EARLIER_LENGTH] for text in asked_before), brief.understanding.own_words]
        )
        self._records = records
        self._lookups = lookups
        self._proposals = proposals
        self._verifier = verifier

    def likely_lookups(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """What a model would ask for first, going by the built-in reading. None adds a request to billing."""
        facts, context = self._understanding.facts, self._understanding.context
        asks = set(facts.asks)
        if asks - ({"refund"} if facts.stance != "none" else set()):
            yield "lookup_policy", {"question": mask_secrets(self._question)[:MAX_QUESTION_LENGTH]}
        if bears_on_orders(facts, context) or (asks & {"action", "other"} and self._records.are_at_hand):
            yield "lookup_order", {}
            for order_id in facts.order_ids[:_MOST_NAMED]:
                if f"order:{order_id}" not in self._records.fetched:
                    yield "lookup_order", {"order_id": order_id}

    def run(self, arguments: BaseModel) -> dict[str, Any]:
        match arguments:
            case LookupOrder():
                return self._lookup_order(arguments)
            case LookupPolicy():
                return self._lookup_policy(arguments)
            case DraftReply():
                return self._draft_reply(arguments)
            case RequestApproval():
                return self._request_approval(arguments)
        raise TypeError(f"no tool takes {type(arguments).__name__}")

    def faults_in(self, decision: SubmitDecision) -> list[str]:
        return faults_in(decision, self._understanding, (decision.refund and self._records.orders) or [])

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
        return [ref for ref in refs if ref not in self._lookups.shown and ref not in self._records.fetched]

    def _lookup_order(self, query: LookupOrder) -> dict[str, Any]:
        if self._records.orders is None:
            return failure("orders_unavailable", "The order system did not answer. The order may well exist.")
        found = self._records.look_up(query.order_id)
        if not found["orders"] and isinstance(self._records.orders, SomeOrders):
            return failure("orders_unavailable", "It is not among those that were read. It may well exist.")
        return found if found["orders"] else failure("order_not_found", "The sender has no such order.")

    def _lookup_policy(self, query: LookupPolicy) -> dict[str, Any]:
        lookups = self._lookups
        result = (
            lookups.article(query.article)
            if query.article
            else lookups.search(query.question[:MAX_QUESTION_LENGTH])
        )
        if not result["passages"]:
            result = failure("no_clause", "The help centre has nothing like this.")
        procedures = self._proposals.find(query.question[:MAX_QUESTION_LENGTH])
        return {"passages": [], **procedures} if procedures and "error" in result else result | procedures

    def _request_approval(self, request: RequestApproval) -> dict[str, Any]:
        if request.kind == "procedure":
            self._proposals.add(request.procedure, request.arguments)
        else:
            self.escalations.setdefault(request.kind, mask_secrets(request.reason)[:_NOTE_LENGTH])
        return {"status": "pending", "kind": request.kind}

    def _draft_reply(self, draft: DraftReply) -> dict[str, Any]:
        if unknown := self._never_fetched(
            [*draft.parts, *(ref for each in draft.prose for ref in each.cites)]
        ):
            return failure("unknown_evidence", f"No lookup has returned {', '.join(unknown)[:_NOTE_LENGTH]}.")
        facts = self._understanding.facts
        # A reviewer reads these for themselves, and prose never stands beside a sum of money.
        reviewed = bool(facts.risks or draft.for_reviewer or "security" in self.escalations)
        verifier = None if reviewed or facts.stance != "none" or facts.refund else self._verifier
        self.draft = check_draft(draft, self._lookups.shown, facts.language, self._question, verifier)
        result: dict[str, Any] = {"status": "kept_for_reviewer" if reviewed else "accepted"}
        if draft.views:
            shown = self._records.shown(draft.views)
            sent = () if shown.needs_person or draft.for_reviewer else shown.parts
            unsent = () if sent else shown.parts
            self.draft = replace(
                self.draft, views=sent, unsent_views=unsent, account_doubt=shown.needs_person
            )
            result["views_say"] = self._records.words(shown.parts)
            result |= {"a_person_gets_it": shown.needs_person} if shown.needs_person else {}
        if self.draft.refused and not reviewed:
            fallback = "The passages are quoted" if self.draft.answer else "A person gets the ticket"
            return failure(
                "draft_refused", " ".join([*self.draft.refused, f"{fallback} unless you draft again."])
            )
        return result
