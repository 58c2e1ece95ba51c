"""The procedure that a decision is about."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("decisions", sa.Column("action", sa.JSON()))
