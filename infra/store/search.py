"""Full-text search over decisions. Words are folded here, so that both databases find the same."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from sqlalchemy import (
    ColumnElement,
    Connection,
    and_,
    bindparam,
    cast,
    column,
    func,
    literal,
    literal_column,
    select,
    table,
    update,
)
from sqlalchemy.dialects.postgresql import TSQUERY

from infra.store import Store
from infra.store.review_tables import thread_notes
from infra.store.tables import approvals, decisions, refunds, tickets
from infra.store.upkeep_tables import FULL_TEXT_INDEX
from infra.store.upkeep_tables import search_entries as entries

# Chinese, Japanese and Thai put no spaces between words, so there each character is a part.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_PART = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_ACCENT = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart into a letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_NAME_PARTS, _LONGEST_NAME_PART = 8, 20
_LONGEST_TERM, _MOST_TERMS_ASKED = 64, 32
_MOST_BYTES = 600_000  # PostgreSQL refuses a document of 1 MB
_BATCH = 100
_RECENT = 1000
_FTS5 = table(FULL_TEXT_INDEX, column("rowid"), column(FULL_TEXT_INDEX))
_SOURCES = select(
    *decisions.c["id", "ticket_id", "thread_id", "reply", "evidence", "approval_ids", "reasons"],
    *decisions.c["refund", "author", "team", "tags"],
    *tickets.c["customer_email", "subject", "body", "metadata"],
    tickets.c.arrival["sender_name"].as_string().label("name"),
).outerjoin_from(decisions, tickets, tickets.c.id == decisions.c.ticket_id)
# What a thread holds beside its decisions finds each of them.
_BESIDE = (
    (approvals, ("id", "reviewer", "order_id")),
    (refunds, ("payment_reference", "billing_ids")),
    (thread_notes, ("author", "text")),
)


def terms_of(query: str) -> list[str]:
    """What a decision must hold to match. "ORD-103" is one term, which "ORD-1" and "103" alone are not."""
    terms = (term for parts in _words(query) for term in _pairs(parts) or parts)
    return list(dict.fromkeys(term[:_LONGEST_TERM] for term in terms))[:_MOST_TERMS_ASKED]


def number_key(number: str) -> str:
    """An invoice's number, whatever its case and punctuation."""
    return "".join(filter(str.isalnum, number.casefold()))


def holds(terms: Sequence[str]) -> ColumnElement[bool]:
    """A condition on search_entries, for a few rows that were found some other way."""
    return and_(*((" " + entries.c.words + " ").contains(f" {term} ") for term in terms))


def find(connection: Connection, terms: Sequence[str], before: int, limit: int) -> list[int]:
    """The ids of the newest decisions that hold every term."""
    if connection.dialect.name == "sqlite":
        match = _FTS5.c[FULL_TEXT_INDEX].match(" ".join(f'"{term}"' for term in terms))
        found = select(_FTS5.c.rowid).where(match, _FTS5.c.rowid < before)
        return list(connection.scalars(found.order_by(_FTS5.c.rowid.desc()).limit(limit)))
    # GIN has no order, so it would fetch every use of a common word. The newest rows settle those.
    number = entries.c.decision_id
    recent = select(number).where(number < before, number >= before - _RECENT, holds(terms))
    ids = list(connection.scalars(recent.order_by(number.desc()).limit(limit)))
    if len(ids) == limit:
        return ids
    document = func.array_to_tsvector(func.string_to_array(entries.c.words, literal_column("' '")))
    asked = cast(literal(" & ".join(f"'{term}'" for term in terms)), TSQUERY)
    # Materialized, or ORDER BY with LIMIT tempts the planner into walking the whole table.
    matches = select(number).where(document.op("@@")(asked)).cte().prefix_with("MATERIALIZED")
    older = select(matches).where(matches.c.decision_id < before - _RECENT)
    return [*ids, *connection.scalars(older.order_by(matches.c.decision_id.desc()).limit(limit - len(ids)))]


def catch_up(store: Store, batches: int = 3) -> bool:
    """Indexes waiting decisions, newest first. Returns whether none is left."""
    waiting = select(entries.c.decision_id).where(entries.c.words.is_(None))
    newest = waiting.order_by(entries.c.decision_id.desc()).limit(_BATCH).with_for_update(skip_locked=True)
    for left in range(batches, -1, -1):
        with store.read() as connection:
            if connection.scalar(waiting.limit(1)) is None:
                return True
        if left:
            with store.write() as connection:
                _index(connection, connection.scalars(newest).all())
    return False


def drop_removed_words(connection: Connection) -> None:
    """FTS5 only marks a removed row's words, until its segments are merged."""
    connection.exec_driver_sql(f"INSERT INTO {FULL_TEXT_INDEX} ({FULL_TEXT_INDEX}) VALUES ('optimize')")


def _index(connection: Connection, ids: Sequence[int]) -> None:
    rows = connection.execute(_SOURCES.where(decisions.c.id.in_(ids))).all()
    beside: dict[str, list[object]] = defaultdict(list)
    for source, names in _BESIDE:
        wanted = select(source.c.thread_id, *source.c[names])
        for thread_id, *values in connection.execute(
            wanted.where(source.c.thread_id.in_({row.thread_id for row in rows}))
        ):
            beside[thread_id] += [f"APR-{value}" if isinstance(value, int) else value for value in values]
    words = dict.fromkeys(ids, "")
    for row in rows:
        # The customer's own text comes last, since a huge document is cut.
        pieces = list(_pieces(f"{row.name or ''} {(row.customer_email or '').rpartition('.')[0]}"))
        words[row.id] = _document([row.name, pieces, beside[row.thread_id], list(row.evidence), *row[1:]])
    if words:
        fill = update(entries).where(entries.c.decision_id == bindparam("number"))
        connection.execute(fill, [{"number": number, "words": text} for number, text in words.items()])


def _document(sources: list[object]) -> str:
    terms = (term for text in _texts(sources) for parts in _words(text) for term in (*parts, *_pairs(parts)))
    joined = " ".join(dict.fromkeys(term[:_LONGEST_TERM] for term in terms))
    return joined.encode()[:_MOST_BYTES].decode(errors="ignore").strip()


def _pieces(name: str) -> Iterator[str]:
    """Each word's beginnings from three letters on, and its endings from four: "tob", "donald"."""
    for part in islice((part for parts in _words(name) for part in parts if part.isalpha()), _NAME_PARTS):
        for length in range(3, min(len(part), _LONGEST_NAME_PART)):
            yield from (part[:length], part[-max(length, 4) :])


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _words(text: str) -> Iterator[list[str]]:
    """The parts of each word, without case or accents."""
    folded = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()))
    return (_PART.findall(word) for word in dict.fromkeys(folded.translate(_PLAIN_LETTERS).split()))


def _pairs(parts: list[str]) -> list[str]:
    return [first + second for first, second in pairwise(parts)]
