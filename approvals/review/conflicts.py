"""Why a command comes too late: somebody else acted or wrote first."""

from collections.abc import Iterable, Sequence

from approvals.inputs import Conflict, NotFound
from approvals.wording import excerpt
from infra.conversations.news import News
from infra.store.records import ApprovalRecord


class ApprovalNotFound(NotFound):
    def __init__(self, approval_id: str) -> None:
        super().__init__(f"there is no record {approval_id}")


class AlreadyDecided(Conflict):
    def __init__(self, record: ApprovalRecord) -> None:
        did, when = record.label.lower(), f"{record.resolved_at:%Y-%m-%d %H:%M} UTC"
        super().__init__(f"{record.approval_id} was already {did} by {record.reviewer} at {when}")
        self.record = record
        self.details = {"code": "already_decided", "status": record.status, "reviewer": record.reviewer}


class AlreadyTaken(Conflict):
    def __init__(self, record: ApprovalRecord, holder: str) -> None:
        super().__init__(f"{holder} has {record.approval_id}")
        self.details = {"code": "already_taken", "assignee": holder}


class FactsChanged(Conflict):
    def __init__(self, record: ApprovalRecord, changes: Sequence[str]) -> None:
        super().__init__(" ".join([f"{record.approval_id} has changed since it was shown.", *changes]))
        self.approval_id, self.changes = record.approval_id, list(changes)
        # The new token is left out on purpose: it comes only with the facts themselves.
        self.details = {"code": "facts_changed", "changes": self.changes}


class ThreadChanged(Conflict):
    def __init__(self, changes: Sequence[str], what: str = "nothing was sent") -> None:
        super().__init__(" ".join([f"{what}, because the thread has a new message.", *changes]))
        self.changes = list(changes)
        self.details = {"code": "thread_changed", "changes": self.changes}


def pending(record: ApprovalRecord | None, approval_id: str) -> ApprovalRecord:
    if record is None:
        raise ApprovalNotFound(approval_id)
    if record.status != "pending":
        raise AlreadyDecided(record)
    return record


def in_words(news: Iterable[News]) -> list[str]:
    did = {
        "customer": "The customer wrote",
        "copilot": "A reply was written",  # it may be a draft still
        "staff": "{} wrote to the customer",
        "note": "{} left a note",
    }
    return [
        f"{did[each.kind].format(each.name or 'A colleague')}: “{excerpt(each.text, 300)}”" for each in news
    ]
