"""The words by which a decision is found."""

from sqlalchemy import Column, Index, Table, Text, text

from infra.store.columns import Serial, metadata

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
