"""When a charge is looked at: as soon as a refund on it can be paid, and now and then while one is open."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from infra.queues import outbox
from infra.queues.names import SETTLE_CHARGE
from infra.store import Store
from infra.store.ledger import PAYING_SINCE, LedgerRow
from infra.store.pausing import read_pause
from infra.store.state import get_state, set_state
from infra.store.tables import jobs, refunds
from worker.billing.stripe.amounts import is_charge

FOLLOW_EVERY = timedelta(minutes=15)
FOLLOW_PAID_EVERY = timedelta(days=1)
_CAN_BOUNCE = timedelta(days=35)
_FOLLOWED, _FOLLOWED_PAID = "stripe_followed_at", "stripe_followed_paid_at"
_LEFT_TO_PEOPLE = "stripe_requested_before_paying"
_HAS_NO_JOB = refunds.c.order_id.not_in(select(jobs.c.subject).where(jobs.c.task == SETTLE_CHARGE))
_REQUESTED = select(refunds.c.id).where(refunds.c.state == "requested")


def switch_paying(store: Store, on: bool) -> None:
    """What is requested by now may have been paid in some other way. Its ids are kept, as clocks can step."""
    with store.read() as connection:
        if bool(get_state(connection, PAYING_SINCE)) == on:
            return
    with store.write() as connection:
        store.lock(connection, PAYING_SINCE)
        if on and not get_state(connection, PAYING_SINCE):
            set_state(connection, _LEFT_TO_PEOPLE, connection.scalars(_REQUESTED).all())
            set_state(connection, PAYING_SINCE, store.now().isoformat())
        elif not on:
            set_state(connection, PAYING_SINCE, False)


def ours_to_pay(connection: Connection, rows: Iterable[LedgerRow]) -> list[LedgerRow]:
    """Those that were requested while paying was on."""
    if not get_state(connection, PAYING_SINCE):
        return []
    earlier = set(get_state(connection, _LEFT_TO_PEOPLE, []))
    return [row for row in rows if row.id not in earlier and is_charge(row.order_id)]


def payable_now(connection: Connection, rows: Iterable[LedgerRow]) -> list[LedgerRow]:
    untouched = [
        row
        for row in rows
        if row.state == "requested" and not (row.billing_ids or row.payment_problem or row.elsewhere)
    ]
    return ours_to_pay(connection, untouched) if untouched and not read_pause(connection) else []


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
        for key, every in ((_FOLLOWED, FOLLOW_EVERY), (_FOLLOWED_PAID, FOLLOW_PAID_EVERY)):
            if not _has_passed(connection, key, every, now):
                break
            set_state(connection, key, now.isoformat())


def _due(connection: Connection, now: datetime) -> list[str]:
    wanted = refunds.c.state == "requested"
    follows = _has_passed(connection, _FOLLOWED, FOLLOW_EVERY, now)
    if follows and _has_passed(connection, _FOLLOWED_PAID, FOLLOW_PAID_EVERY, now):
        wanted |= (refunds.c.state == "paid") & (refunds.c.paid_at > now - _CAN_BOUNCE)
    rows = [
        LedgerRow(**row) for row in connection.execute(select(refunds).where(wanted, _HAS_NO_JOB)).mappings()
    ]
    return sorted(
        {
            row.order_id
            for row in (rows if follows else payable_now(connection, rows))
            if is_charge(row.order_id)
        }
    )


def _has_passed(connection: Connection, key: str, time: timedelta, now: datetime) -> bool:
    last = get_state(connection, key)
    return not last or abs(now - datetime.fromisoformat(last)) >= time
