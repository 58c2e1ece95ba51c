"""What channels remember."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "mailbox_tokens",
        sa.Column("mailbox", sa.Text(), primary_key=True),
        sa.Column("token_url", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("client_id", sa.Text(), nullable=False),
        sa.Column("client_secret", sa.Text()),
        sa.Column("refresh_token", sa.Text()),
        sa.Column("access_token", sa.Text(), nullable=False),
        sa.Column("renew_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("renewing_since", sa.DateTime(timezone=True)),
    )
