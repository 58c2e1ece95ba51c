"""The second step: runs the loop, and sums up what it found and chose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from infra.contracts import ApprovalKind
from infra.privacy.masking import mask_secrets
from worker.account.views import View
from worker.agent.drafting import Draft
from worker.agent.lookups import Lookups
from worker.agent.loop import LoopRun, run_loop
from worker.agent.models.base import Brief, Model
from worker.agent.own_records import OwnRecords
from worker.agent.proposals import Proposals, with_their_asks
from worker.agent.tool_schemas import MAX_QUESTION_LENGTH
from worker.agent.tools import Toolbox
from worker.gate.input import ModelChoices
from worker.knowledge.library import Library
from worker.knowledge.passages import Passage
from worker.policy.model import Policy
from worker.replies.parts import Part, by_article
from worker.replies.verifier import Verifier
from worker.understanding.llm_reading import with_reading
from worker.understanding.message import Understanding

_SUMMARY_LENGTH = 400


@dataclass(frozen=True)
class Gathered:
    understanding: Understanding = field(default_factory=Understanding)
    """With an LLM's reading, if it gave one."""
    choices: ModelChoices = field(default_factory=ModelChoices)
    model: str | None = None
    run: LoopRun = field(default_factory=LoopRun)
    suggested: Sequence[str] = ()
    own_words: str | None = None
    cited: tuple[Passage, ...] = ()
    summary: str | None = None
    escalations: Mapping[ApprovalKind, str] = field(default_factory=dict)
    """The model's reason for each record that it asked for."""


def gather(
    model: Model, brief: Brief, records: OwnRecords, proposals: Proposals, library: Library, policy: Policy
) -> Gathered:
    """Whatever the model does or fails to do, this returns choices for the gate."""
    understanding = brief.understanding
    lookups = Lookups(library, policy, understanding.facts)
    verifier = Verifier(model.judge) if brief.prose and model.judge else None
    toolbox = Toolbox(brief, records, lookups, proposals, verifier)
    run = run_loop(model, brief, toolbox)
    if verifier:
        run.input_tokens += verifier.input_tokens
        run.output_tokens += verifier.output_tokens
        run.model_calls += verifier.calls
    decision, draft, escalations = toolbox.decision, toolbox.draft or Draft(), toolbox.escalations
    if decision:
        orders = records.orders if decision.refund else None
        understanding = with_reading(understanding, decision, decision.intent, orders or [])
    proposed = proposals.checked(understanding) if decision else ()
    understanding = with_their_asks(understanding, proposed, policy)
    if understanding.facts.refund:  # prose never stands beside a sum of money
        draft = replace(draft, answer=draft.quotation)
    if not lookups.has_searched:
        # The reviewer gets suggestions also when the model looked nothing up.
        for ask in understanding.questions:
            lookups.search(ask.quote[:MAX_QUESTION_LENGTH])
    return Gathered(
        understanding=understanding,
        choices=ModelChoices(
            intent=decision.intent if decision else None,
            priority=decision.priority if decision else "P2",
            escalations=tuple(escalations),
            wants_approval=bool(decision and decision.requires_approval and not proposed),
            proposals=proposed,
            suggested_procedure=proposals.suggested(understanding),
            answer=draft.answer,
            views=draft.views,
            account_doubt=draft.account_doubt,
            unanswered=draft.unanswered,
            guesses=_guesses(understanding, draft, lookups, records),
            nearest=tuple(by_article(tuple(lookups.nearest()))),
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


def _guesses(
    understanding: Understanding, draft: Draft, lookups: Lookups, records: OwnRecords
) -> tuple[Part, ...]:
    """What a reviewer's draft starts with. A draft on another subject is worse than none."""
    facts = understanding.facts
    views = draft.unsent_views
    if "account" in facts.asks and not (views or draft.views or facts.risks):
        views = records.shown([View(view="summary")]).parts
    passages = list(() if draft.answer else draft.passages)
    # An LLM has seen these, and what it did not cite it found wanting.
    if not understanding.reading.by_llm and {"how_to", "action", "other"} & set(facts.asks):
        chosen = {passage.page for passage in draft.passages}
        passages += {p.ref: p for p in lookups.likely() if p.page not in chosen}.values()
    return (*views, *by_article(tuple(passages)))
