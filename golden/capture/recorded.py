"""Reads a stored first decision back: what had been said before it, and what its model did."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import Connection

from golden.cases.script import ScriptedModel, ScriptTurn
from infra.store.conversation import StoredDecision, StoredTicket, thread_decisions, thread_tickets
from worker.agent.models.base import Model
from worker.agent.models.builtin import BuiltinModel
from worker.agent.tool_schemas import CLOSE
from worker.gate.input import StoredFacts
from worker.loading import LoadedTicket
from worker.policy.model import Policy

_CALLS_PER_TURN = 12


@dataclass(frozen=True)
class Recorded:
    ticket: StoredTicket
    decision: StoredDecision
    situation: StoredFacts
    earlier: list[tuple[StoredTicket, list[str]]]
    """The thread's earlier tickets, each with the replies that it had by then."""

    @classmethod
    def load(cls, connection: Connection, decision: StoredDecision) -> "Recorded":
        thread = thread_tickets(connection, decision.thread_id)
        *before, ticket = thread[: [ticket.id for ticket in thread].index(decision.ticket_id) + 1]
        decided = thread_decisions(connection, decision.thread_id) if before else []
        replies = [d for d in decided if d.id < decision.id and d.reply]
        earlier = [(t, [d.reply for d in replies if d.ticket_id == t.id]) for t in before]
        situation = StoredFacts.model_validate(decision.situation or {"now": decision.decided_at})
        return cls(ticket, decision, situation, earlier)

    @property
    def said_before(self) -> list[str]:
        return [text for ticket, replies in self.earlier for text in (ticket.subject, ticket.body, *replies)]

    def as_loaded(self, policy: Policy) -> LoadedTicket:
        """The ticket as its worker had it, under any policy."""
        history: list[tuple[Literal["customer", "support"], str]] = []
        for ticket, replies in self.earlier:
            history.append(("customer", ticket.body))
            history += [("support", reply) for reply in replies]
        earlier = [ticket for ticket, _ in self.earlier]
        orders = None if self.situation.orders_down else self.situation.orders
        return LoadedTicket(self.ticket, earlier, history, self.context, orders, policy)

    @property
    def context(self) -> dict[str, Any]:
        """The thread's context as it was stored then."""
        return dict((self.decision.situation or {}).get("context", {}))

    def calls(self) -> list[tuple[str, dict[str, Any], bool]]:
        """Each tool call's name and arguments, and whether it succeeded."""
        calls, results = (
            [entry for entry in self.decision.transcript if entry["type"] == kind]
            for kind in ("tool_call", "tool_result")
        )
        return [(c["name"], c["data"], "error" not in r["data"]) for c, r in zip(calls, results, strict=True)]

    def step(self, name: str) -> dict[str, Any] | None:
        return next(
            (e["data"] for e in self.decision.transcript if (e["type"], e["name"]) == ("step", name)), None
        )

    def model(self) -> Model:
        """Plays the ticket's model again, without calling an LLM."""
        if self.decision.model == "builtin" or not self.decision.model_calls:
            return BuiltinModel()
        script = ScriptedModel()
        script.load(TypeAdapter(tuple[ScriptTurn, ...]).validate_python(self.script()))
        return script

    def script(self) -> list[Any]:
        """The model's calls, as a case would write them."""
        calls = [{"tool": name, "arguments": given.get("unparsed", given)} for name, given, _ in self.calls()]
        turns: list[Any] = [calls[n : n + _CALLS_PER_TURN] for n in range(0, len(calls), _CALLS_PER_TURN)]
        if close := self.step("model_close"):
            decision = {name: value for name, value in close.items() if name != "never_fetched"}
            return [*turns, {"tool": CLOSE, "arguments": decision}]
        return [*turns[:5], f"error {self.decision.failure_class}"]
