"""Refund ledger rows, each the detail of one action, and their events. The rules are the worker's."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, bindparam, insert, select, update

from infra.actions.model import Action, Consent, Party, State
from infra.actions.store import action_of_refund, close_lapsed, revise, save_action
from infra.contracts import RefundData, RefundEvent, RefundState, RefundSummary
from infra.contracts.money import format_money, from_minor
from infra.errors import Refused
from infra.store.events import emit, new_event_id
from infra.store.tables import refunds

OFFERED: tuple[RefundState, ...] = ("quoted", "approved")
OPEN: tuple[RefundState, ...] = (*OFFERED, "awaiting_approval", "requested")
WITH_BILLING: tuple[RefundState, ...] = ("requested", "paid")
PAYING_SINCE = "stripe_paying_since"
"""The state key that holds when paying through Stripe was switched on."""
Purpose = Literal["order", "items", "shipping", "amount", "unused_time", "double_charge"]

_MOVES: dict[RefundState, tuple[RefundState, ...]] = {
    "quoted": ("awaiting_approval", "approved", "requested", "rejected", "withdrawn", "expired"),
    "awaiting_approval": ("quoted", "approved", "requested", "rejected", "withdrawn"),
    "approved": ("awaiting_approval", "requested", "withdrawn", "expired"),
    "requested": ("paid",),
    "paid": ("requested",),  # a bank can send a refund back
    # A row that comes back to life no longer had a hold on the balance, so its caller checks that again.
    "expired": ("approved", "requested", "rejected", "withdrawn"),
    "withdrawn": ("quoted", "approved"),
    "rejected": (),
}

_ACTION_STATES: dict[RefundState, State] = {
    **dict.fromkeys((*OFFERED, "awaiting_approval"), "waiting"),
    **dict.fromkeys(WITH_BILLING, "done"),
}

_OF_CUSTOMER = (
    select(refunds)
    .where(
        (refunds.c.customer_email == bindparam("email"))
        | refunds.c.order_id.in_(bindparam("order_ids", expanding=True))
    )
    .order_by(refunds.c.id)
)
_ADD = insert(refunds).returning(refunds.c.id)
_UPDATE = update(refunds).where(refunds.c.id == bindparam("row_id"))


class IllegalMove(Refused):
    """A refund cannot go from the state that it is in to the one asked for."""


class Elsewhere(BaseModel):
    """What billing has refunded on an order since our request, without our id. In minor units."""

    model_config = ConfigDict(frozen=True)

    amount: int
    total: int
    """Billing's total with it."""
    ids: tuple[str, ...] = ()


class LedgerRow(BaseModel):
    """Amounts are in minor units."""

    model_config = ConfigDict(frozen=True)

    id: int = 0
    """0 until it is saved."""
    order_id: str
    customer_email: str | None
    thread_id: str
    ticket_id: str
    state: RefundState
    currency: str
    amount: int
    asked: int
    items: dict[str, int] = {}
    shipping: int = 0
    """The part of the amount that returns shipping."""
    purpose: Purpose | None = None
    points_returned: int = 0
    points_revoked: int = 0
    refunded_before: int = 0
    """The order's own refunded figure when this row was last worked out."""
    confirmed: bool = False
    approval_id: str | None = None
    """The verdict that granted or rejected it."""
    created_at: datetime
    expires_at: datetime | None = None
    requested_at: datetime | None = None
    paid_at: datetime | None = None
    payment_reference: str | None = None
    billing_ids: list[str] = []
    """The billing system's own ids of the refunds that were made for this one."""
    payment_problem: str | None = None
    """Why a requested refund waits for a person to pay it."""
    failed_at: datetime | None = None
    """When billing reported that its payment did not arrive."""
    elsewhere: Elsewhere | None = None
    """It may be this refund. A person says."""
    not_ours: list[str] = []
    """Billing's ids of the refunds that a person said are not this one."""

    @property
    def refund_id(self) -> str:
        return f"RF-{self.id}"

    @property
    def money(self) -> str:
        return format_money(self.amount, self.currency)

    @property
    def elsewhere_in_words(self) -> str:
        if not (seen := self.elsewhere):
            return ""
        ids = f" ({', '.join(seen.ids)})" if seen.ids else ""
        return f"Billing has since refunded {format_money(seen.amount, self.currency)}{ids} without our id."

    @property
    def is_offered(self) -> bool:
        return self.state in OFFERED

    @property
    def is_lapsed_grant(self) -> bool:
        return self.state == "expired" and self.approval_id is not None

    def action(self) -> Action:
        """The refund as an action, with no id or consent."""
        reviewed = self.state == "awaiting_approval" or self.approval_id is not None
        return Action(
            kind="refund",
            arguments={"order_id": self.order_id, "currency": self.currency, "amount": self.amount},
            needs=("customer", "reviewer") if reviewed else ("customer",),
            state=_ACTION_STATES.get(self.state, "closed"),
            refund_id=self.id or None,
            **self.model_dump(
                include={"thread_id", "ticket_id", "customer_email", "created_at", "expires_at"}
            ),
        )

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def to(self, state: RefundState, now: datetime, **changes: object) -> Self:
        """The row in another state, with that state's times set. Raises IllegalMove.

        A move to `quoted` or `approved` takes its `expires_at` from the caller, who knows the policy.
        """
        stamps: dict[str, object] = {}
        if state == "awaiting_approval":
            stamps = {"expires_at": None}
        elif state == "requested":
            stamps = {"confirmed": True, "requested_at": self.requested_at or now, "paid_at": None}
        elif state == "paid":
            stamps = {
                "paid_at": self.paid_at or now,
                "payment_problem": None,
                "failed_at": None,
                "elsewhere": None,
            }
        moved = self.but(**{**stamps, **changes, "state": state})
        _check_move(self.as_of(now), moved)
        return moved

    def as_of(self, now: datetime) -> Self:
        """Expiry holds from its moment, whether or not a sweep has written it down."""
        lapsed = self.state in OFFERED and self.expires_at is not None and self.expires_at < now
        return self.but(state="expired") if lapsed else self

    def summary(self) -> RefundSummary:
        amount = from_minor(self.amount, self.currency)
        return RefundSummary(order_id=self.order_id, amount=amount, currency=self.currency, state=self.state)


