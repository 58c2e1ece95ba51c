"""The fourth step: words a ruling for the customer, and a draft for whoever takes the ticket over."""

from collections.abc import Sequence
from dataclasses import dataclass

from infra.contracts import ReplyOrigin
from infra.conversations import parts as kept
from worker.agent.gathering import Gathered
from worker.gate.input import GateInput
from worker.gate.ruling import Ruling
from worker.replies.parts import Part, Prose, Template
from worker.replies.renderer import ReplyRenderer


@dataclass(frozen=True)
class Reply:
    parts: Sequence[kept.Part]
    origin: ReplyOrigin
    language: str
    draft: Sequence[kept.Part]
    suggested: Sequence[str]

    @property
    def text(self) -> str:
        return kept.text_of(self.parts)


def compose(given: GateInput, ruling: Ruling, gathered: Gathered) -> Reply:
    language = ruling.context.language or "en"
    renderer = ReplyRenderer(given.policy, language, gathered.understanding.first_name, given.stored.orders)
    parts = [*ruling.parts, *_when_we_are_back(given, ruling)]
    answered = "policy_answer" in ruling.reasons and "no_clause" not in ruling.reasons
    return Reply(
        parts=renderer.letter(parts) if parts else [],
        origin="model" if any(isinstance(part, Prose) for part in parts) else "policy",
        language=given.facts.language,
        draft=_draft(renderer, given, ruling, gathered) if ruling.holds else [],
        suggested=[] if answered or not (ruling.holds or given.choices.clarifying) else gathered.suggested,
    )


def _when_we_are_back(given: GateInput, ruling: Ruling) -> list[Part]:
    hours, now = given.policy.routing.business_hours, given.stored.now
    waits = ruling.outcome in ("await_approval", "hand_over") and ruling.priority != "P0"
    if not (hours and waits and (opens := hours.next_open(now)) > now):
        return []
    return [Template("holding_closed", {"date": opens.date(), "time": f"{opens:%H:%M %Z}"}, runs_on=True)]


def _draft(renderer: ReplyRenderer, given: GateInput, ruling: Ruling, gathered: Gathered) -> list[kept.Part]:
    if gathered.own_words and not any(isinstance(part, Prose) for part in ruling.parts):
        statuses = [part for part in ruling.unsaid if isinstance(part, Template)]
        return renderer.letter([*statuses, Prose(gathered.own_words, gathered.cited)])
    parts = [*ruling.unsaid, *given.choices.guesses]
    return renderer.letter(parts) if parts else []
