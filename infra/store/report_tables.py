"""Reviewers' reports of bad answers."""

from sqlalchemy import JSON, Column, Integer, Table, Text

from infra.store.columns import Serial, UtcTime, metadata

reports = Table(
    "reports",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("ticket_id", Text, nullable=False, index=True),
    Column("revision", Integer, nullable=False),
    Column("thread_id", Text, nullable=False, index=True),
    Column("reporter", Text, nullable=False),
    Column("known_then", Text, nullable=False),
    Column("broken_condition", Text, nullable=False),
    Column("shown_at", Text, nullable=False),
    Column("should_say", JSON, nullable=False),
    Column("never_say", JSON, nullable=False),
    Column("right_outcome", Text),
    Column("created_at", UtcTime, nullable=False, index=True),
    Column("status", Text, nullable=False, server_default="open"),
    sqlite_autoincrement=True,
)
