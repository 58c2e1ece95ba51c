"""Groups of reports of one fault."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "outages",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("description", sa.Text()),
        sa.Column("opened_by", sa.Text()),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("touched_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_report_at", sa.DateTime(timezone=True)),
        sa.Column("notice", sa.Text()),
        sa.Column("notice_by", sa.Text()),
        sa.Column("notices", sa.Integer(), nullable=False),
        sa.Column("overdue_at", sa.DateTime(timezone=True)),
        sa.Column("reminded_at", sa.DateTime(timezone=True)),
        sa.Column("all_clear", sa.Text()),
        sa.Column("resolved_by", sa.Text()),
        sa.Column("resolved_at", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_outages")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_outages_resolved_at"), "outages", ["resolved_at"])
    op.create_table(
        "trouble_reports",
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("ticket_id", sa.Text(), nullable=False),
        sa.Column("customer_email", sa.Text()),
        sa.Column("received_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("vector", sa.Text()),
        sa.Column("has_more", sa.Boolean(), nullable=False),
        sa.Column("outage_id", sa.BigInteger()),
        sa.Column("taken_out", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("thread_id", name=op.f("pk_trouble_reports")),
    )
    op.create_index(
        op.f("ix_trouble_reports_outage_id_received_at"), "trouble_reports", ["outage_id", "received_at"]
    )
    op.create_table(
        "outage_messages",
        sa.Column("outage_id", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("number", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("reporter", sa.Text(), nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("outage_id", "number", "reporter", name=op.f("pk_outage_messages")),
    )
    op.create_index(op.f("ix_outage_messages_thread_id"), "outage_messages", ["thread_id"])
