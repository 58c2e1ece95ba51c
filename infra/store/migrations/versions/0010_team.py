"""Roles, single sign-on, and the status of a report."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    # Whoever had an account could do everything, and still can.
    op.add_column("reviewers", sa.Column("role", sa.Text(), nullable=False, server_default="admin"))
    op.add_column("reviewers", sa.Column("ceilings", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("reviewers", sa.Column("identity", sa.Text()))
    op.create_index(op.f("ix_reviewers_identity"), "reviewers", ["identity"], unique=True)
    op.add_column("reports", sa.Column("status", sa.Text(), nullable=False, server_default="open"))
