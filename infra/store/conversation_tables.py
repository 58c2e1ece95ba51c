"""The log of messages, and the actions that its offers name."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text

from infra.store.columns import Serial, UtcTime, metadata

# Rows are only added. Delivery then sets `delivered_at`, `turn` and `outside_id`, and nothing else changes.
messages = Table(
    "messages",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("thread_id", Text, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("author", Text, nullable=False),
    Column("name", Text),
    Column("subject", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("parts", JSON, nullable=False),
    Column("channel", Text),
    Column("outside_id", Text),
    Column("written_at", UtcTime, nullable=False, index=True),
    Column("delivered_at", UtcTime),
    Column("ticket_id", Text),
    Column("decision_id", BigInteger, unique=True),
    Index(None, "thread_id", "turn"),
    sqlite_autoincrement=True,
)

attachments = Table(
    "attachments",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("ticket_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("image_type", Text),  # by its first bytes, if a page may show it
    Column("is_decoration", Boolean, nullable=False),
    Column("content", LargeBinary),  # none if it was over the limit
    sqlite_autoincrement=True,
)

# A thread that `history import` brought in. Its messages have no ticket, job or decision.
past_tickets = Table(
    "past_tickets",
    metadata,
    Column("thread_id", Text, primary_key=True),
    Column("ticket_id", Text, nullable=False, index=True),  # as the export calls it
    Column("digest", Text, nullable=False),
    Column("asked_at", UtcTime, nullable=False),
    Column("answered_at", UtcTime, index=True),
)

# What was made of the latest past tickets: their own words, their meaning, and the article that answered.
past_answers = Table(
    "past_answers",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("thread_id", Text, nullable=False, unique=True),
    Column("question", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("question_vector", Text),
    Column("reply_vector", Text),
    Column("page", Text),
    Column("was_proposed", Boolean, nullable=False),
    sqlite_autoincrement=True,
)

actions = Table(
    "actions",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("digest", Text, nullable=False),
    Column("needs", JSON, nullable=False),
    Column("consents", JSON, nullable=False),
    Column("blocks", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("thread_id", Text, nullable=False, index=True),
    Column("ticket_id", Text, nullable=False),
    Column("customer_email", Text),
    Column("refund_id", BigInteger, unique=True),
    Column("record_id", BigInteger),
    Column("note", Text),
    Column("result", JSON, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("expires_at", UtcTime),
    Column("started_at", UtcTime),
    Column("finished_at", UtcTime),
    Index(None, "state", "blocks", "customer_email"),
    sqlite_autoincrement=True,
)
