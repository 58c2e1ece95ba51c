"""Tables that serve the others: the words for search, what erasure has yet to do, and token counts."""

from sqlalchemy import JSON, BigInteger, Column, Index, Integer, Table, Text, text

from infra.store.columns import Serial, UtcTime, metadata

FULL_TEXT_INDEX = "search_index"
"""Made by the migration: an FTS5 table on SQLite, and a GIN index on PostgreSQL."""

# Triggers add a row for each decision, and clear its words when what they came from changes.
search_entries = Table(
    "search_entries",
    metadata,
    Column("decision_id", Serial, primary_key=True, autoincrement=False),
    Column("thread_id", Text, nullable=False, index=True),
    Column("words", Text),
    Index("entries_to_index", "decision_id", sqlite_where=text("words IS NULL")),
)

# A row commits with the removal of its event, and lives until the Redis Stream has lost its copy too.
stream_erasures = Table(
    "stream_erasures",
    metadata,
    Column("event_id", Text, primary_key=True),
    Column("replacement", Text),  # the anonymous form of an event that billing may still need
)

# Keyed digests; see infra.privacy.erased_addresses.
erased_addresses = Table("erased_addresses", metadata, Column("digest", Text, primary_key=True))

# A row names a job, never a customer, so erasure leaves the budget spent.
model_usage = Table(
    "model_usage",
    metadata,
    Column("day", Text, primary_key=True),  # YYYY-MM-DD, in UTC
    Column("job_id", BigInteger, primary_key=True, index=True),
    Column("attempt", Integer, primary_key=True),
    Column("calls", Integer, nullable=False),
    Column("input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
)

setup_runs = Table(
    "setup_runs",
    metadata,
    Column("task", Text, primary_key=True),
    Column("token", Text, nullable=False),  # only the run that holds it may write
    Column("state", Text, nullable=False),
    Column("actor", Text, nullable=False),
    Column("started_at", UtcTime, nullable=False),
    Column("seen_at", UtcTime, nullable=False),
    Column("stage", Text, nullable=False),
    Column("done", Integer, nullable=False),
    Column("total", Integer),
    Column("lines", JSON, nullable=False),
    Column("notes", JSON, nullable=False),
    Column("stamp", Text),  # of the settings that a check tried
    Column("report", Text),  # it outlives later runs that make none
    Column("report_at", UtcTime),
)
