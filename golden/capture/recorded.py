"""Reads a stored first decision back: what had been said before it, and what its model did."""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection

from golden.cases.earlier_formats import upgraded_situation
from golden.cases.procedures import CaseLookup, CaseLookups
from golden.cases.script import ScriptedModel, ScriptTurn
from infra.conversations.log import Message, before_ticket, thread_messages
from infra.store.conversation import StoredDecision, StoredTicket, thread_tickets
from worker.actions.stored_facts import StoredFacts
from worker.agent.models.base import Model
from worker.agent.models.builtin import BuiltinModel
from worker.agent.tool_schemas import CLOSE
from worker.billing.sender_orders import SenderOrders
from worker.billing.source import SomeOrders
from worker.policy.model import Policy
from worker.procedures.proposal import Proposal
from worker.triage.loading import LoadedTicket, history_of

_CALLS_PER_TURN = 12


@dataclass(frozen=True)
class Recorded:
    ticket: StoredTicket
    decision: StoredDecision
    situation: StoredFacts
    earlier: list[StoredTicket]
    log: list[Message]
    """What had been said in the thread by then."""

    @classmethod
    def load(cls, connection: Connection, decision: StoredDecision) -> "Recorded":
        thread = thread_tickets(connection, decision.thread_id)
        *earlier, ticket = thread[: [ticket.id for ticket in thread].index(decision.ticket_id) + 1]
        known = before_ticket(thread_messages(connection, decision.thread_id), ticket.id)
        log = [message for message in known if _is_older(message, decision)]
        return cls(ticket, decision, _situation(decision, log), earlier, log)

    @property
    def said_before(self) -> list[str]:
        return [text for message in self.log for text in (message.subject, message.text)]

    def as_loaded(self, policy: Policy) -> LoadedTicket:
        """The ticket as its worker had it, under any policy."""
        situation = self.situation
        context = situation.context.but(has_offer=bool(situation.offered))
        orders = SomeOrders(situation.orders) if situation.more_orders else situation.orders
        billing = SenderOrders.known(None if situation.orders_down else orders)
        return LoadedTicket(self.ticket, self.earlier, history_of(self.log), context, billing, policy)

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

    def proposals(self) -> list[Proposal]:
        steps = (e for e in self.decision.transcript if (e["type"], e["name"]) == ("step", "procedure"))
        return [Proposal.model_validate(step["data"]) for step in steps]

    def lookups(self) -> CaseLookups:
        """What was kept of each answer."""
        return CaseLookups({p.procedure: CaseLookup.of(p.lookup) for p in self.proposals() if p.lookup})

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
        ahead = sum(entry["type"] == "tool_call" and "ahead" in entry for entry in self.decision.transcript)
        calls[ahead:] = [call for call in calls[ahead:] if call not in calls[:ahead]]
        turns: list[Any] = [calls[n : n + _CALLS_PER_TURN] for n in range(0, len(calls), _CALLS_PER_TURN)]
        if close := self.step("model_close"):
            decision = {name: value for name, value in close.items() if name != "never_fetched"}
            return [*turns, {"tool": CLOSE, "arguments": decision}]
        return [*turns[:5], f"error {self.decision.failure_class}"]


def _is_older(message: Message, decision: StoredDecision) -> bool:
    if message.decision_id:
        return message.decision_id < decision.id
    return message.author == "customer" or message.written_at <= decision.decided_at


def _situation(decision: StoredDecision, log: list[Message]) -> StoredFacts:
    last_reply = next((message.text for message in reversed(log) if message.author != "customer"), "")
    return upgraded_situation(decision.situation or {"now": decision.decided_at}, last_reply)
