"""Attachments, and what finds a customer's conversations, colleagues and invoices by an index."""

import json
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"

_BATCH = 1000


def upgrade() -> None:
    op.create_table(
        "attachments",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("ticket_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("image_type", sa.Text()),
        sa.Column("is_decoration", sa.Boolean(), nullable=False),
        sa.Column("content", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_attachments")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_attachments_thread_id"), "attachments", ["thread_id"])

    op.add_column("threads", sa.Column("domain", sa.Text()))
    op.add_column("threads", sa.Column("opened_at", sa.DateTime(timezone=True)))
    position = "strpos" if op.get_bind().dialect.name == "postgresql" else "instr"
    op.execute(
        f"UPDATE threads SET domain = substr(customer_email, {position}(customer_email, '@') + 1),"
        " opened_at = (SELECT written_at FROM messages WHERE thread_id = threads.id ORDER BY turn LIMIT 1)"
    )
    op.drop_index(op.f("ix_threads_customer_email"), "threads")
    for first in ("customer_email", "domain"):
        op.create_index(op.f(f"ix_threads_{first}_opened_at"), "threads", [first, "opened_at"])

    op.add_column("order_contacts", sa.Column("number", sa.Text()))
    op.add_column("order_contacts", sa.Column("placed_at", sa.DateTime(timezone=True)))
    _copy_from_orders()
    op.create_index(op.f("ix_order_contacts_number"), "order_contacts", ["number"])
    op.create_index(op.f("ix_order_contacts_email_placed_at"), "order_contacts", ["email", "placed_at"])

    # Search now holds names, and folds more letters. The worker indexes everything again, newest first.
    op.execute("UPDATE search_entries SET words = NULL")


def _copy_from_orders() -> None:
    connection, last = op.get_bind(), ""
    read = sa.text(f"SELECT id, document FROM orders WHERE id > :last ORDER BY id LIMIT {_BATCH}")
    write = sa.text("UPDATE order_contacts SET number = :number, placed_at = :at WHERE order_id = :id")
    write = write.bindparams(sa.bindparam("at", type_=sa.DateTime(timezone=True)))
    while rows := connection.execute(read, {"last": last}).all():
        changes = [
            {
                "id": key,
                "number": "".join(filter(str.isalnum, (order.get("invoice_number") or key).casefold())),
                "at": datetime.fromisoformat(order["placed_at"]).astimezone(UTC),
            }
            for key, order in ((row.id, json.loads(row.document)) for row in rows)
        ]
        connection.execute(write, changes)
        last = rows[-1].id