def _check_move(old: LedgerRow, new: LedgerRow) -> None:
    if new.state != old.state and new.state not in _MOVES[old.state]:
        raise IllegalMove(f"{old.refund_id} is {old.state}, so it cannot become {new.state}")
    if (old.state, new.state) == ("expired", "requested") and not new.approval_id:
        raise IllegalMove(f"{old.refund_id} has expired, so only a reviewer can send it to billing")
    if old.state in WITH_BILLING and (new.order_id, new.money) != (old.order_id, old.money):
        raise IllegalMove(f"{old.refund_id} is with billing, so its order and amount cannot change")
    if (old.state, new.state) == ("paid", "requested") and not new.payment_problem:
        raise IllegalMove(f"{old.refund_id} is paid, and only a failed payment reopens it")


def load_rows(
    connection: Connection, email: str | None, order_ids: Collection[str], now: datetime
) -> list[LedgerRow]:
    """The customer's own rows, and anyone's rows on these orders."""
    rows = connection.execute(_OF_CUSTOMER, {"email": email, "order_ids": list(order_ids)}).mappings()
    return [LedgerRow(**row).as_of(now) for row in rows]


def last_refunded(connection: Connection, email: str) -> Sequence[str]:
    """The order of the customer's latest row, if they have any."""
    theirs = select(refunds.c.order_id).where(refunds.c.customer_email == email)
    return connection.scalars(theirs.order_by(refunds.c.id.desc()).limit(1)).all()


def load_row(connection: Connection, row_id: int, *, lock: bool = False) -> LedgerRow | None:
    wanted = select(refunds).where(refunds.c.id == row_id)
    row = connection.execute(wanted.with_for_update() if lock else wanted).mappings().first()
    return LedgerRow(**row) if row else None


def save_row(connection: Connection, row: LedgerRow) -> LedgerRow:
    """Add the row or replace the stored one, and keep its action in step. Raises IllegalMove."""
    values = row.model_dump(exclude={"id"})
    if not row.id:
        row = row.but(id=connection.execute(_ADD, values).scalar_one())
        add_action(connection, row)
        return row
    if stored := load_row(connection, row.id, lock=True):
        _check_move(stored, row)
        # Setting a payment's ids, even to what they were, has the whole thread indexed again.
        values = {
            name: value for name, value in values.items() if getattr(row, name) != getattr(stored, name)
        }
    if values:
        connection.execute(_UPDATE, {**values, "row_id": row.id})
    if action := action_of_refund(connection, row.id):  # it goes when its thread is removed
        revise(connection, action, _in_step(action, row))
    return row


def add_action(connection: Connection, row: LedgerRow) -> None:
    """For a new row. One that starts out granted or confirmed has that consent."""
    granted = row.approval_id is not None and row.state not in ("awaiting_approval", "rejected")
    given: dict[Party, bool] = {"customer": row.confirmed, "reviewer": granted}
    consents = {party: Consent(via="earlier", at=row.created_at) for party, has in given.items() if has}
    save_action(connection, row.action().but(consents=consents))


def _in_step(action: Action, row: LedgerRow) -> Action:
    """A change to the row can take consent away. Only `consent` gives it."""
    wanted = row.action()
    if action.state == "ready" and wanted.state == "waiting" and wanted.digest == action.digest:
        return action
    if not row.confirmed:
        action = action.without_consent("customer")
    if row.state in ("quoted", "awaiting_approval"):
        action = action.without_consent("reviewer")
    return action.but(**wanted.model_dump(include={"arguments", "needs", "state", "expires_at"}))


def overtaken(connection: Connection, row: LedgerRow) -> bool:
    """Whether another refund on the order has come since, which may be for the same thing."""
    later = select(refunds.c.id).where(
        refunds.c.order_id == row.order_id, refunds.c.id > row.id, refunds.c.state.in_((*OPEN, "paid"))
    )
    return connection.execute(later.limit(1)).first() is not None


def expire_offers(connection: Connection, now: datetime) -> None:
    lapsed = refunds.c.state.in_(OFFERED) & (refunds.c.expires_at < now)
    connection.execute(update(refunds).where(lapsed).values(state="expired"))
    close_lapsed(connection, now)


def emit_refund_event(
    connection: Connection,
    event_type: Literal["refund.requested", "refund.paid", "refund.failed"],
    row: LedgerRow,
    now: datetime,
) -> None:
    details = row.model_dump(
        include={"ticket_id", "thread_id", "approval_id", "items", "points_returned", "points_revoked"}
    )
    data = RefundData(**row.summary().model_dump(), refund_id=row.refund_id, **details)
    emit(
        connection,
        RefundEvent(id=new_event_id(), type=event_type, subject=row.ticket_id, time=now, data=data),
    )
