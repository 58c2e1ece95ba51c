"""The tables on a ticket's way from intake to verdict. Money is in minor units."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

from infra.store.columns import Serial, UtcTime, metadata


def _partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    # The migrations make PostgreSQL's. Naming that dialect here would load it in every command.
    return Index(name, *columns, unique=unique, sqlite_where=text(where))


threads = Table(
    "threads",
    metadata,
    Column("id", Text, primary_key=True),
    Column("customer_email", Text),
    Column("context", JSON, nullable=False),  # what the next ticket needs to know; the worker owns it
    Column("answered_through", BigInteger, nullable=False),  # the last ticket seq that a verdict saw
    Column("owner", Text),  # the reviewer whose conversation it is
    Column("domain", Text),
    Column("opened_at", UtcTime),
    Index(None, "customer_email", "opened_at"),
    Index(None, "domain", "opened_at"),
    _partial_index("owned_threads", "owner", where="owner IS NOT NULL"),
)

tickets = Table(
    "tickets",
    metadata,
    Column("seq", Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("customer_email", Text),
    Column("subject", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("received_at", UtcTime, nullable=False),
    Column("sender_verified", Boolean, nullable=False),
    Column("metadata", JSON, nullable=False),
    Column("arrival", JSON, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("stored_at", UtcTime, nullable=False),
    sqlite_autoincrement=True,
)

parked = Table(
    "parked",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("source", Text, nullable=False),
    Column("raw", Text, nullable=False),
    Column("error", Text, nullable=False),
    Column("parked_at", UtcTime, nullable=False),
    Column("dismissed_at", UtcTime, index=True),
    sqlite_autoincrement=True,
)

# The outbox. A row lives only until its work is done, so a sweep costs the same after ten years.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("queue", Text, nullable=False),
    Column("task", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("lane", Text),
    Column("priority", Integer, nullable=False),
    Column("unranked", Boolean, nullable=False),  # a ticket that nothing has screened for urgency yet
    Column("created_at", UtcTime, nullable=False),
    Column("ready_at", UtcTime, nullable=False),  # when it is due, or when its lease ends
    Column("fence", Integer, nullable=False),
    Column("crashes", Integer, nullable=False),
    Column("retries", Integer, nullable=False),
    Index(None, "queue", "priority", "id"),
    Index(None, "lane", "id"),
    Index(None, "unranked", "id"),
    sqlite_autoincrement=True,  # a reused id would let a stale worker through the fence
)

decisions = Table(
    "decisions",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("ticket_id", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("thread_id", Text, nullable=False, index=True),
    Column("intent", Text, nullable=False),
    Column("priority", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Column("reply_origin", Text, nullable=False),
    Column("reasons", JSON, nullable=False),
    Column("approval_ids", JSON, nullable=False),
    Column("refund", JSON),
    Column("evidence", JSON, nullable=False),  # each reference, with what it pointed at then
    Column("transcript", JSON, nullable=False),
    Column("situation", JSON),  # the facts that the gate saw; first revisions only
    Column("suggestion", Text),  # an LLM's own prose, for reviewers
    Column("failure_class", Text),
    Column("policy_version", Text, nullable=False),
    Column("policy_digest", Text, nullable=False),
    Column("model", Text),
    Column("model_calls", Integer, nullable=False),
    Column("input_tokens", Integer, nullable=False),
    Column("output_tokens", Integer, nullable=False),
    Column("decided_at", UtcTime, nullable=False, index=True),
    Column("language", Text),
    Column("suggested", JSON, nullable=False, server_default="[]"),
    Column("team", Text),
    Column("tags", JSON, nullable=False, server_default="[]"),
    Column("author", Text),
    Column("category", Text),
    Column("action", JSON),
    Column("released", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("ticket_id", "revision"),
    sqlite_autoincrement=True,
)

approvals = Table(
    "approvals",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("ticket_id", Text, nullable=False),
    Column("thread_id", Text, nullable=False, index=True),
    Column("customer_email", Text),
    Column("priority", Text, nullable=False),
    Column("reasons", JSON, nullable=False),
    Column("notes", JSON, nullable=False),
    Column("order_id", Text),
    Column("currency", Text),
    Column("asked", BigInteger),
    Column("refund_id", BigInteger),
    Column("opening_facts", JSON, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("deadline_at", UtcTime),
    Column("escalated_at", UtcTime),
    Column("reviewer", Text),
    Column("resolved_at", UtcTime, index=True),
    Column("granted", BigInteger),
    Column("verdict_reason", Text),
    Column("settlement", JSON),  # this record's part of the reply
    Column("announced", Boolean, nullable=False),  # that part has gone out in a decision
    Column("suggested", JSON, nullable=False, server_default="[]"),
    Column("team", Text),
    Column("tags", JSON, nullable=False, server_default="[]"),
    Column("draft", Text),
    Column("summary", Text),
    Column("questions", JSON, nullable=False, server_default="[]"),
    Column("assignee", Text),
    Column("draft_parts", JSON, nullable=False, server_default="[]"),
    _partial_index("one_pending_per_kind", "thread_id", "kind", where="status = 'pending'", unique=True),
    Index(None, "status", "priority", "id"),
    sqlite_autoincrement=True,
)

refunds = Table(
    "refunds",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("order_id", Text, nullable=False, index=True),
    Column("customer_email", Text, index=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("ticket_id", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("currency", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("asked", BigInteger, nullable=False),
    Column("items", JSON, nullable=False),
    Column("points_returned", Integer, nullable=False),
    Column("points_revoked", Integer, nullable=False),
    Column("refunded_before", BigInteger, nullable=False),
    Column("confirmed", Boolean, nullable=False),
    Column("approval_id", Text),
    Column("created_at", UtcTime, nullable=False),
    Column("expires_at", UtcTime),
    Column("requested_at", UtcTime),
    Column("paid_at", UtcTime),
    Column("payment_reference", Text),
    Column("purpose", Text),
    Column("shipping", BigInteger, nullable=False, server_default="0"),
    Column("billing_ids", JSON, nullable=False, server_default="[]"),
    Column("payment_problem", Text),
    Column("failed_at", UtcTime),
    Column("elsewhere", JSON(none_as_null=True)),
    Column("not_ours", JSON, nullable=False, server_default="[]"),
    Index(None, "state", "expires_at"),
    sqlite_autoincrement=True,
)

orders = Table(
    "orders",
    metadata,
    Column("id", Text, primary_key=True),
    Column("document", Text, nullable=False),
)

order_contacts = Table(
    "order_contacts",
    metadata,
    Column("email", Text, primary_key=True),
    Column("order_id", Text, primary_key=True, index=True),
    Column("domain", Text),
    Column("number", Text, index=True),  # as the customer sees it; see search.number_key
    Column("placed_at", UtcTime),
    Index(None, "email", "placed_at"),
    Index("ix_order_contacts_domain", "domain", "order_id"),
)

events = Table(
    "events",
    metadata,
    Column("seq", Serial, primary_key=True),
    Column("position", BigInteger, unique=True),  # given after the commit; see infra.events
    Column("type", Text, nullable=False),
    Column("thread_id", Text, nullable=False, index=True),
    Column("time", UtcTime, nullable=False),
    Column("payload", Text, nullable=False),
    _partial_index("events_without_position", "seq", where="position IS NULL"),
    sqlite_autoincrement=True,
)

state = Table(
    "state",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)
