"""Erases one customer from the database, and keeps an anonymous record of their money."""

import secrets
import time
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from sqlalchemy import Connection, Text, cast, delete, exists, func, select, update
from sqlalchemy.exc import OperationalError

from infra.contracts import RefundEvent
from infra.privacy.erased_addresses import remember_erased
from infra.privacy.mentions import Address, blank_mentions, blank_row, remove_parked
from infra.privacy.stream_erasure import remove_from_stream_later
from infra.privacy.threads import in_batches, jobs_of, remove_threads
from infra.queues.names import TRIAGE_TICKET
from infra.store import Store
from infra.store.article_tables import saved_answers
from infra.store.columns import metadata
from infra.store.deliveries import lock_replies
from infra.store.ledger import OFFERED, load_row
from infra.store.records import row_number
from infra.store.saved_answers import PAGE_PREFIX
from infra.store.search import drop_removed_words
from infra.store.setup_runs import erase_details
from infra.store.tables import (
    approvals,
    decisions,
    events,
    jobs,
    order_contacts,
    orders,
    parked,
    refunds,
    threads,
    tickets,
)

_TRIES = 30
_LOCK_TIMED_OUT, _DEADLOCK = "55P03", "40P01"
_UNPROMISED = (*OFFERED, "awaiting_approval")
_sharer = order_contacts.alias("sharer")


@dataclass(frozen=True)
class Holdings:
    """What a person should know before they confirm."""

    tickets: int
    orders: int
    pending_records: int
    open_offers: int
    unpaid_refunds: int


@dataclass
class Erased:
    removed: Counter[str] = field(default_factory=Counter)
    """Rows, by table."""
    anonymous_refunds: int = 0
    unpaid: list[str] = field(default_factory=list)
    """The ids of the refunds that billing still owes."""
    mentions: int = 0
    copies: dict[str, list[str]] = field(default_factory=dict)
    """For each saved answer of theirs: the other customers' tickets whose replies still hold its words."""


def holdings_of(connection: Connection, email: str) -> Holdings:
    theirs = select(threads.c.id).where(threads.c.customer_email == email)
    conditions = (
        tickets.c.thread_id.in_(theirs),
        order_contacts.c.email == email,
        approvals.c.thread_id.in_(theirs) & (approvals.c.status == "pending"),
        (refunds.c.customer_email == email) & refunds.c.state.in_(_UNPROMISED),
        (refunds.c.customer_email == email) & (refunds.c.state == "requested"),
    )
    return Holdings(
        *(connection.execute(select(func.count()).where(each)).scalar_one() for each in conditions)
    )


def erase_customer(store: Store, email: str) -> Erased:
    """`email` is in lower case. Safe while workers run, and to run again after an interruption."""
    address = Address(email)
    remember_erased(store, email)
    erased = _in_a_gap_between_workers(store, address)
    erased.removed[parked.name] = remove_parked(store, address)
    erased.mentions += blank_mentions(store, address)
    return erased


def wipe_free_space(store: Store) -> bool:
    """SQLite keeps removed text in its file and its log. Returns False if a long reader was in the way."""
    if store.engine.dialect.name != "sqlite":
        return True
    with store.write() as connection:
        drop_removed_words(connection)
    with store.read() as connection:
        connection.exec_driver_sql("VACUUM")
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


def _in_a_gap_between_workers(store: Store, address: Address) -> Erased:
    # A worker locks its job and then its thread, and intake the other way round, so no order of ours is
    # safe. We give way before PostgreSQL would look for a deadlock, and come again.
    tries = 0
    while True:
        try:
            with store.write() as connection:
                if connection.dialect.name == "postgresql":
                    connection.exec_driver_sql("SET LOCAL lock_timeout = '500ms'")
                return _erase_own_rows(store, connection, address)
        except OperationalError as error:
            tries += 1
            if tries == _TRIES or getattr(error.orig, "sqlstate", None) not in (_LOCK_TIMED_OUT, _DEADLOCK):
                raise
            time.sleep(0.1)


