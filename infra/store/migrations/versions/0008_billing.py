"""What a refund is for, billing's own ids for it, and why it could not be paid."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("refunds", sa.Column("purpose", sa.Text()))
    op.add_column("refunds", sa.Column("shipping", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("refunds", sa.Column("billing_ids", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("refunds", sa.Column("payment_problem", sa.Text()))
