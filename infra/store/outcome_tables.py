"""How each conversation ended, and what its customer thought of an answer."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from infra.store.columns import UtcTime, metadata

# infra.outcomes.judging.Outcome explains the columns. They are empty until the thread has been counted.
outcomes = Table(
    "outcomes",
    metadata,
    Column("thread_id", Text, primary_key=True),
    Column("due_at", UtcTime, index=True),  # when to count it again
    Column("day", Text, index=True),
    Column("started_at", UtcTime),
    Column("ticket_id", Text),
    *(Column(name, Text) for name in ("result", "category", "article", "procedure", "team")),
    *(Column(name, BigInteger) for name in ("first_reply_seconds", "resolution_seconds")),
    Column("reopenings", Integer),
    *(Column(name, Boolean) for name in ("reopened", "helped", "reported", "failed", "missed")),
    *(Column(name, Text) for name in ("draft", "pair", "feature_ticket_id")),
    Index(None, "result", "day"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("decision_id", BigInteger, primary_key=True, autoincrement=False),
    Column("thread_id", Text, nullable=False, index=True),
    Column("helped", Boolean, nullable=False),
    Column("comment", Text, nullable=False),
    Column("rated_at", UtcTime, nullable=False),
)
