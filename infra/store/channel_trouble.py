"""Why a channel cannot bring tickets in. An empty inbox must not look like a quiet day."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import Connection

from infra.contracts.fields import storable
from infra.store import Store
from infra.store.state import get_state, set_state

log = logging.getLogger(__name__)

_KEY = "channel_trouble"
# Longer than the longest back-off. A channel that is switched off reports no more, and drops out.
_CURRENT_FOR = timedelta(hours=2)


def report_trouble(store: Store, channel: str, problem: str | None) -> None:
    """None says that it works. `problem` is logged, so it must hold nothing of a customer's."""
    with store.read() as connection:
        before = get_state(connection, _KEY, {}).get(channel, {}).get("problem")
    if problem is None and before is None:
        return
    if problem != before:
        log.warning(problem or "The channel works again", extra={"channel": channel})
    with store.write() as connection:
        store.lock(connection, _KEY)
        reports = {
            name: report for name, report in get_state(connection, _KEY, {}).items() if name != channel
        }
        if problem:
            reports[channel] = {"problem": storable(problem), "at": store.now().isoformat()}
        set_state(connection, _KEY, reports)


def read_trouble(connection: Connection, now: datetime) -> dict[str, str]:
    return {
        channel: report["problem"]
        for channel, report in get_state(connection, _KEY, {}).items()
        if now - datetime.fromisoformat(report["at"]) < _CURRENT_FOR
    }
