"""When a refund's payment failed, and which refunds in billing may be or are not it."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

_TIME = sa.DateTime(timezone=True)
_state = sa.table("state", sa.column("key", sa.Text), sa.column("value", sa.JSON))
_refunds = sa.table(
    "refunds",
    *(sa.column(name) for name in ("id", "state", "payment_problem")),
    *(sa.column(name, _TIME) for name in ("requested_at", "failed_at")),
)


def upgrade() -> None:
    op.add_column("refunds", sa.Column("failed_at", _TIME))
    op.add_column("refunds", sa.Column("elsewhere", sa.JSON()))
    op.add_column("refunds", sa.Column("not_ours", sa.JSON(), nullable=False, server_default="[]"))
    failed = _refunds.update().where(_refunds.c.payment_problem.contains("did not arrive"))
    op.execute(failed.values(failed_at=_refunds.c.requested_at))
    connection = op.get_bind()
    if since := connection.scalar(sa.select(_state.c.value).where(_state.c.key == "stripe_paying_since")):
        before = _refunds.c.requested_at < datetime.fromisoformat(since).astimezone(UTC)
        ids = connection.scalars(sa.select(_refunds.c.id).where(_refunds.c.state == "requested", before))
        connection.execute(_state.insert().values(key="stripe_requested_before_paying", value=ids.all()))
