"""When a saved answer's text was last changed, so that older drafts can say so."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("saved_answers", sa.Column("edited_at", sa.DateTime(timezone=True)))
