"""The imports, checks and backtests that are started from the set-up pages."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    time = sa.DateTime(timezone=True)
    op.create_table(
        "setup_runs",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("task", "token", "state", "actor")),
        *(sa.Column(name, time, nullable=False) for name in ("started_at", "seen_at")),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer()),
        *(sa.Column(name, sa.JSON(), nullable=False) for name in ("lines", "notes")),
        *(sa.Column(name, sa.Text()) for name in ("stamp", "report")),
        sa.Column("report_at", time),
        sa.PrimaryKeyConstraint("task", name=op.f("pk_setup_runs")),
    )
