"""What reviewers keep beside a thread: private notes, and who is looking at it."""

from sqlalchemy import Column, Table, Text

from infra.store.columns import Serial, UtcTime, metadata

thread_notes = Table(
    "thread_notes",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("author", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    sqlite_autoincrement=True,
)

# One row a reviewer, so opening the next record lets go of the last.
thread_visits = Table(
    "thread_visits",
    metadata,
    Column("reviewer", Text, primary_key=True),
    Column("thread_id", Text, nullable=False),
    Column("seen_at", UtcTime, nullable=False),
)
