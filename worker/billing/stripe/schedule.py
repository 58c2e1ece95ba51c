"""When a charge is looked at: as soon as a refund on it can be paid, and now and then while one is open."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from infra.queues import outbox
from infra.queues.names import SETTLE_CHARGE
from infra.store import Store
from infra.store.deliveries import read_pause
from infra.store.ledger import PAYING_SINCE, LedgerRow
from infra.store.state import get_state, set_state
from infra.store.tables import jobs, refunds

FOLLOW_EVERY = timedelta(minutes=15)
_FOLLOWED = "stripe_followed_at"
_WITHOUT_JOB = select(refunds).where(
    refunds.c.state == "requested",
    refunds.c.order_id.not_in(select(jobs.c.subject).where(jobs.c.task == SETTLE_CHARGE)),
)


def paying_since(connection: Connection) -> datetime | None:
    return _moment(connection, PAYING_SINCE)


def switch_paying(store: Store, on: bool) -> None:
    """Note when paying began. What was requested before may have been paid in some other way."""
    with store.read() as connection:
        if bool(paying_since(connection)) == on:
            return
    with store.write() as connection:
        store.lock(connection, PAYING_SINCE)
        since = paying_since(connection) or store.now()
        set_state(connection, PAYING_SINCE, since.isoformat() if on else False)


def is_payable(row: LedgerRow, since: datetime | None) -> bool:
    untouched = row.state == "requested" and not row.billing_ids and not row.payment_problem
    in_time = since is not None and row.requested_at is not None and row.requested_at >= since
    return untouched and in_time and _is_charge(row.order_id)


def queue_due_charges(store: Store) -> None:
    """The ledger row commits with `refund.requested`, so reading the rows can miss no request."""
    with store.read() as connection:
        if not _due(connection, store.now()):
            return
    with store.write() as connection:
        store.lock(connection, _FOLLOWED)
        now = store.now()
        for charge_id in _due(connection, now):
            outbox.add(connection, SETTLE_CHARGE, charge_id, now, lane=f"charge:{charge_id}")
        if _time_to_follow(connection, now):
            set_state(connection, _FOLLOWED, now.isoformat())


def _due(connection: Connection, now: datetime) -> list[str]:
    rows = [LedgerRow(**row) for row in connection.execute(_WITHOUT_JOB).mappings()]
    if not _time_to_follow(connection, now):
        since = None if read_pause(connection) else paying_since(connection)
        rows = [row for row in rows if is_payable(row, since)]
    return sorted({row.order_id for row in rows if _is_charge(row.order_id)})


def _time_to_follow(connection: Connection, now: datetime) -> bool:
    last = _moment(connection, _FOLLOWED)
    return last is None or now - last >= FOLLOW_EVERY


def _is_charge(order_id: str) -> bool:
    return order_id.startswith(("ch_", "py_"))


def _moment(connection: Connection, key: str) -> datetime | None:
    stored = get_state(connection, key)
    return datetime.fromisoformat(stored) if stored else None
