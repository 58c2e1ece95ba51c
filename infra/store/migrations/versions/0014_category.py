"""What each decided ticket is about. Earlier decisions have no category."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("decisions", sa.Column("category", sa.Text()))
