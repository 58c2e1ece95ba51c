"""The model that needs no key. It looks up each question, and answers those that the search is sure of."""

from collections.abc import Generator, Sequence
from typing import Any

from infra.privacy.masking import mask_secrets
from worker.agent.models.base import Brief, ToolCall, ToolResult, Turn
from worker.agent.tool_schemas import CLOSE, MAX_QUESTION_LENGTH
from worker.replies.judge import Judge
from worker.understanding.model import Understanding

_MOST_LOOKUPS = 5
_ABOUT_ORDERS = {"refund", "refund_status", "order_status", "delivery_trouble"}
Calls = list[tuple[str, dict[str, Any]]]


class BuiltinModel:
    name = "builtin"
    judge: Judge | None = None

    def start(self, brief: Brief) -> "_Conversation":
        return _Conversation(_plan(brief.understanding))


class _Conversation:
    def __init__(self, plan: Generator[Calls, Sequence[ToolResult], None]) -> None:
        self._plan = plan

    def respond(self, results: Sequence[ToolResult]) -> Turn:
        calls = self._plan.send(results) if results else next(self._plan)
        return Turn([ToolCall(f"call-{number}", *call) for number, call in enumerate(calls, 1)])


def _plan(understanding: Understanding) -> Generator[Calls, Sequence[ToolResult], None]:
    facts = understanding.facts
    lookups: Calls = [
        ("lookup_order", {"order_id": id_}) for id_ in understanding.order_mentions[:_MOST_LOOKUPS]
    ]
    if not lookups and _ABOUT_ORDERS & set(facts.asks):
        lookups.append(("lookup_order", {}))
    # For a request to staff, an article can only be a suggestion.
    asked = understanding.questions or understanding.words_of("action")
    questions = list(
        dict.fromkeys(mask_secrets(words)[:MAX_QUESTION_LENGTH] for words in asked if words.strip())
    )
    lookups += [("lookup_policy", {"question": question}) for question in questions[:_MOST_LOOKUPS]]
    results = (yield lookups) if lookups else []

    orders = [order["evidence"] for result in results for order in result.content.get("orders", ())]
    searches = [result.content for result in results if result.call.name == "lookup_policy"]
    sure = dict(zip(questions, map(_sure_answer, searches), strict=False))
    evidence = list(dict.fromkeys([*(ref for refs in sure.values() for ref in refs), *orders]))
    security = "security" in facts.risks
    if security:
        yield [
            ("request_approval", {"kind": "security", "reason": "The message may concern account security."})
        ]
    elif evidence:
        yield [("draft_reply", {"parts": evidence, "unanswered": [q for q in questions if not sure.get(q)]})]
    decision = {"intent": facts.intent, "priority": "P0" if security else "P2", "requires_approval": security}
    yield [(CLOSE, {**decision, "evidence": evidence})]


def _sure_answer(result: dict[str, Any]) -> list[str]:
    refs: list[str] = result.get("search_is_sure_of", [])
    foreign = any(
        "language" in passage for passage in result.get("passages", ()) if passage["evidence"] in refs
    )
    return [] if foreign else refs
