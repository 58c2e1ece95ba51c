"""Past tickets, what is learned from them, and saved answers that can be edited and restored."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    time = sa.DateTime(timezone=True)
    op.create_table(
        "past_tickets",
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("ticket_id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("asked_at", time, nullable=False),
        sa.Column("answered_at", time),
        sa.PrimaryKeyConstraint("thread_id", name=op.f("pk_past_tickets")),
    )
    op.create_index(op.f("ix_past_tickets_ticket_id"), "past_tickets", ["ticket_id"])
    op.create_index(op.f("ix_past_tickets_answered_at"), "past_tickets", ["answered_at"])
    op.create_table(
        "past_answers",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("question_vector", sa.Text()),
        sa.Column("reply_vector", sa.Text()),
        sa.Column("page", sa.Text()),
        sa.Column("was_proposed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_past_answers")),
        sa.UniqueConstraint("thread_id", name=op.f("uq_past_answers_thread_id")),
        sqlite_autoincrement=True,
    )
    op.add_column("lessons", sa.Column("vector", sa.Text()))
    op.add_column(
        "proposed_answers", sa.Column("origin", sa.Text(), nullable=False, server_default="reviewer")
    )
    op.add_column("proposed_answers", sa.Column("sources", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("saved_answers", sa.Column("known_at", time))
    op.add_column("saved_answers", sa.Column("revision", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("saved_answers", sa.Column("removed_at", time))
