"""An outage, and a report that may belong to one."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel, ConfigDict

from infra.store.records import ApprovalRecord

STALE_AFTER = timedelta(days=1)
ALL_CLEAR = 0
"""Its number among an outage's messages. Notices count from 1."""
ABOUT_THE_FAULT = frozenset(
    {"outage", "bug_report", "no_clause", "not_helped", "angry_customer", "model_requested"}
)
"""The reasons that a mere report is held for."""

State = Literal["open", "stale", "resolved"]
ReportKind = Literal["outage", "fault", "explained"]
"""It sounds like an outage; it tells of some trouble; or an article is likely to explain its trouble."""


class Outage(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int = 0
    description: str | None = None
    """A reviewer's, if one opened it."""
    opened_by: str | None = None
    opened_at: datetime
    touched_at: datetime
    """When it opened, or a person last did something to it."""
    last_report_at: datetime | None = None
    notice: str | None = None
    notice_by: str | None = None
    notices: int = 0
    """How many there have been, and so the number of the present one."""
    overdue_at: datetime | None = None
    reminded_at: datetime | None = None
    all_clear: str | None = None
    resolved_by: str | None = None
    resolved_at: datetime | None = None

    @property
    def outage_id(self) -> str:
        return f"OUT-{self.id}"

    def state(self, now: datetime) -> State:
        if self.resolved_at:
            return "resolved"
        return "stale" if now - self.touched_at >= STALE_AFTER else "open"


class TroubleReport(BaseModel):
    """A thread has at most one."""

    model_config = ConfigDict(frozen=True)

    thread_id: str
    ticket_id: str
    customer_email: str | None
    received_at: datetime
    kind: ReportKind = "fault"
    vector: str | None = None
    """None if only a reviewer took it for a report."""
    has_more: bool = False
    """The thread also holds something that an all-clear does not answer."""
    outage_id: int | None = None
    taken_out: bool = False
    """A reviewer removed it from a group, so only a reviewer puts it into one."""

    @property
    def reporter(self) -> str:
        return self.customer_email or self.thread_id

    def settles(self, record: ApprovalRecord) -> bool:
        """Whether the all-clear closes this pending record of its thread."""
        is_plain = record.kind == "handover" and record.refund_id is None
        return is_plain and not self.has_more and ABOUT_THE_FAULT.issuperset(record.reasons)
