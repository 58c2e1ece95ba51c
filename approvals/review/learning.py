"""What reviewers teach the search: saving a reply as an answer, the admin's check, and undoing either."""

from dataclasses import dataclass, field, replace
from typing import Literal

from sqlalchemy import Connection, select

from approvals.access import roles
from approvals.inputs import NotFound
from approvals.reporting.audit import Via, log_answer
from approvals.review.answer_check import LooksPersonal, checked_wording, details_in
from infra.errors import Refused
from infra.privacy.masking import mask_secrets
from infra.review import ReviewRules
from infra.store import Store, article_stops, past_answers, review_examples, saved_answers
from infra.store.conversation import thread_decisions
from infra.store.records import ApprovalRecord, load_record, row_number
from infra.store.saved_answers import Proposed, Saved, Wording
from infra.store.tables import threads

_LOCK = "saved answers"


@dataclass(frozen=True)
class Learned:
    id: str
    kind: Literal["proposed answer", "saved answer", "example"]
    question: str
    answer: str
    """An answer's text, or the page of an example's article."""
    personal: list[str] = field(default_factory=list)
    """What looks personal in a proposal."""


@dataclass(frozen=True)
class Checked:
    """An admin's wording. None keeps what is there."""

    question: str | None = None
    text: str | None = None
    details_confirmed: bool = False


def all_learned(store: Store) -> list[Learned]:
    with store.read() as connection:
        proposed, saved = waiting(connection), saved_answers.saved(connection)
        examples = review_examples.examples(connection)
    return [
        *(Learned(p.learned_id, "proposed answer", p.question, p.text, details) for p, details in proposed),
        *(Learned(each.learned_id, "saved answer", each.question, each.text) for each in saved),
        *(Learned(each.learned_id, "example", each.question, each.sent_page or "") for each in examples),
    ]


def waiting(connection: Connection) -> list[tuple[Proposed, list[str]]]:
    """Each proposal, with what looks personal in it."""
    proposals = saved_answers.proposed(connection)
    return [(each, details_in(connection, each, each.question, each.text)) for each in proposals]


def can_be_saved(record: ApprovalRecord) -> bool:
    """Only a reviewer's own answer to a question, and nothing said about money or an account."""
    own_words = (
        record.settlement is not None and record.settlement.origin == "reviewer" and record.settlement.text
    )
    return bool(own_words and record.kind == "handover" and record.questions and not record.granted)


def propose_answer(store: Store, rules: ReviewRules, approval_id: str, reviewer: str) -> str:
    """Put a settled record's reply before the admins, unless it is there or in use. Returns what to say."""
    with store.write() as connection:
        roles.require(connection, reviewer)
        store.lock(connection, _LOCK)
        record = load_record(connection, approval_id)
        if record is None:
            raise NotFound(f"there is no record {approval_id}")
        if not (record.settlement and can_be_saved(record)):
            raise Refused("only a reviewer's own reply to an unanswered question can be saved as an answer")
        first = next(
            d for d in thread_decisions(connection, record.thread_id) if d.ticket_id == record.ticket_id
        )
        text = mask_secrets(rules.reply_body(record.settlement.own_words))
        if twin := saved_answers.twin_of(connection, text):
            return f"This is in use already, as {twin.learned_id}."
        wording = Wording(record.questions[0], text, first.language or "en")
        saved_answers.propose(connection, record.ticket_id, record.thread_id, wording, reviewer, store.now())
        return "Saved. It is used once an admin has checked it."


def accept_answer(store: Store, proposal_id: str, admin: str, checked: Checked, via: Via) -> str:
    """Put a proposal to use, and return the answer's id. Raises LooksPersonal."""
    with store.write() as connection:
        roles.require(connection, admin, "administer")
        store.lock(connection, _LOCK)
        number = row_number(proposal_id, "PRP")
        proposal = next((each for each in saved_answers.proposed(connection) if each.id == number), None)
        if proposal is None:
            raise NotFound(f"no proposed answer {proposal_id} is waiting")
        question, text, details = _passed(connection, proposal, checked)
        sources = past_answers.load(connection, proposal.sources)
        customer = select(threads.c.customer_email).where(threads.c.id == proposal.thread_id)
        answer = saved_answers.accept(
            connection,
            replace(proposal, question=question, text=text),
            admin,
            store.now(),
            # What many were told is nobody's own, unless something of theirs was left in it.
            customer_email=connection.scalar(customer) if details or not sources else None,
            known_at=max((each.answered_at for each in sources), default=None),
        )
        if answer is None:
            raise NotFound(f"no proposed answer {proposal_id} is waiting")
        past_answers.save(connection, [replace(each, page=answer.page) for each in sources])
        log_answer(connection, "accepted", answer.learned_id, admin, via, store.now(), len(details))
        return answer.learned_id


def edit_answer(store: Store, answer_id: str, admin: str, checked: Checked, via: Via) -> None:
    """Raises LooksPersonal."""
    with store.write() as connection:
        roles.require(connection, admin, "administer")
        store.lock(connection, _LOCK)
        answer = _saved(connection, answer_id)
        question, text, details = _passed(connection, answer, checked)
        if text != answer.text:
            article_stops.hold_replies(store, connection, [answer.page])
            saved_answers.change(connection, answer.id, edited_at=store.now())
        if (question, text) != (answer.question, answer.text):
            saved_answers.change(connection, answer.id, question=question, text=text, checked_by=admin)
            log_answer(connection, "edited", answer.learned_id, admin, via, store.now(), len(details))


def restore_answer(store: Store, answer_id: str, admin: str, via: Via) -> None:
    with store.write() as connection:
        roles.require(connection, admin, "administer")
        store.lock(connection, _LOCK)
        answer = _saved(connection, answer_id, removed=True)
        checked_wording(connection, answer, None, None)
        saved_answers.change(connection, answer.id, removed_at=None)
        log_answer(connection, "restored", answer.learned_id, admin, via, store.now())


def undo(store: Store, learned_id: str, reviewer: str, via: Via) -> None:
    """Remove an example, a proposal or a saved answer. Any reviewer may."""
    with store.write() as connection:
        roles.require(connection, reviewer)
        if row_number(learned_id, "ANS"):
            answer = _saved(connection, learned_id)
            article_stops.hold_replies(store, connection, [answer.page])
            saved_answers.change(connection, answer.id, removed_at=store.now())
            log_answer(connection, "removed", answer.learned_id, reviewer, via, store.now())
            return
        for prefix, remove in {"EXM": review_examples.forget, "PRP": saved_answers.decline}.items():
            if (number := row_number(learned_id, prefix)) and remove(connection, number):
                return
    raise NotFound(f"there is no example or saved answer {learned_id}")


def _passed(connection: Connection, origin: Proposed | Saved, checked: Checked) -> tuple[str, str, list[str]]:
    question, text = checked_wording(connection, origin, checked.question, checked.text)
    details = details_in(connection, origin, question, text)
    if details and not checked.details_confirmed:
        raise LooksPersonal(details)
    return question, text, details


def _saved(connection: Connection, answer_id: str, *, removed: bool = False) -> Saved:
    number = row_number(answer_id, "ANS")
    for answer in saved_answers.saved(connection, removed=removed):
        if answer.id == number:
            return answer
    raise NotFound(f"there is no {'removed' if removed else 'saved'} answer {answer_id}")
