"""Puts recurring matters and canned replies before the admins, as proposed answers."""

import json
import logging
import re
from collections.abc import Callable, Sequence
from importlib.resources import files

from pydantic import BaseModel

from infra.contracts.fields import storable
from infra.privacy.threads import in_batches
from infra.store import Store, past_answers, saved_answers
from infra.store.past_answers import IMPORTER, PastAnswer
from worker.agent.models.base import ModelError
from worker.history.matters import Matter, matters_in
from worker.history.studying import Student
from worker.knowledge.sources.source import Progress, no_progress
from worker.languages import phrases
from worker.text.encoder import Encoder
from worker.text.links import LINK
from worker.text.mail.reply_words import capitalised
from worker.text.terms import terms_of

log = logging.getLogger(__name__)

MOST_AT_ONCE = 50
_SHOWN_TO_THE_LLM = 6
_SOURCES_KEPT = 20
_LONGEST_OPENING = 6
_LONGEST_QUESTION, _LONGEST_ANSWER = 300, 6000
_FACT = re.compile(rf"{LINK.pattern}|[\w.+-]{{1,64}}@[\w.-]+\w|\d+")


class GeneralAnswer(BaseModel):
    """The matter, written for any customer."""

    is_general: bool
    question: str = ""
    answer: str = ""


Writer = Callable[[str, str, type[GeneralAnswer]], GeneralAnswer]
"""One LLM call, given instructions and a text. Raises ModelError."""


def open_matters(student: Student, answers: Sequence[PastAnswer], encoder: Encoder | None) -> list[Matter]:
    """Those that no article covers, and that have not been proposed before."""

    def is_open(matter: Matter) -> bool:
        typical = matter.answers[:_SOURCES_KEPT]
        is_new = not any(each.was_proposed for each in matter.answers)
        return is_new and 2 * sum(student.coverage(each).is_covered for each in typical) < len(typical)

    # With those that an article answered, so that a matter's few unmatched replies do not pass for a new one.
    return list(filter(is_open, matters_in(answers, encoder)))


def propose_matters(
    store: Store, matters: Sequence[Matter], writer: Writer | None, progress: Progress = no_progress
) -> int:
    """Returns how many became proposals."""
    count = 0
    with progress("Proposing", len(matters)) as advance:
        for matter in matters:
            typical = min(matter.fit_for_anyone, key=lambda each: len(matter.details(each.reply)))
            answer = GeneralAnswer(
                is_general=True, question=_typical_question(matter), answer=_standing_alone(typical, matter)
            )
            try:
                answer = (writer and _written(matter, writer)) or answer
            except ModelError as error:
                log.warning("The LLM failed (%s), so the most typical replies are proposed.", error)
                writer = None
            sources = dict.fromkeys(each.thread_id for each in (typical, *matter.answers))
            with store.write() as connection:
                for batch in in_batches(sources):
                    past_answers.mark_proposed(connection, batch)
                if answer.is_general and past_answers.load(connection, [typical.thread_id]):
                    count += saved_answers.propose(
                        connection,
                        typical.thread_id,
                        typical.thread_id,
                        saved_answers.Wording(answer.question, answer.answer, typical.language),
                        IMPORTER,
                        store.now(),
                        origin="history",
                        sources=list(sources)[:_SOURCES_KEPT],
                    )
            advance()
    return count


def _standing_alone(typical: PastAnswer, matter: Matter) -> str:
    """Without an opening such as "Yes," or "You're in luck.", which speaks to one customer's wording."""
    text = typical.reply
    if yes := phrases("history.opening_yes").match(text):
        text = text[yes.end() :]
    first, *rest = re.split(r"(?<=[.!]) +", text, maxsplit=1)
    others = [set(terms_of(each.reply, each.language)) for each in matter.answers[:_SOURCES_KEPT]]
    is_shared = any(
        2 * sum(term in each for each in others) > len(others) for term in terms_of(first, typical.language)
    )
    if (
        rest
        and not is_shared
        and len(first.split()) <= _LONGEST_OPENING
        and not first.lower().startswith("no")
    ):
        text = rest[0]
    return capitalised(text)


def _typical_question(matter: Matter) -> str:
    """Short, with nothing personal, and with the most words that the other customers used too."""
    typical = matter.answers[:_SOURCES_KEPT]
    asked = [set(re.findall(r"\w{4,}", each.question.lower())) for each in typical]
    told = set(re.findall(r"\w{4,}", typical[0].reply.lower()))

    def rank(number: int) -> tuple[int, bool, float]:
        text, words = typical[number].question, asked[number]
        shared = sum(len(words & others) for others in (*asked[:number], *asked[number + 1 :], told))
        return len(matter.details(text)), len(text) > _LONGEST_QUESTION, -shared / (len(words) + 1) ** 0.5

    first, *rest = typical[min(range(len(typical)), key=rank)].question.split("\n")
    joint = "" if not rest or first.endswith((".", "?", "!", ":")) else ":"
    return " ".join([capitalised(first) + joint, *rest])[:_LONGEST_QUESTION]


def _written(matter: Matter, writer: Writer) -> GeneralAnswer | None:
    """None if it holds a number, a link or an address that no reply has."""

    def impersonal(text: str) -> str:
        for detail in sorted(matter.details(text), key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(detail)}(?!\w)", "[…]", text)
        return text

    shown = [
        {
            "date": f"{each.answered_at:%Y-%m-%d}",
            "question": impersonal(each.question),
            "reply": impersonal(each.reply),
        }
        for each in matter.answers[:_SHOWN_TO_THE_LLM]
    ]
    instructions = files("worker.history").joinpath("writer.md").read_text("utf-8")
    written = writer(instructions, json.dumps(shown, ensure_ascii=False), GeneralAnswer)
    question, answer = written.question.strip(), written.answer.strip()
    told = {fact for each in shown for fact in _FACT.findall(each["reply"])}
    is_founded = (
        told.issuperset(_FACT.findall(re.sub(r"(?m)^\d\. ", "", answer))) and "[…]" not in question + answer
    )
    fits = 0 < len(question) <= _LONGEST_QUESTION and 0 < len(answer) <= _LONGEST_ANSWER
    if written.is_general and not (is_founded and fits):
        return None
    return GeneralAnswer(is_general=written.is_general, question=storable(question), answer=storable(answer))
