"""Reads a stored first decision back: what had been said before it, and what its model did."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from infra.store.conversation import StoredDecision, StoredTicket, thread_decisions, thread_tickets
from worker.gate.case import Advice, Situation
from worker.policy.model import Policy
from worker.understanding.findings import Screen
from worker.understanding.reader import Reader


@dataclass(frozen=True)
class Recorded:
    ticket: StoredTicket
    decision: StoredDecision
    situation: Situation
    earlier: list[tuple[StoredTicket, list[str]]]
    """The thread's earlier tickets, each with the replies that it had by then."""

    @classmethod
    def load(cls, connection: Connection, decision: StoredDecision) -> "Recorded":
        thread = thread_tickets(connection, decision.thread_id)
        *before, ticket = thread[: [ticket.id for ticket in thread].index(decision.ticket_id) + 1]
        decided = thread_decisions(connection, decision.thread_id) if before else []
        replies = [d for d in decided if d.id < decision.id and d.reply]
        earlier = [(t, [d.reply for d in replies if d.ticket_id == t.id]) for t in before]
        situation = Situation.model_validate(decision.situation or {"now": decision.decided_at})
        return cls(ticket, decision, situation, earlier)

    @property
    def said_before(self) -> list[str]:
        return [text for ticket, replies in self.earlier for text in (ticket.subject, ticket.body, *replies)]

    def screen(self, reader: Reader, policy: Policy) -> Screen:
        return reader.screen(
            self.ticket.subject, self.ticket.body, self.said_before, self.situation.orders, policy
        )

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

    def advice(self) -> Advice:
        """Without its choice and order of clauses, which only holds for the policy that it saw."""
        advice = Advice(failure=(self.step("model_failure") or {}).get("failure_class"))
        for name, arguments, succeeded in self.calls():
            if name == "request_approval" and succeeded:
                advice.escalations.setdefault(arguments["kind"], "")
        if close := self.step("model_close"):
            advice.intent, advice.priority = close["intent"], close["priority"]
            advice.wants_approval = close["requires_approval"] and not advice.escalations
        return advice
