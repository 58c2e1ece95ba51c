"""The model that needs no key: it drives the four tools from what the screen read."""

from collections.abc import Generator, Sequence
from typing import Any

from infra.privacy.masking import mask_secrets
from worker.agent.models.base import Brief, ToolCall, ToolResult, Turn
from worker.agent.tool_schemas import CLOSE, MAX_QUESTION_LENGTH

_MOST_LOOKUPS = 5
Calls = list[tuple[str, dict[str, Any]]]


class BuiltinModel:
    name = "builtin"

    def start(self, brief: Brief) -> "_Conversation":
        return _Conversation(_plan(brief))


class _Conversation:
    def __init__(self, plan: Generator[Calls, Sequence[ToolResult], None]) -> None:
        self._plan = plan

    def respond(self, results: Sequence[ToolResult]) -> Turn:
        calls = self._plan.send(results) if results else next(self._plan)
        return Turn([ToolCall(f"call-{number}", *call) for number, call in enumerate(calls, 1)])


def _plan(brief: Brief) -> Generator[Calls, Sequence[ToolResult], None]:
    meaning, found = brief.screen.meaning, brief.screen.found
    order_ids = (*found.order_ids, *found.other_order_ids)[:_MOST_LOOKUPS]
    lookups: Calls = [("lookup_order", {"order_id": order_id}) for order_id in order_ids]
    if not lookups and (meaning.wants_refund or meaning.asks_order_status or meaning.asks_refund_status):
        lookups.append(("lookup_order", {}))
    if not found.empty:
        lookups.append(("lookup_policy", {"question": mask_secrets(found.text)[:MAX_QUESTION_LENGTH]}))
    results = (yield lookups) if lookups else []

    orders = [order["evidence"] for result in results for order in result.content.get("orders", ())]
    clauses = [clause for result in results for clause in result.content.get("clauses", ())]
    evidence = list(
        dict.fromkeys([*orders, *(clause["evidence"] for clause in clauses if clause["answers"])])
    )
    if meaning.security:
        yield [
            ("request_approval", {"kind": "security", "reason": "The message may concern account security."})
        ]
    elif evidence:
        yield [("draft_reply", {"parts": evidence})]
    priority = "P0" if meaning.security else "P2"
    decision = {"intent": meaning.intent, "priority": priority, "requires_approval": meaning.security}
    yield [(CLOSE, {**decision, "evidence": evidence})]
