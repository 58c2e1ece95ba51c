"""What an erasure has yet to do outside the database."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "stream_erasures",
        sa.Column("event_id", sa.Text(), nullable=False),
        sa.Column("replacement", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("event_id", name=op.f("pk_stream_erasures")),
    )
