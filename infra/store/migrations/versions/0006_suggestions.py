"""A decision's language, team, tags and suggested articles, and the draft that a record carries."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("decisions", sa.Column("language", sa.Text()))
    for table in ("decisions", "approvals"):
        op.add_column(table, sa.Column("suggested", sa.JSON(), nullable=False, server_default="[]"))
        op.add_column(table, sa.Column("team", sa.Text()))
        op.add_column(table, sa.Column("tags", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("approvals", sa.Column("draft", sa.Text()))
    op.add_column("approvals", sa.Column("summary", sa.Text()))
    op.add_column("approvals", sa.Column("questions", sa.JSON(), nullable=False, server_default="[]"))
