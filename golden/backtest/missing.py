"""The articles and procedures that would take the most tickets off the team."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten

from golden.backtest.report import Missing, Row
from infra.knowledge import Unanswered
from worker.knowledge.gaps import gaps_of
from worker.text.encoder import Encoder

_SHOWN = 10
# Grouping compares every pair.
_MOST_GROUPED = 3000
# Stricter than for bare questions, since one team's replies share much of their wording.
_ALIKE = 0.6
_QUESTION_LENGTH, _TITLE_LENGTH = 600, 140
# A person gets any other handover, whatever the help centre says.
_FOR_WANT_OF_AN_ANSWER = {"no_clause", "needs_person", "account_unclear", "bug_report", "model_requested"}
_ANSWERED_IN_PART = {"policy_answer", "account_answer", "feature_noted"}


def most_wanted(rows: Sequence[Row], titles: Mapping[str, str], encoder: Encoder | None) -> list[Missing]:
    """`rows` are oldest first."""
    curable = _FOR_WANT_OF_AN_ANSWER | _ANSWERED_IN_PART
    handed = [row for row in rows if row.result == "handed_over" and curable.issuperset(row.reasons)]
    linked, unlinked = defaultdict(list), []
    for row in handed:
        if row.team_pages and not _asks_us_to_act(row):
            linked[row.team_pages[0]].append(row.id)
        else:
            unlinked.append(row)
    found = [
        *_by_meaning(unlinked[-_MOST_GROUPED:], encoder),
        *(Missing(kind="existing_article", title=titles[page], rows=ids) for page, ids in linked.items()),
    ]
    return sorted(found, key=lambda each: -len(each.rows))[:_SHOWN]


def _by_meaning(rows: Sequence[Row], encoder: Encoder | None) -> Iterator[Missing]:
    by_id = {row.id: row for row in rows}
    # Customers put one matter in many ways, and the team answers it in one.
    matters = [
        Unanswered(f"{row.subject}\n{row.body[:_QUESTION_LENGTH]}\n{row.team_reply}", row.language, row.id)
        for row in rows
    ]
    for gap in gaps_of(matters, encoder, _ALIKE):
        members = [by_id[question.ticket_id] for question in gap.questions]
        is_action = 2 * sum(map(_asks_us_to_act, members)) > len(members)
        typical = " – ".join(filter(None, (members[0].subject, members[0].body)))
        yield Missing(
            kind="procedure" if is_action else "new_article",
            title=shorten(typical, _TITLE_LENGTH, placeholder="…").removeprefix("…")
            or typical[:_TITLE_LENGTH],
            rows=[row.id for row in members],
        )


def _asks_us_to_act(row: Row) -> bool:
    return row.category in ("action", "refund")
