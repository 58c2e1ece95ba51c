"""What one ticket's model is shown of the procedures, and what it proposes. Nothing here runs one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from infra.errors import Invalid
from worker.policy.model import Policy
from worker.procedures.likeness import likeliest, ranked
from worker.procedures.procedure import Procedure
from worker.procedures.proposal import Calls, Proposal
from worker.procedures.runners import Request
from worker.procedures.schemas import BadArguments, checked_arguments, is_free_text
from worker.text.encoder import Encoder
from worker.understanding.facts import Kind
from worker.understanding.llm_reading import is_quote
from worker.understanding.message import Understanding
from worker.understanding.reading import Ask

_SHOWN = 8
_MOST_PROPOSED = 3
_LONGEST_NAME = 64
_GUESSED: tuple[Kind, ...] = ("action", "account", "how_to", "feature", "other")


@dataclass
class Proposals:
    policy: Policy
    encoder: Encoder | None
    calls: Calls | None
    customer_email: str | None
    """None unless the sender is known to be the customer."""
    _shown: set[str] = field(default_factory=set)
    _proposed: dict[str, Mapping[str, object]] = field(default_factory=dict)

    def find(self, question: str) -> dict[str, Any]:
        """All of a few, and the nearest of many. Each is shown in full once."""
        found = list(self.policy.procedures.values())
        if len(found) > _SHOWN:
            found = ranked(question, found, self.encoder)[:_SHOWN]
        listed = [
            {"procedure": each.name, "shown_above": True} if each.name in self._shown else _compact(each)
            for each in found
        ]
        self._shown |= {procedure.name for procedure in found}
        return {"procedures": listed} if listed else {}

    def add(self, name: str, arguments: Mapping[str, object]) -> None:
        """A second proposal of one procedure corrects the first."""
        self._proposed[name[:_LONGEST_NAME]] = arguments

    def checked(self, understanding: Understanding) -> tuple[Proposal, ...]:
        """Each with its lookup, unless the ticket goes to a person anyway."""
        facts, proposed = understanding.facts, self._proposed
        may_look = len(proposed) <= _MOST_PROPOSED and not (
            facts.risks or facts.security_doubt or facts.refund
        )
        return tuple(self._check(name, understanding, may_look) for name in list(proposed)[:_MOST_PROPOSED])

    def suggested(self, understanding: Understanding) -> str | None:
        """For a reviewer. An LLM has seen the procedures, and what it did not propose it found wanting."""
        if self._proposed or understanding.reading.by_llm:
            return None
        actions = [procedure for procedure in self.policy.procedures.values() if procedure.offer]
        found = likeliest(
            understanding.own_words, actions, self.encoder, "action" in understanding.facts.asks
        )
        return found.name if found else None

    def _check(self, name: str, understanding: Understanding, may_look: bool) -> Proposal:
        try:
            procedure = self.policy.procedure(name)
            arguments = checked_arguments(procedure.arguments, self._proposed[name])
            for key, value in arguments.items():
                if is_free_text(procedure.arguments[key]) and not is_quote(str(value), understanding):
                    raise BadArguments(f"{key} is not a quote from the message")
        except Invalid as error:
            return Proposal(procedure=name, refusal=f"It does not fit: {error}.")
        if not (may_look and self.calls and self.customer_email):
            return Proposal(procedure=name, arguments=arguments)
        lookup = self.calls.look_up(procedure, Request(name, self.customer_email, arguments))
        return Proposal(procedure=name, arguments=arguments, lookup=lookup)


def with_their_asks(
    understanding: Understanding, proposals: Sequence[Proposal], policy: Policy
) -> Understanding:
    """A proposal is an ask, also where the close lists none and the built-in reading stands in."""
    reading = understanding.reading
    if not proposals:
        return understanding
    asks = [ask for ask in reading.asks if reading.by_llm or ask.kind not in _GUESSED]
    wanted: list[Kind] = ["account" if policy.only_reads(each.procedure) else "action" for each in proposals]
    for kind in dict.fromkeys(wanted):
        asks += [Ask(kind, "")] * (wanted.count(kind) - sum(ask.kind == kind for ask in asks))
    return replace(understanding, reading=replace(reading, asks=tuple(asks)))


def _compact(procedure: Procedure) -> dict[str, Any]:
    wording = procedure.answer or procedure.offer
    says = {"answers" if procedure.answer else "offers": wording.in_language("en")} if wording else {}
    arguments = {"arguments": procedure.arguments} if procedure.arguments else {}
    return {"procedure": procedure.name, "when": procedure.when, **arguments, **says}
