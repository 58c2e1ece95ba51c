"""Parked input that was dismissed, who closed a report and why, and whom no import may bring back."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column("parked", sa.Column("dismissed_at", sa.DateTime(timezone=True)))
    op.create_index(op.f("ix_parked_dismissed_at"), "parked", ["dismissed_at"])
    op.add_column("reports", sa.Column("marked_by", sa.Text()))
    op.add_column("reports", sa.Column("marked_at", sa.DateTime(timezone=True)))
    op.add_column("reports", sa.Column("marked_because", sa.Text()))
    op.create_table(
        "erased_addresses",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_erased_addresses")),
    )
