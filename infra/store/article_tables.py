"""The help centre's articles, and what reviewers have added to them."""

from sqlalchemy import JSON, Boolean, Column, Float, Integer, Table, Text

from infra.store.columns import Serial, UtcTime, metadata


def _pages(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("page", Text, primary_key=True),
        Column("source", Text, nullable=False, index=True),
        Column("name", Text, nullable=False),  # within its source; the page differs if another source had it
        Column("title", Text, nullable=False),
        Column("url", Text),
        Column("language", Text, nullable=False),
        Column("sections", JSON, nullable=False),
        Column("digest", Text, nullable=False),
        Column("vectors", JSON(none_as_null=True)),
        Column("imported_at", UtcTime, nullable=False),
    )


articles = _pages("articles")
# A table of their own, so that no query for articles can find one.
staff_notes = _pages("staff_notes")

# Apart from the article, so that it outlasts any import.
article_stops = Table(
    "article_stops",
    metadata,
    Column("page", Text, primary_key=True),
    Column("state", Text, nullable=False),
    Column("actor", Text, nullable=False),
    Column("reason", Text),
    Column("since", UtcTime, nullable=False),
)

# What a reviewer did with the articles that we drafted or suggested for one ticket.
lessons = Table(
    "lessons",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("ticket_id", Text, nullable=False, unique=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("question", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("sent_page", Text),
    Column("is_example", Boolean, nullable=False),
    # Both are filled in by the search, before it has learned from this row.
    Column("confidence", Float),
    Column("was_right", Boolean),
    Column("reviewer", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("vector", Text),  # of a past ticket's question
    sqlite_autoincrement=True,
)

# Unchecked, so it leaves with its thread.
proposed_answers = Table(
    "proposed_answers",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("ticket_id", Text, nullable=False, unique=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("question", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("reviewer", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("origin", Text, nullable=False, server_default="reviewer"),
    Column("sources", JSON, nullable=False, server_default="[]"),  # the past threads that were told alike
    sqlite_autoincrement=True,
)

# Checked, so it outlives its thread. Erasure finds it by the address.
saved_answers = Table(
    "saved_answers",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("customer_email", Text, index=True),
    Column("question", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("reviewer", Text, nullable=False),
    Column("checked_by", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("known_at", UtcTime),  # when the last past reply behind it was written
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("removed_at", UtcTime),
    Column("edited_at", UtcTime),  # of its text
    sqlite_autoincrement=True,
)
