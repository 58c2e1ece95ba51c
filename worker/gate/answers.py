"""Questions that the help centre answers, and requests that only staff can meet."""

from collections.abc import Iterable

from worker.gate.findings import Cite, Findings, Hold, Say
from worker.gate.input import GateInput
from worker.gate.risks import check_conflicts
from worker.knowledge.passages import Passage
from worker.policy.model import Clause
from worker.replies.parts import Part, sources_of


def answer_questions(given: GateInput) -> Findings:
    """Gives the loop's answer. A question that it leaves open needs a person."""
    advice = given.advice
    clauses = _clauses_in(given.advice.answer)
    for clause in clauses:
        if clause.needs_person:
            yield Hold("handover", "needs_person", f"{clause.ref} says that a person handles this.")
            yield Cite([clause])
    if advice.answer:
        yield Say("policy_answer", advice.answer)
    if advice.clarifying and not advice.answer and given.context.waiting_for != "question":
        yield Say("question_unclear", advice.clarifying, asks=True, waiting_for="question")
    elif (advice.leaves_open or not advice.answer) and not (advice.failure or given.facts.risks):
        yield Hold("handover", "no_clause", "No article surely answers all that the customer asks.")
        # Two clauses that disagree also leave the search unsure of either.
        yield from check_conflicts(given, _clauses_in(advice.guesses))
    for one, other in ((one, other) for one in clauses for other in clauses):
        # Catches the stale FAQ page that gives its own number of days under another heading.
        if one.page != other.page and one.days and other.days and one.days.isdisjoint(other.days):
            yield Hold("handover", "conflicting_clauses", f"{one.ref} and {other.ref} disagree.")
            return


def pass_on_action(given: GateInput) -> Findings:
    yield Hold("handover", "needs_person", "The customer asks for something that only staff can do.")
    yield Cite([clause for clause in _clauses_in(given.advice.answer) if clause.needs_person])


def _clauses_in(parts: Iterable[Part]) -> list[Clause]:
    sources = (source for part in parts for source in sources_of(part))
    return [source.clause for source in sources if isinstance(source, Passage) and source.clause]
