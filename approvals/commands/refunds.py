"""What a person, or billing, reports of a refund that was requested."""

from dataclasses import dataclass

from sqlalchemy import Connection

from approvals.commands.base import Actor, Command
from approvals.inputs import NotFound, optional_text
from approvals.reporting import audit
from approvals.review.payments import save_progress
from infra.errors import Refused
from infra.store.ledger import WITH_BILLING, LedgerRow, load_row, save_row
from infra.store.records import row_number


@dataclass(frozen=True)
class MarkPaid(Command[tuple[LedgerRow, bool]]):
    """Returns the row, and whether it had been reported before. A repeat can only add a missing reference."""

    refund_id: str
    reference: str | None = None

    def carry_out(self, by: Actor) -> tuple[LedgerRow, bool]:
        now, reference = by.store.now(), optional_text("reference", self.reference)
        with by.store.write() as connection:
            row = _locked(connection, self.refund_id)
            if row.state not in WITH_BILLING:
                state = row.as_of(now).state.replace("_", " ")
                raise Refused(f"{row.refund_id} is {state}; only a requested refund can be reported paid")
            if reference and row.payment_reference not in (None, reference):
                raise Refused(
                    f"{row.refund_id} was already reported paid with the reference {row.payment_reference}; "
                    "check that it was not paid twice"
                )
            paid = row.to("paid", now, payment_reference=row.payment_reference or reference)
            if paid != row:
                save_progress(connection, row, paid, now, actor=by.name, via=by.via)
        return paid, row.state == "paid"


@dataclass(frozen=True)
class MarkNotOurs(Command[LedgerRow]):
    """Says that what billing refunded elsewhere is not this refund."""

    refund_id: str
    seen: int | None = None
    """Billing's total, as it was shown."""

    def carry_out(self, by: Actor) -> LedgerRow:
        with by.store.write() as connection:
            row = _locked(connection, self.refund_id)
            if row.elsewhere is None:
                raise Refused(f"billing shows no other refund that could be {row.refund_id}")
            if self.seen not in (None, row.elsewhere.total):
                raise Refused(f"billing's refunds on {row.order_id} have changed; please look again")
            audit.log_payment(connection, row, by.name, by.via, "not_ours", by.store.now())
            not_ours, total = [*row.not_ours, *row.elsewhere.ids], row.elsewhere.total
            return save_row(connection, row.but(elsewhere=None, not_ours=not_ours, refunded_before=total))


def _locked(connection: Connection, refund_id: str) -> LedgerRow:
    row = load_row(connection, row_number(refund_id, "RF") or 0, lock=True)
    if row is None:
        raise NotFound(f"there is no refund {refund_id}")
    return row
