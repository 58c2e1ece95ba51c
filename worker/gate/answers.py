"""What an article or the sender's records answer, and what only staff can deal with."""

from collections.abc import Iterable

from infra.reasons import HoldReason
from worker.actions.holds import Hold
from worker.gate.findings import Cite, Findings, Say
from worker.gate.input import GateInput
from worker.gate.risks import check_conflicts
from worker.knowledge.passages import Passage
from worker.policy.model import Clause
from worker.replies.parts import Part, Template, sources_of
from worker.understanding.facts import Kind

QUESTIONS: tuple[Kind, ...] = ("how_to", "account", "bug", "other")

# These can be about another part of the message, and then the answered part still goes out.
_ABOUT_THE_REST: frozenset[HoldReason] = frozenset(
    {
        *("no_clause", "needs_person", "model_requested", "bug_report", "account_unclear"),
        *("refund_over_limit", "several_orders", "subscription_change", "no_refund_on_record"),
    }
)
_FOR_STAFF: dict[Kind, Hold] = {
    "not_helped": Hold("handover", "not_helped", "The customer says that our answer did not help."),
    "thanks": Hold("handover", "maybe_thanks", "This may only be a thank-you. If so, close it."),
}


def answer_questions(given: GateInput) -> Findings:
    """Gives the loop's answer. A question that it leaves open needs a person."""
    choices, asks = given.choices, given.facts.asks
    clauses = _clauses_in(choices.answer)
    for clause in clauses:
        if clause.needs_person:
            yield Hold("handover", "needs_person", f"{clause.ref} says that a person handles this.")
            yield Cite([clause])
    despite = _despite(given) if not any(clause.needs_person for clause in clauses) else frozenset()
    if choices.views:
        yield from _account_answer(given, despite)
    if choices.answer:
        yield Say("policy_answer", choices.answer, despite=despite | {"screen_unsure"})
    if (
        choices.clarifying
        and not (choices.answer or choices.views)
        and given.context.waiting_for != "question"
    ):
        yield Say("question_unclear", choices.clarifying, asks=True, waiting_for="question")
    elif not (choices.failure or given.facts.risks):
        yield from _left_open(given, [kind for kind in asks if kind in QUESTIONS])
    for one, other in ((one, other) for one in clauses for other in clauses):
        # Catches the stale FAQ page that gives its own number of days under another heading.
        if one.page != other.page and one.days and other.days and one.days.isdisjoint(other.days):
            yield Hold("handover", "conflicting_clauses", f"{one.ref} and {other.ref} disagree.")
            return


def pass_on_action(given: GateInput) -> Findings:
    yield Hold("handover", "needs_person", "The customer asks for something that only staff can do.")
    yield Cite([clause for clause in _clauses_in(given.choices.answer) if clause.needs_person])


def rule_on_remarks(given: GateInput) -> Findings:
    """A wish, a complaint about our answer, or what may be a thank-you."""
    asks = given.facts.asks
    yield from (hold for kind, hold in _FOR_STAFF.items() if kind in asks)
    if "feature" in asks:
        yield Say("feature_noted", [Template("feature_noted")], despite=_despite(given))


def _despite(given: GateInput) -> frozenset[HoldReason]:
    """With one ask, a hold is about that very ask, and the answer is only the reviewer's draft."""
    asks = given.facts.asks
    return _ABOUT_THE_REST if len(asks) > max(1, given.choices.unanswered) else frozenset()


def _account_answer(given: GateInput, despite: frozenset[HoldReason]) -> Findings:
    if given.stored.security_pending:
        note = "The customer asks about their account, and their address has a security record pending."
        yield Hold("handover", "security_pending", note)
    yield Say("account_answer", given.choices.views, despite=despite)


def _left_open(given: GateInput, questions: list[Kind]) -> Findings:
    choices = given.choices
    found = []
    if choices.account_doubt or ("account" in questions and not choices.views):
        note = choices.account_doubt or "The customer asks about their own account, and no record answers it."
        found.append(Hold("handover", "account_unclear", note))
    # Of several questions, we cannot tell whether it was the fault that an article answered.
    if "bug" in questions and (len(questions) > 1 or choices.unanswered or not choices.answer):
        found.append(Hold("handover", "bug_report", "The customer reports a fault."))
    yield from found
    general = [kind for kind in questions if kind in ("how_to", "other")]
    lacks_article = (general or not (questions or choices.views)) and not choices.answer
    if lacks_article or choices.unanswered > len(found) or ("other" in general and len(questions) > 1):
        yield Hold("handover", "no_clause", "No article surely answers all that the customer asks.")
        # Two clauses that disagree also leave the search unsure of either.
        yield from check_conflicts(given, _clauses_in(choices.nearest))


def _clauses_in(parts: Iterable[Part]) -> list[Clause]:
    sources = (source for part in parts for source in sources_of(part))
    return [source.clause for source in sources if isinstance(source, Passage) and source.clause]
