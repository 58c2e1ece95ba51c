"""The model that needs no key. It answers plain how-to questions, and sums an account up when asked."""

from collections.abc import Generator, Sequence
from typing import Any

from infra.privacy.masking import mask_secrets
from worker.agent.models.base import Brief, ToolCall, ToolResult, Turn
from worker.agent.tool_schemas import CLOSE, MAX_QUESTION_LENGTH
from worker.replies.judge import Judge
from worker.understanding.message import Understanding
from worker.understanding.reading import Ask

_MOST_LOOKUPS = 5
_ABOUT_ORDERS = {"account", "refund", "refund_status", "order_status", "delivery_trouble"}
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
    facts, asks = understanding.facts, understanding.reading.asks
    lookups: Calls = [
        ("lookup_order", {"order_id": id_}) for id_ in understanding.order_mentions[:_MOST_LOOKUPS]
    ]
    if not lookups and _ABOUT_ORDERS & set(facts.asks):
        lookups.append(("lookup_order", {}))
    # For a request to staff, an article can only be a suggestion.
    searched = understanding.questions or [
        ask for ask in asks if ask.kind in ("action", "account", "feature")
    ]
    questions = {mask_secrets(ask.quote)[:MAX_QUESTION_LENGTH]: ask for ask in searched if ask.quote.strip()}
    lookups += [("lookup_policy", {"question": question}) for question in list(questions)[:_MOST_LOOKUPS]]
    results = (yield lookups) if lookups else []

    orders = [order["evidence"] for result in results for order in result.content.get("orders", ())]
    searches = [result.content for result in results if result.call.name == "lookup_policy"]
    answers = dict(zip(questions, map(_answer, questions.values(), searches), strict=False))
    evidence = list(dict.fromkeys([*(ref for refs in answers.values() for ref in refs), *orders]))
    views = _views(understanding) if orders else []
    security = "security" in facts.risks
    if security:
        yield [
            ("request_approval", {"kind": "security", "reason": "The message may concern account security."})
        ]
    elif evidence:
        left = [words for words, ask in questions.items() if ask in understanding.questions]
        unanswered = [words for words in left if not answers.get(words)]
        yield [("draft_reply", {"parts": evidence, "views": views, "unanswered": unanswered})]
    decision = {"intent": facts.intent, "priority": "P0" if security else "P2", "requires_approval": security}
    yield [(CLOSE, {**decision, "evidence": evidence})]


def _views(understanding: Understanding) -> list[dict[str, str]]:
    """It cannot tell which invoice is meant unless it is named, so it then lists them."""
    ask = next((ask for ask in understanding.reading.asks if ask.kind == "account" and ask.sure), None)
    if ask is None:
        return []
    if ask.matter != "invoice":
        return [{"view": "summary"}]
    named = [{"view": "invoice", "invoice": name} for name in understanding.order_mentions[:_MOST_LOOKUPS]]
    return named or [{"view": "invoices"}]


def _answer(ask: Ask, result: dict[str, Any]) -> list[str]:
    """The passages that may go out with nobody reading them."""
    refs: list[str] = result.get("search_is_sure_of", [])
    foreign = any(
        "language" in passage for passage in result.get("passages", ()) if passage["evidence"] in refs
    )
    fits = (ask.kind == "how_to" and ask.sure) or (
        ask.kind in ("bug", "other") and result.get("its_title_names_a_fault")
    )
    return refs if fits and not foreign else []
