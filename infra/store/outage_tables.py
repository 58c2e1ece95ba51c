"""Groups of reports of one fault, and who has been told what."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from infra.store.columns import Serial, UtcTime, metadata

# It holds no customer's words, so erasing a thread leaves nothing of it here.
outages = Table(
    "outages",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("description", Text),
    Column("opened_by", Text),
    Column("opened_at", UtcTime, nullable=False),
    Column("touched_at", UtcTime, nullable=False),
    Column("last_report_at", UtcTime),
    Column("notice", Text),
    Column("notice_by", Text),
    Column("notices", Integer, nullable=False),
    Column("overdue_at", UtcTime),
    Column("reminded_at", UtcTime),
    Column("all_clear", Text),
    Column("resolved_by", Text),
    Column("resolved_at", UtcTime, index=True),
    sqlite_autoincrement=True,
)

trouble_reports = Table(
    "trouble_reports",
    metadata,
    Column("thread_id", Text, primary_key=True),
    Column("ticket_id", Text, nullable=False),
    Column("customer_email", Text),
    Column("received_at", UtcTime, nullable=False),
    Column("kind", Text, nullable=False),
    Column("vector", Text),
    Column("has_more", Boolean, nullable=False),
    Column("outage_id", BigInteger),
    Column("taken_out", Boolean, nullable=False),
    Index(None, "outage_id", "received_at"),
)

# The key is what lets each reporter have each message once.
outage_messages = Table(
    "outage_messages",
    metadata,
    Column("outage_id", BigInteger, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),  # the notice's, or 0 for the all-clear
    Column("reporter", Text, primary_key=True),
    Column("thread_id", Text, nullable=False, index=True),
)
