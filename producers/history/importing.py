"""Stores past tickets a batch at a time, so that an import that was cut off has lost little."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime

from infra.conversations import past
from infra.conversations.past import PastTicket
from infra.privacy.erased_addresses import erased_among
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
    """Counts the new, updated and unchanged, the `unanswered` among them, the `too_old` and the `erased`."""
    counts: Counter[str] = Counter()
    seen: dict[str, tuple[str, int]] = {}
    batch: list[PastTicket] = []

    def save() -> None:
        with store.write() as connection:
            store.lock(connection, "history import")
            erased = erased_among(store, connection, (each.customer_email for each in batch))
            kept = [each for each in batch if each.customer_email not in erased]
            counts.update(past.save(connection, kept))
        counts.update(erased=len(batch) - len(kept), unanswered=sum(not each.replies for each in kept))
        batch.clear()

    try:
        for row in rows:
            if isinstance(row, BadRow):
                report(row)
            elif keep_since and row.past.said[-1].at < keep_since:
                counts["too_old"] += 1
            elif (earlier := seen.get(row.past.thread_id)) is None:
                seen[row.past.thread_id] = (row.past.digest, row.line)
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
