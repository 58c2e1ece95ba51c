"""Reads the latest past tickets, and makes each question an example for the article that answered it."""

from dataclasses import replace

from infra.conversations import past
from infra.conversations.past import PastTicket
from infra.privacy.masking import mask_secrets
from infra.privacy.threads import in_batches
from infra.store import Store, articles, past_answers
from infra.store.past_answers import PastAnswer
from infra.store.state import get_state, set_state
from worker.history.coverage import Coverage, Coverages
from worker.knowledge.entries import Query
from worker.knowledge.library import Library
from worker.knowledge.sources.source import Progress, no_progress
from worker.knowledge.vectors import packed, unpacked
from worker.text.chunks import sentences_of
from worker.text.encoder import ENCODER_LANGUAGE
from worker.text.language import language_of
from worker.text.links import LINK
from worker.text.mail.own_words import separate
from worker.text.mail.reply_words import reply_body

MOST_STUDIED = 3000
"""It bounds the time that learning takes, and what a search has to compare. Older replies go stale anyway."""

_LONGEST_MESSAGE, _LONGEST_QUESTION, _LONGEST_REPLY = 20_000, 2000, 6000
_REPLIES_READ = 5
_MATCHED_WITH = "past tickets were matched with"


class Student:
    def __init__(self, store: Store, library: Library) -> None:
        library.refresh()
        self._store, self._library, self._encoder = store, library, library.encoder
        self._coverages: dict[str, Coverages | None] = {}

    def study(self, progress: Progress = no_progress) -> list[PastAnswer]:
        """Returns all that are studied, latest first. Does only what is left, so it is safe to interrupt."""
        with self._store.read() as connection:
            latest = past.answered(connection, MOST_STUDIED)
            before = {each.thread_id: each for each in past_answers.load(connection)}
            means = [articles.version(connection), self._encoder and self._encoder.fingerprint]
            is_current = get_state(connection, _MATCHED_WITH) == means
        waiting = [each for each in latest if not (is_current and each in before)]
        with progress("Learning", len(waiting)) as advance:
            for batch in in_batches(waiting):
                with self._store.read() as connection:
                    tickets = list(past.load(connection, batch))
                changed = []
                for ticket in tickets:
                    known = before.get(ticket.thread_id)
                    if (answer := self._matched(known or _own_words(ticket))) != known:
                        changed.append(answer)
                    advance()
                with self._store.write() as connection:
                    past_answers.save(connection, changed)
        with self._store.write() as connection:
            for batch in in_batches(before.keys() - set(latest)):
                past_answers.remove(connection, batch)
            set_state(connection, _MATCHED_WITH, means)
            return past_answers.load(connection)

    def coverage(self, answer: PastAnswer) -> Coverage:
        if answer.language not in self._coverages:
            index = self._library.index_of(answer.language)
            self._coverages[answer.language] = Coverages(index) if index else None
        if (coverages := self._coverages[answer.language]) is None:
            return Coverage()
        query = Query.of(_one_line(answer.reply), answer.language, None)
        return coverages.of(answer.reply, replace(query, vector=unpacked(answer.reply_vector, self._encoder)))

    def _matched(self, answer: PastAnswer) -> PastAnswer:
        encoder = self._encoder
        if encoder and answer.language == ENCODER_LANGUAGE and unpacked(answer.reply_vector, encoder) is None:
            rows = encoder.encode([_one_line(answer.question).lower(), _one_line(answer.reply).lower()])
            answer = replace(
                answer, question_vector=packed(rows[0], encoder), reply_vector=packed(rows[1], encoder)
            )
        return replace(answer, page=self.coverage(answer).page if answer.question else None)


def _own_words(ticket: PastTicket) -> PastAnswer:
    opening = ticket.said[0].text[:_LONGEST_MESSAGE]
    asked = separate(ticket.subject, opening, opens_thread=True).own_words
    question = "\n".join(sentences_of(reply_body(asked)))[:_LONGEST_QUESTION]
    replies = (
        reply_body(separate("", each.text[:_LONGEST_MESSAGE], [opening], opens_thread=True).body)
        for each in ticket.replies[:_REPLIES_READ]
    )
    # The others acknowledge the ticket, ask for details or say goodbye.
    reply = max(replies, key=len)[:_LONGEST_REPLY]
    return PastAnswer(
        ticket.thread_id,
        ticket.ticket_id,
        ticket.customer_email,
        ticket.replies[-1].at,
        mask_secrets(question),
        mask_secrets(reply),
        language_of(f"{question}\n{reply}"),
    )


def _one_line(text: str) -> str:
    return " ".join(LINK.sub("", text).split())
