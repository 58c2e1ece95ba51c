"""The second step: runs the loop, and sums up what it found and chose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from infra.contracts import ApprovalKind, Order
from infra.privacy.masking import mask_secrets
from worker.agent.drafting import Draft
from worker.agent.lookups import Lookups
from worker.agent.loop import LoopRun, run_loop
from worker.agent.models.base import Brief, Model
from worker.agent.tool_schemas import MAX_QUESTION_LENGTH
from worker.agent.tools import Toolbox
from worker.gate.input import Advice
from worker.knowledge.library import Library
from worker.knowledge.passages import Passage
from worker.policy.model import Policy
from worker.replies.parts import by_article
from worker.replies.verifier import Verifier
from worker.understanding.model import Understanding
from worker.understanding.model_reading import with_reading

_SUMMARY_LENGTH = 400


@dataclass(frozen=True)
class Gathered:
    understanding: Understanding = field(default_factory=Understanding)
    """With the model's reading added."""
    advice: Advice = field(default_factory=Advice)
    model: str | None = None
    run: LoopRun = field(default_factory=LoopRun)
    suggested: Sequence[str] = ()
    own_words: str | None = None
    cited: tuple[Passage, ...] = ()
    summary: str | None = None
    escalations: Mapping[ApprovalKind, str] = field(default_factory=dict)
    """The model's reason for each record that it asked for."""


def gather(
    model: Model, brief: Brief, orders: Sequence[Order] | None, library: Library, policy: Policy
) -> Gathered:
    """Whatever the model does or fails to do, this returns advice for the gate."""
    understanding = brief.understanding
    lookups = Lookups(library, policy, understanding.facts)
    verifier = Verifier(model.judge) if brief.prose and model.judge else None
    toolbox = Toolbox(understanding, orders, lookups, verifier)
    run = run_loop(model, brief, toolbox)
    if verifier:
        run.input_tokens += verifier.input_tokens
        run.output_tokens += verifier.output_tokens
        run.model_calls += verifier.calls
    decision, draft, escalations = toolbox.decision, toolbox.draft or Draft(), toolbox.escalations
    if decision:
        understanding = with_reading(understanding, decision, orders or [])
    if not lookups.best_guesses():
        # The reviewer gets suggestions also when the model looked nothing up.
        for question in understanding.questions:
            lookups.search(question[:MAX_QUESTION_LENGTH])
    chosen = {passage.page for passage in draft.passages}
    guesses = {passage.ref: passage for passage in lookups.best_guesses() if passage.page not in chosen}
    return Gathered(
        understanding=understanding,
        advice=Advice(
            intent=decision.intent if decision else None,
            priority=decision.priority if decision else "P2",
            escalations=tuple(escalations),
            wants_approval=bool(decision and decision.requires_approval),
            answer=draft.answer,
            leaves_open=draft.leaves_open,
            guesses=tuple(by_article((*(() if draft.answer else draft.passages), *guesses.values()))),
            clarifying=draft.clarifying,
            failure=run.error.failure_class if run.error else None,
        ),
        model=model.name,
        run=run,
        suggested=lookups.suggestions(list(draft.passages)),
        own_words=draft.own_words,
        cited=draft.passages,
        summary=(decision and mask_secrets(decision.summary.strip())[:_SUMMARY_LENGTH]) or None,
        escalations=escalations,
    )
