"""Model calls and tokens, for each attempt at a job."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "model_usage",
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("job_id", sa.BigInteger(), primary_key=True, index=True),
        sa.Column("attempt", sa.Integer(), primary_key=True),
        sa.Column("calls", sa.Integer(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
    )
