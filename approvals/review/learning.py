"""What reviewers teach the search: saving a reply as an answer, the admin's check, and undoing either."""

import re
from dataclasses import dataclass
from typing import Literal

from approvals.access import roles
from approvals.inputs import BadInput, NotFound, optional_text
from infra.errors import Refused
from infra.privacy.masking import mask_secrets
from infra.store import Store, lessons, saved_answers
from infra.store.article_tables import proposed_answers
from infra.store.conversation import load_ticket, thread_decisions
from infra.store.records import ApprovalRecord, load_record, row_number
from infra.store.state import upsert

_LONGEST_QUESTION = 2000
_GREETING = re.compile(r"\A[^\n]{0,40}[,，:：!！]\s*\n")
_SIGN_OFF = re.compile(r"\n\s*\n[^\n]{0,30}[,，](?:\n[^\n]{0,60}){0,4}\Z")
_PERSONAL = re.compile(r"[\w.+-]+@[\w.-]+\w|\b[A-Z]{2,5}-?\d{2,}\b|\+?\d[\d ()/-]{5,}\d|[$€£¥] ?\d[\d,.]*\d")


@dataclass(frozen=True)
class Learned:
    id: str
    kind: Literal["proposed answer", "saved answer", "example"]
    question: str
    answer: str
    """An answer's text, or the page of an example's article."""


def all_learned(store: Store) -> list[Learned]:
    with store.read() as connection:
        proposed, saved = saved_answers.proposed(connection), saved_answers.saved(connection)
        examples = lessons.examples(connection)
    return [
        *(Learned(each.learned_id, "proposed answer", each.question, each.text) for each in proposed),
        *(Learned(each.learned_id, "saved answer", each.question, each.text) for each in saved),
        *(Learned(each.learned_id, "example", each.question, each.sent_page or "") for each in examples),
    ]


def can_be_saved(record: ApprovalRecord) -> bool:
    """Only a reviewer's own answer to a question, and nothing said about money or an account."""
    own_words = (
        record.settlement is not None and record.settlement.origin == "reviewer" and record.settlement.text
    )
    return bool(own_words and record.kind == "handover" and record.questions and not record.granted)


def propose_answer(store: Store, approval_id: str, reviewer: str) -> None:
    """Put a settled record's reply before the admins. Doing so twice changes nothing."""
    with store.write() as connection:
        roles.require(connection, reviewer)
        record = load_record(connection, approval_id)
        if record is None:
            raise NotFound(f"there is no record {approval_id}")
        if not (record.settlement and can_be_saved(record)):
            raise Refused("only a reviewer's own reply to an unanswered question can be saved as an answer")
        first = next(
            d for d in thread_decisions(connection, record.thread_id) if d.ticket_id == record.ticket_id
        )
        # A reply gets our greeting and sign-off each time that it is sent.
        text = _SIGN_OFF.sub("", _GREETING.sub("", record.settlement.own_words.strip())).strip()
        proposal = upsert(connection, proposed_answers).values(
            ticket_id=record.ticket_id,
            thread_id=record.thread_id,
            question=record.questions[0],
            text=mask_secrets(text),
            language=first.language or "en",
            reviewer=reviewer,
            created_at=store.now(),
        )
        connection.execute(proposal.on_conflict_do_nothing())


def personal_details(store: Store, proposal: saved_answers.Proposed) -> list[str]:
    """What an admin should look at: addresses, numbers, amounts, and parts of the sender's address."""
    with store.read() as connection:
        ticket = load_ticket(connection, proposal.ticket_id)
    text = f"{proposal.question}\n{proposal.text}"
    names = set(re.findall(r"[^\W\d_]{3,}", ((ticket and ticket.customer_email) or "").rpartition(".")[0]))
    named = [word for word in re.findall(r"\w+", text) if word.lower() in names and word[0].isupper()]
    return list(dict.fromkeys([*named, *_PERSONAL.findall(text)]))


def accept_answer(store: Store, proposal_id: str, admin: str, question: str | None, text: str | None) -> None:
    """Put a proposal to use, in the wording that the admin checked. None keeps the proposal's own."""
    with store.write() as connection:
        roles.require(connection, admin, "administer")
        number = row_number(proposal_id, "PRP")
        proposal = next((each for each in saved_answers.proposed(connection) if each.id == number), None)
        if proposal is None:
            raise NotFound(f"no proposed answer {proposal_id} is waiting")
        question = optional_text("question", proposal.question if question is None else question)
        text = optional_text("answer", proposal.text if text is None else text)
        if not (question and text):
            raise BadInput("a saved answer needs both a question and a text")
        if len(question) > _LONGEST_QUESTION:
            raise BadInput(f"the question is longer than {_LONGEST_QUESTION:,} characters")
        if not saved_answers.accept(connection, proposal.id, question, text, admin, store.now()):
            raise NotFound(f"no proposed answer {proposal_id} is waiting")


def undo(store: Store, learned_id: str, reviewer: str) -> None:
    """Remove an example, a proposal or a saved answer. Any reviewer may."""
    removers = {"EXM": lessons.forget, "PRP": saved_answers.decline, "ANS": saved_answers.remove}
    with store.write() as connection:
        roles.require(connection, reviewer)
        for prefix, remove in removers.items():
            if (number := row_number(learned_id, prefix)) and remove(connection, number):
                return
    raise NotFound(f"there is no example or saved answer {learned_id}")
