"""The domain of each address that has orders, so that a colleague's are found by an index."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("order_contacts", sa.Column("domain", sa.Text()))
    position = "strpos" if op.get_bind().dialect.name == "postgresql" else "instr"
    op.execute(f"UPDATE order_contacts SET domain = substr(email, {position}(email, '@') + 1)")
    op.create_index(op.f("ix_order_contacts_domain"), "order_contacts", ["domain", "order_id"])
