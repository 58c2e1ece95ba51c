"""Refund ledger rows, and the events that they emit. The rules over them are the worker's."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, bindparam, insert, select, update

from infra.contracts import RefundData, RefundEvent, RefundState, RefundSummary
from infra.contracts.money import format_money, from_minor
from infra.store.events import emit, new_event_id
from infra.store.tables import refunds

OFFERED: tuple[RefundState, ...] = ("quoted", "approved")
OPEN: tuple[RefundState, ...] = (*OFFERED, "awaiting_approval", "requested")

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

    @property
    def refund_id(self) -> str:
        return f"RF-{self.id}"

    @property
    def money(self) -> str:
        return format_money(self.amount, self.currency)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def as_of(self, now: datetime) -> Self:
        """Expiry holds from its moment, whether or not a sweep has written it down."""
        lapsed = self.state in OFFERED and self.expires_at is not None and self.expires_at < now
        return self.but(state="expired") if lapsed else self

    def summary(self) -> RefundSummary:
        amount = from_minor(self.amount, self.currency)
        return RefundSummary(order_id=self.order_id, amount=amount, currency=self.currency, state=self.state)


def load_rows(
    connection: Connection, email: str | None, order_ids: Collection[str], now: datetime
) -> list[LedgerRow]:
    """The customer's own rows, and anyone's rows on these orders."""
    rows = connection.execute(_OF_CUSTOMER, {"email": email, "order_ids": list(order_ids)}).mappings()
    return [LedgerRow(**row).as_of(now) for row in rows]


def load_row(connection: Connection, row_id: int) -> LedgerRow | None:
    row = connection.execute(select(refunds).where(refunds.c.id == row_id)).mappings().first()
    return LedgerRow(**row) if row else None


def save_row(connection: Connection, row: LedgerRow) -> LedgerRow:
    values = row.model_dump(exclude={"id"})
    if not row.id:
        return row.but(id=connection.execute(_ADD, values).scalar_one())
    connection.execute(_UPDATE, {**values, "row_id": row.id})
    return row


def expire_offers(connection: Connection, now: datetime) -> None:
    lapsed = refunds.c.state.in_(OFFERED) & (refunds.c.expires_at < now)
    connection.execute(update(refunds).where(lapsed).values(state="expired"))


def emit_refund_event(
    connection: Connection,
    event_type: Literal["refund.requested", "refund.paid"],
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
