"""Ratings, and an outcome for each conversation. A worker then counts those that are added here."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

_TEXTS = ("day", "ticket_id", "result", "category", "article", "procedure", "team", "draft", "pair")
_FLAGS = ("reopened", "helped", "reported", "failed", "missed")


def upgrade() -> None:
    time = sa.DateTime(timezone=True)
    op.create_table(
        "outcomes",
        sa.Column("thread_id", sa.Text(), nullable=False),
        *(sa.Column(name, time) for name in ("due_at", "started_at")),
        *(sa.Column(name, sa.Text()) for name in (*_TEXTS, "feature_ticket_id")),
        *(sa.Column(name, sa.BigInteger()) for name in ("first_reply_seconds", "resolution_seconds")),
        sa.Column("reopenings", sa.Integer()),
        *(sa.Column(name, sa.Boolean()) for name in _FLAGS),
        sa.PrimaryKeyConstraint("thread_id", name=op.f("pk_outcomes")),
    )
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    day = "date(min(stored_at))" if on_sqlite else "to_char(min(stored_at) AT TIME ZONE 'UTC', 'YYYY-MM-DD')"
    op.execute(f"INSERT INTO outcomes (thread_id, day) SELECT thread_id, {day} FROM tickets GROUP BY 1")
    for columns in (["due_at"], ["day"], ["result", "day"]):
        op.create_index(op.f(f"ix_outcomes_{'_'.join(columns)}"), "outcomes", columns)
    op.create_table(
        "ratings",
        sa.Column("decision_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("helped", sa.Boolean(), nullable=False),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.Column("rated_at", time, nullable=False),
        sa.PrimaryKeyConstraint("decision_id", name=op.f("pk_ratings")),
    )
    op.create_index(op.f("ix_ratings_thread_id"), "ratings", ["thread_id"])
