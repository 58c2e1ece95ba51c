"""The questions that went to a person because no article answered them, grouped by meaning."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from infra.knowledge import Gap, Unanswered
from infra.store.tables import approvals, decisions
from worker.text.encoder import ENCODER_LANGUAGE, Encoder
from worker.text.terms import terms_of

_MOST_RECORDS = 500
_ALIKE = 0.55


def unanswered(connection: Connection, since: datetime) -> list[Unanswered]:
    """Newest first."""
    first = (decisions.c.ticket_id == approvals.c.ticket_id) & (decisions.c.revision == 1)
    records = (
        select(*approvals.c["id", "ticket_id", "questions"], decisions.c.language)
        .join(decisions, first)
        .where(approvals.c.kind == "handover", decisions.c.decided_at >= since)
        .order_by(decisions.c.decided_at.desc(), approvals.c.id.desc())
    )
    return [
        Unanswered(question, row.language or ENCODER_LANGUAGE, row.ticket_id)
        for row in connection.execute(records.limit(_MOST_RECORDS))
        for question in row.questions
    ]


def gaps_of(questions: Sequence[Unanswered], encoder: Encoder | None, alike: float = _ALIKE) -> list[Gap]:
    """Biggest first. The question with the most others near it takes them, and so on with the rest."""
    likeness = _likeness(questions, encoder)
    near = likeness >= alike
    np.fill_diagonal(near, True)
    left = np.ones(len(questions), bool)
    neighbours = near.sum(axis=1)
    gaps = []
    while left.any():
        centre = int(np.where(left, neighbours, 0).argmax())
        members = np.flatnonzero(near[centre] & left)
        left[members] = False
        neighbours -= near[:, members].sum(axis=1)
        nearest_first = sorted(
            members.tolist(), key=lambda number: (number != centre, -likeness[centre, number])
        )
        gaps.append(Gap(tuple(questions[number] for number in nearest_first)))
    return gaps


def _likeness(questions: Sequence[Unanswered], encoder: Encoder | None) -> NDArray[np.float32]:
    """By meaning where the encoder reads the language, and otherwise by shared words."""
    likeness = np.zeros((len(questions), len(questions)), np.float32)
    for language in {question.language for question in questions}:
        numbers = [number for number, question in enumerate(questions) if question.language == language]
        texts = [" ".join(questions[number].text.lower().split()) for number in numbers]
        rows = (
            encoder.encode(texts) if encoder and language == ENCODER_LANGUAGE else _word_rows(texts, language)
        )
        likeness[np.ix_(numbers, numbers)] = rows @ rows.T
    return likeness


def _word_rows(texts: Sequence[str], language: str) -> NDArray[np.float32]:
    terms = [set(terms_of(text, language)) for text in texts]
    columns = {term: column for column, term in enumerate(set[str]().union(*terms))}
    rows = np.zeros((len(texts), len(columns)), np.float32)
    for row, held in zip(rows, terms, strict=True):
        row[[columns[term] for term in held]] = max(len(held), 1) ** -0.5
    return rows
