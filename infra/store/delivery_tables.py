"""Replies on their way out, and what the channels have already brought in."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, Table, Text, false

from infra.store.columns import Serial, UtcTime, metadata

# The text stays in the decision. An edit is a new revision, and the row moves on to it.
deliveries = Table(
    "deliveries",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("decision_id", BigInteger, nullable=False, unique=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("customer_email", Text),
    Column("channel", Text, nullable=False),
    Column("reference", Text, nullable=False, unique=True),  # random; names the reply in the outside world
    Column("state", Text, nullable=False),
    Column("note", Text),  # why it is in this state, in words for a reviewer
    Column("automatic", Boolean, nullable=False),  # queued without a person
    Column("actor", Text),  # the last person to act on it
    Column("tries", Integer, nullable=False),  # since it was last queued
    Column("created_at", UtcTime, nullable=False),
    Column("changed_at", UtcTime, nullable=False),
    Column("edited_from", BigInteger),  # the decision that was first drafted, if a person changed its words
    Column("private", Boolean, nullable=False, server_default=false()),  # a note that only staff see
    Column("next_try_at", UtcTime),
    Column(
        "withdrew", JSON, nullable=False, server_default="[]"
    ),  # the ledger rows that discarding it closed
    Index(None, "state", "id"),
    Index(None, "customer_email", "created_at"),
    sqlite_autoincrement=True,
)

# An attempt belongs to a reply, or to an event on its way to the webhook.
delivery_attempts = Table(
    "delivery_attempts",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("delivery_id", BigInteger, index=True),
    Column("event_position", BigInteger),
    Column("thread_id", Text, nullable=False, index=True),
    Column("started_at", UtcTime, nullable=False),
    Column("result", Text, nullable=False),
    Column("error", Text),
    sqlite_autoincrement=True,
)

# Digests only. Erasure must leave them, or an erased customer's mail would be imported again.
imported_messages = Table("imported_messages", metadata, Column("digest", Text, primary_key=True))

# A mailbox that is connected by OAuth. Its secret and tokens are encrypted, and a backup leaves it out.
mailbox_tokens = Table(
    "mailbox_tokens",
    metadata,
    Column("mailbox", Text, primary_key=True),
    Column("token_url", Text, nullable=False),
    Column("scope", Text, nullable=False),
    Column("client_id", Text, nullable=False),
    Column("client_secret", Text),
    Column("refresh_token", Text),  # none for an app that signs in as itself
    Column("access_token", Text, nullable=False),
    Column("renew_at", UtcTime, nullable=False),
    Column("renewing_since", UtcTime),  # set while one process asks the provider
)
