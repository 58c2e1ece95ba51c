"""Reports of bad answers: the inbox and the command line file them, and the golden suite reads them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, insert, select

from infra.contracts import Outcome
from infra.contracts.fields import storable
from infra.errors import Invalid
from infra.store import Store
from infra.store.conversation import StoredDecision, lock_thread
from infra.store.outcomes import mark_changed
from infra.store.records import row_number
from infra.store.review_tables import reports
from infra.store.tables import decisions

ReportStatus = Literal["open", "fixed", "dismissed"]

CANNOT_TELL = "cannot tell"
LONGEST_ANSWER = 4000
_LAST_REVISION = 2**31 - 1
_QUESTIONS = {
    "known_then": "what was known then",
    "broken_condition": "which condition was broken",
    "shown_at": "where the transcript shows it",
}


class ReportInvalid(Invalid):
    """The message says what to put right."""


class Correction(BaseModel):
    """What should have happened, in terms that a rerun can check."""

    model_config = ConfigDict(frozen=True)

    should_say: list[str] = []
    never_say: list[str] = []
    right_outcome: Outcome | None = None

    @classmethod
    def of(cls, should_say: Iterable[str], never_say: Iterable[str], outcome: Outcome | None) -> "Correction":
        return cls(should_say=_phrases(should_say), never_say=_phrases(never_say), right_outcome=outcome)

    def check_against(self, decision: StoredDecision) -> None:
        """A correction that the bad answer already satisfies would make a case that proves nothing."""
        reply = plain_words(decision.reply)
        if any(len(phrase) > LONGEST_ANSWER for phrase in (*self.should_say, *self.never_say)):
            raise ReportInvalid(f"a phrase is longer than {LONGEST_ANSWER:,} characters")
        shows_mistake = (
            self.right_outcome not in (None, decision.outcome)
            or any(plain_words(phrase) in reply for phrase in self.never_say)
            or any(plain_words(phrase) not in reply for phrase in self.should_say)
        )
        if (self.should_say or self.never_say or self.right_outcome) and not shows_mistake:
            raise ReportInvalid(
                "the reply already does all that the correction asks; copy its wrong words exactly"
            )


class Report(Correction):
    id: int
    ticket_id: str
    revision: int
    thread_id: str
    reporter: str
    known_then: str
    broken_condition: str
    shown_at: str
    created_at: datetime
    status: ReportStatus = "open"
    marked_by: str | None = None
    """Who last set its status."""
    marked_at: datetime | None = None
    marked_because: str | None = None

    @property
    def report_id(self) -> str:
        return f"RPT-{self.id}"


def plain_words(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())


def load_decision(connection: Connection, ticket_id: str, revision: int | None) -> StoredDecision | None:
    """With no revision, the ticket's latest."""
    wanted = select(decisions).where(decisions.c.ticket_id == storable(ticket_id))
    if revision is not None:
        wanted = wanted.where(decisions.c.revision == max(0, min(revision, _LAST_REVISION)))
    row = connection.execute(wanted.order_by(decisions.c.revision.desc()).limit(1)).mappings().first()
    return StoredDecision(**row) if row else None


def file_report(
    store: Store, decision: StoredDecision, reporter: str, correction: Correction, **answers: str
) -> Report:
    """`answers` are known_then, broken_condition and shown_at. Filing the same report twice keeps one."""
    answers = {name: str(storable(answers[name])).replace("\r\n", "\n").strip() for name in _QUESTIONS}
    for name, question in _QUESTIONS.items():
        if not answers[name]:
            raise ReportInvalid(f'say {question}, or write "{CANNOT_TELL}"')
        if len(answers[name]) > LONGEST_ANSWER:
            raise ReportInvalid(f"say {question} in at most {LONGEST_ANSWER:,} characters")
    correction.check_against(decision)
    about = decision.model_dump(include={"ticket_id", "revision", "thread_id"})
    row = {**about, **answers, **correction.model_dump(), "reporter": reporter}
    with store.write() as connection:
        lock_thread(connection, decision.thread_id)
        for report in ticket_reports(connection, decision.ticket_id):
            if report.model_dump(include=set(row)) == row:
                return report
        row["created_at"] = store.now()
        mark_changed(connection, decision.thread_id)
        return Report(id=connection.execute(insert(reports).returning(reports.c.id), row).scalar_one(), **row)


def load_report(connection: Connection, report_id: str) -> Report | None:
    wanted = select(reports).where(reports.c.id == row_number(report_id, "RPT"))
    row = connection.execute(wanted).mappings().first()
    return Report(**row) if row else None


def ticket_reports(connection: Connection, ticket_id: str) -> list[Report]:
    wanted = select(reports).where(reports.c.ticket_id == ticket_id).order_by(reports.c.id)
    return [Report(**row) for row in connection.execute(wanted).mappings()]


def reports_since(connection: Connection, since: datetime) -> list[Report]:
    wanted = select(reports).where(reports.c.created_at >= since).order_by(reports.c.id)
    return [Report(**row) for row in connection.execute(wanted).mappings()]


def _phrases(given: Iterable[str]) -> list[str]:
    return [phrase for text in given if (phrase := " ".join(str(storable(text)).split()))]
