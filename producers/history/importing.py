"""Stores past tickets a batch at a time, so that an import that was cut off has lost little."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime

from infra.conversations import past
from infra.conversations.past import PastTicket
from infra.store import Store
from infra.tabular.rows import BadRow
from producers.history.rows import PastRow

_BATCH = 200


def import_past(
    store: Store,
    rows: Iterable[PastRow | BadRow],
    report: Callable[[BadRow], None],
    keep_since: datetime | None = None,
) -> Counter[str]:
    """Counts the new, updated and unchanged, those `unanswered` among them, and those `too_old` to keep."""
    counts: Counter[str] = Counter()
    seen: dict[str, tuple[str, int]] = {}
    batch: list[PastTicket] = []

    def save() -> None:
        with store.write() as connection:
            store.lock(connection, "history import")
            counts.update(past.save(connection, batch))
        batch.clear()

    try:
        for row in rows:
            if isinstance(row, BadRow):
                report(row)
            elif keep_since and row.past.said[-1].at < keep_since:
                counts["too_old"] += 1
            elif (earlier := seen.get(row.past.thread_id)) is None:
                seen[row.past.thread_id] = (row.past.digest, row.line)
                counts["unanswered"] += not row.past.replies
                batch.append(row.past)
            elif earlier[0] == row.past.digest:
                counts["unchanged"] += 1
            else:
                cause = f"line {earlier[1]} has the id {row.past.ticket_id} too, with other text"
                report(BadRow(row.file, row.line, cause))
            if len(batch) == _BATCH:
                save()
    finally:
        save()
    return counts
