"""Joins the readers of the team's past to what learns from it."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass

from infra.privacy.masking import mask_secrets
from infra.store import Store, saved_answers
from infra.store.past_answers import IMPORTER
from producers.history.canned import Canned
from producers.intake.accepting import digest, first_sight
from support_copilot.runtime import Runtime
from worker.history.proposing import MOST_AT_ONCE, open_matters, propose_matters
from worker.history.studying import Student
from worker.knowledge.sources.source import Progress, no_progress
from worker.text.language import language_of
from worker.text.mail.reply_words import reply_body


@dataclass(frozen=True)
class Learnt:
    studied: int
    matched: int
    """Of those: the ones that an article or a saved answer answered."""
    proposed: int
    matters_left: int

    @property
    def matched_line(self) -> str:
        return f"Of the latest {self.studied:,} with a reply, {self.matched:,} were answered from an article."


def learn_from_past(runtime: Runtime, progress: Progress = no_progress) -> Learnt:
    student = Student(runtime.store, runtime.library)
    answers = student.study(progress)
    matters = open_matters(student, answers, runtime.library.encoder)
    with ExitStack() as stack:
        writer = None
        if matters and runtime.settings.model != "builtin":
            from worker.agent.models.provider import Provider  # slow to import

            writer = stack.enter_context(closing(Provider(runtime.settings))).ask
        proposed = propose_matters(runtime.store, matters[:MOST_AT_ONCE], writer, progress)
    return Learnt(
        len(answers), sum(bool(each.page) for each in answers), proposed, len(matters[MOST_AT_ONCE:])
    )


def propose_canned(store: Store, replies: Iterable[Canned]) -> int:
    """Returns how many are new. One that was accepted or discarded does not come back unless it changes."""
    count = 0
    for reply in replies:
        text = mask_secrets(reply_body(reply.text))
        wording = saved_answers.Wording(reply.title, text, language_of(f"{reply.title}\n{text}"))
        key = digest("canned reply", reply.title, text)
        with store.write() as connection:
            if text and first_sight(connection, key):
                name = f"CANNED-{key[:16]}"
                count += saved_answers.propose(
                    connection, name, name, wording, IMPORTER, store.now(), origin="canned"
                )
    return count
