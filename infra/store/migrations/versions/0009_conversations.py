"""Who owns a thread or has a record, private notes, and what was really sent."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("threads", sa.Column("owner", sa.Text()))
    owned = sa.text("owner IS NOT NULL")
    op.create_index("owned_threads", "threads", ["owner"], sqlite_where=owned, postgresql_where=owned)
    op.add_column("approvals", sa.Column("assignee", sa.Text()))
    op.execute("ALTER TABLE approvals RENAME COLUMN told TO announced")
    op.add_column("decisions", sa.Column("author", sa.Text()))
    op.add_column("decisions", sa.Column("released", sa.Boolean(), nullable=False, server_default=sa.false()))

    op.add_column("deliveries", sa.Column("edited_from", sa.BigInteger()))
    for flag in ("offer_changed", "private"):
        op.add_column("deliveries", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("deliveries", sa.Column("turn", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("deliveries", sa.Column("next_try_at", sa.DateTime(timezone=True)))
    op.add_column("deliveries", sa.Column("withdrew", sa.JSON(), nullable=False, server_default="[]"))
    op.execute("UPDATE deliveries SET private = true WHERE channel = 'zendesk'")

    op.create_table(
        "thread_notes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_thread_notes")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_thread_notes_thread_id"), "thread_notes", ["thread_id"])
    op.create_table(
        "thread_visits",
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("reviewer", name=op.f("pk_thread_visits")),
    )
