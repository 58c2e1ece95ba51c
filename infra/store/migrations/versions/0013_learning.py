"""What the search learns from reviewers: examples, verdicts on drafts, and saved answers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    _create(
        "lessons",
        *_of_a_ticket("lessons"),
        sa.Column("sent_page", sa.Text()),
        sa.Column("is_example", sa.Boolean(), nullable=False),
        sa.Column("confidence", sa.Float()),
        sa.Column("was_right", sa.Boolean()),
    )
    _create(
        "proposed_answers", *_of_a_ticket("proposed_answers"), sa.Column("text", sa.Text(), nullable=False)
    )
    _create(
        "saved_answers",
        sa.Column("customer_email", sa.Text()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("checked_by", sa.Text(), nullable=False),
    )
    op.create_index(op.f("ix_lessons_thread_id"), "lessons", ["thread_id"])
    op.create_index(op.f("ix_proposed_answers_thread_id"), "proposed_answers", ["thread_id"])
    op.create_index(op.f("ix_saved_answers_customer_email"), "saved_answers", ["customer_email"])


def _of_a_ticket(table: str) -> list[Any]:
    return [
        sa.Column("ticket_id", sa.Text(), nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.UniqueConstraint("ticket_id", name=op.f(f"uq_{table}_ticket_id")),
    ]


def _create(table: str, *own: Any) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        *own,
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
        sqlite_autoincrement=True,
    )