def _erase_own_rows(store: Store, connection: Connection, address: Address) -> Erased:
    email, erased = address.email, Erased()
    shared_with = (
        select(_sharer.c.email)
        .join(order_contacts, order_contacts.c.order_id == _sharer.c.order_id)
        .where(order_contacts.c.email == email)
    )
    everyone = sorted({email, *connection.scalars(shared_with)})
    lock_replies(store, connection)
    involved = select(*threads.c["id", "customer_email"]).where(threads.c.customer_email.in_(everyone))
    owners = connection.execute(involved.order_by(threads.c.id).with_for_update()).all()
    own_threads = [thread.id for thread in owners if thread.customer_email == email]

    # A worker that holds one of these jobs finds its lease gone, and stores nothing.
    for batch in in_batches(jobs_of(connection, own_threads)):
        erased.removed[jobs.name] += connection.execute(delete(jobs).where(jobs.c.id.in_(batch))).rowcount
    _restart_triage(store, connection, [thread.id for thread in owners if thread.customer_email != email])

    alias = f"erased-{secrets.token_hex(4)}"
    _make_ledger_anonymous(connection, email, own_threads, alias, erased)
    _keep_payment_requests(connection, own_threads, alias)
    erased.removed.update(remove_threads(connection, own_threads))
    _remove_orders(connection, address, erased)
    erase_details(connection)
    erased.copies = _copies_of_answers(connection, email)
    for table in metadata.sorted_tables:
        # A thread that was opened a moment ago is a new message, and must not lose its ticket.
        if "customer_email" in table.c and "thread_id" not in table.c and table is not threads:
            gone = connection.execute(delete(table).where(table.c.customer_email == email))
            erased.removed[table.name] += gone.rowcount
    return erased


def _copies_of_answers(connection: Connection, email: str) -> dict[str, list[str]]:
    copies = {}
    for number in connection.scalars(
        select(saved_answers.c.id).where(saved_answers.c.customer_email == email)
    ).all():
        cites_it = cast(decisions.c.evidence, Text).contains(f'"policy:{PAGE_PREFIX}{number}#')
        if told := connection.scalars(select(decisions.c.ticket_id).where(cites_it).distinct()).all():
            copies[f"ANS-{number}"] = sorted(told)
    return copies


def _restart_triage(store: Store, connection: Connection, thread_ids: Collection[str]) -> None:
    """A colleague's ticket in hand has read the shared order already, and would store that copy."""
    for batch in in_batches(thread_ids):
        claimed = (jobs.c.task == TRIAGE_TICKET) & jobs.c.lane.in_(batch) & (jobs.c.crashes > 0)
        again = {"fence": jobs.c.fence + 1, "crashes": jobs.c.crashes - 1, "ready_at": store.now()}
        connection.execute(update(jobs).where(claimed).values(again))


def _make_ledger_anonymous(
    connection: Connection, email: str, thread_ids: Collection[str], alias: str, erased: Erased
) -> None:
    """The order's id stays, or its running total would start again if the order came back."""
    theirs = refunds.c.customer_email == email
    connection.execute(
        update(refunds).where(theirs, refunds.c.state.in_(_UNPROMISED)).values(state="withdrawn")
    )
    nameless = update(refunds).values(thread_id=alias, ticket_id=alias)
    rows = connection.execute(
        nameless.where(theirs)
        .values(customer_email=None, payment_reference=None)
        .returning(*refunds.c["id", "state"])
    ).all()
    for batch in in_batches(thread_ids):
        connection.execute(nameless.where(refunds.c.thread_id.in_(batch)))
    erased.anonymous_refunds = len(rows)
    erased.unpaid = [f"RF-{row.id}" for row in sorted(rows) if row.state == "requested"]


def _keep_payment_requests(connection: Connection, thread_ids: Collection[str], alias: str) -> None:
    """Billing may not have read an unpaid refund's event yet, so it keeps its id and its place in the log."""
    for batch in in_batches(thread_ids):
        requests = select(events).where(events.c.thread_id.in_(batch), events.c.type == "refund.requested")
        for stored in connection.execute(requests).all():
            event = RefundEvent.model_validate_json(stored.payload)
            row = load_row(connection, row_number(event.data.refund_id, "RF") or 0)
            if row and row.state == "requested":
                data = event.data.model_copy(update={"thread_id": alias, "ticket_id": alias})
                payload = event.model_copy(update={"subject": alias, "data": data}).model_dump_json()
                this_event = update(events).where(events.c.seq == stored.seq)
                connection.execute(this_event.values(thread_id=alias, payload=payload))
                remove_from_stream_later(connection, {event.id: payload})


def _remove_orders(connection: Connection, address: Address, erased: Erased) -> None:
    """An order that someone else may ask about stays, without the address."""
    unlink = delete(order_contacts).where(order_contacts.c.email == address.email)
    order_ids = connection.scalars(unlink.returning(order_contacts.c.order_id)).all()
    unshared = ~exists().where(order_contacts.c.order_id == orders.c.id)
    for order_id in order_ids:
        this_order = orders.c.id == order_id
        erased.removed[orders.name] += connection.execute(delete(orders).where(this_order, unshared)).rowcount
        erased.mentions += blank_row(connection, orders, [this_order], address)
