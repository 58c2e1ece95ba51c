"""Reviewers and their sessions, the audit log, notes, who has a thread open, and reports of bad answers."""

from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from infra.store.columns import Serial, UtcTime, metadata

reviewers = Table(
    "reviewers",
    metadata,
    Column("login", Text, primary_key=True),  # the name, case-folded
    Column("name", Text, nullable=False),
    Column("password_hash", Text, nullable=False),  # empty for an account that has only single sign-on
    Column("created_at", UtcTime, nullable=False),
    Column("role", Text, nullable=False, server_default="admin"),
    Column("ceilings", JSON, nullable=False, server_default="{}"),  # minor units, by currency
    Column("identity", Text, index=True, unique=True),  # the OIDC issuer and subject
    Column("teams", JSON, nullable=False, server_default="[]"),
)

# So that single sign-on does not make them a new account.
removed_reviewers = Table(
    "removed_reviewers",
    metadata,
    Column("login", Text, primary_key=True),
    Column("identity", Text),
)

reviewer_sessions = Table(
    "reviewer_sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("login", Text, nullable=False),
    Column("notice", JSON(none_as_null=True)),  # shown once, on the next page
    Column("expires_at", UtcTime, nullable=False),
)

sign_in_attempts = Table(
    "sign_in_attempts",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("login_hash", Text, nullable=False),  # people type passwords into the name field
    Column("address", Text, nullable=False),
    Column("at", UtcTime, nullable=False),
)

# Triggers refuse UPDATE and DELETE, so nothing here may identify a customer.
audit_log = Table(
    "audit_log",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("at", UtcTime, nullable=False),
    Column("actor", Text, nullable=False),
    Column("via", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("subject", Text, nullable=False),  # APR-7 or RF-3
    Column("kind", Text, nullable=False),
    Column("amount", BigInteger),
    Column("currency", Text),
    Column("facts_token", Text),
    sqlite_autoincrement=True,
)

# Triggers refuse UPDATE. Erasure may DELETE.
audit_details = Table(
    "audit_details",
    metadata,
    Column("audit_id", BigInteger, primary_key=True, autoincrement=False),
    Column("thread_id", Text, nullable=False, index=True),
    Column("ticket_id", Text, nullable=False),
    Column("order_id", Text),
    Column("note", Text),  # a verdict's reason, or a payment's reference
    Column("reply", Text),
    Column("facts", JSON(none_as_null=True)),
)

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
    Column("marked_by", Text),
    Column("marked_at", UtcTime),
    Column("marked_because", Text),
    sqlite_autoincrement=True,
)
