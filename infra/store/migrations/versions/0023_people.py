"""The teams that a person is in, and the people who were removed."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("reviewers", sa.Column("teams", sa.JSON(), nullable=False, server_default="[]"))
    op.create_table(
        "removed_reviewers",
        sa.Column("login", sa.Text(), nullable=False),
        sa.Column("identity", sa.Text()),
        sa.PrimaryKeyConstraint("login", name=op.f("pk_removed_reviewers")),
    )
