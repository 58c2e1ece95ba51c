"""Brings the ledger and one Stripe charge into agreement, and pays what is requested if paying is on.

Every run starts from what Stripe shows now. So a crash, a repeated or late webhook, and a refund made by
hand are all the same case, and a refund is made only where Stripe shows none for our row.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import stripe
from sqlalchemy import Connection
from sqlalchemy.exc import NoResultFound

from infra.actions.store import propose
from infra.contracts import Order
from infra.contracts.money import from_minor
from infra.errors import Refused
from infra.store import Store
from infra.store.conversation import lock_thread, thread_tickets
from infra.store.ledger import WITH_BILLING, LedgerRow, load_row, load_rows
from worker.actions.stored_facts import Records, StoredFacts
from worker.actions.unpaid_refund import unpaid_refund
from worker.billing.matching import made_elsewhere, match_refunds
from worker.billing.stripe.amounts import to_stripe
from worker.billing.stripe.api import StripeApi, explain
from worker.billing.stripe.charges import FAILED, OUR_ID, charge_order, our_id, refunds_of
from worker.billing.stripe.payments import PaymentReader
from worker.billing.stripe.schedule import ours_to_pay, payable_now
from worker.policy.live import LivePolicy
from worker.threads.announcing import put_before_a_reviewer

SaveProgress = Callable[[Connection, LedgerRow, LedgerRow, datetime], object]
"""Saves a row's change from the first to the second, with its event and audit entry."""

_NOBODY = "unknown@stripe.invalid"  # a charge is fetched by its id here, so whose it is plays no part
_TRIES_AFTER_500 = 3


@dataclass(frozen=True)
class _Seen:
    charge: stripe.Charge
    refunds: Sequence[stripe.Refund]
    order: Order


class StripeRefunds:
    def __init__(
        self, store: Store, api: StripeApi, policy: LivePolicy, save: SaveProgress, *, pays: bool
    ) -> None:
        self._store, self._api, self._save, self._pays = store, api, save, pays
        self._policy = policy

    def settle(self, charge_id: str, retries: int = 0) -> None:
        """Raises OrdersUnavailable, and is then safe to run again."""
        rows = self._rows(charge_id)
        if not rows:
            return
        with self._api.client() as client:
            try:
                seen = self._follow(client, charge_id)
            except stripe.InvalidRequestError as error:
                if error.code != "resource_missing":
                    raise
                for row in filter(self._may_pay, rows):
                    self._give_up(row, "Stripe has no such charge under this key.")
                return
            # Only rows that were there before Stripe was read, and as they stand after it.
            for row in self._rows(charge_id):
                # Noting a refund made elsewhere can have lost to someone's change of the row.
                is_clear = not made_elsewhere(seen.order, self._rows(charge_id), row)
                if any(row.id == earlier.id for earlier in rows) and is_clear and self._may_pay(row):
                    self._pay(client, seen, row, retries)
                    seen = self._follow(client, charge_id)

    def _rows(self, charge_id: str) -> list[LedgerRow]:
        with self._store.read() as connection:
            rows = load_rows(connection, None, [charge_id], self._store.now())
        return [row for row in rows if row.state in WITH_BILLING]

    def _follow(self, client: stripe.StripeClient, charge_id: str) -> _Seen:
        """Read the charge, and record what has become of each of our refunds on it."""
        rows = self._rows(charge_id)
        charge = client.v1.charges.retrieve(charge_id)
        refunds = refunds_of(client, charge)
        seen = _Seen(charge, refunds, charge_order(charge, refunds, _NOBODY))
        shown = match_refunds(seen.order, rows).shown
        for row in rows:
            made = next((refund for refund in refunds if refund.id == shown.get(row.id)), None)
            new = _followed(row, made, refunds, self._store.now())
            self._change(row, new.but(elsewhere=made_elsewhere(seen.order, rows, new)))
        return seen

    def _may_pay(self, row: LedgerRow) -> bool:
        with self._store.read() as connection:
            current = load_row(connection, row.id)
            return self._pays and current is not None and bool(payable_now(connection, [current]))

    def _pay(self, client: stripe.StripeClient, seen: _Seen, row: LedgerRow, retries: int) -> None:
        try:
            self._check(client, seen, row)
            amount = to_stripe(from_minor(row.amount, row.currency), row.currency)
        except Refused as refusal:
            self._give_up(row, str(refusal))
            return
        if not self._may_pay(row):  # the checks took time, in which someone may have paused
            return
        try:
            refund = client.v1.refunds.create(
                {
                    "charge": row.order_id,
                    "amount": amount,
                    "reason": "duplicate" if row.purpose == "double_charge" else "requested_by_customer",
                    "metadata": {OUR_ID: row.refund_id},
                },
                # Another installation on the same account has an RF-1 too.
                {"idempotency_key": f"{row.refund_id}:{row.order_id}"},
            )
        except stripe.APIError as error:
            if error.http_status != 500 or retries < _TRIES_AFTER_500:
                raise
            # Stripe replays a 500 for as long as it keeps the key, and another key could pay twice.
            self._give_up(row, "Stripe keeps answering 500, and may yet make the refund: look there first.")
        except (stripe.InvalidRequestError, stripe.CardError, stripe.IdempotencyError) as error:
            if error.http_status in (409, 429) or error.code == "lock_timeout":
                raise
            self._give_up(row, f"{explain(error)}.")
        else:
            self._change(row, row.but(billing_ids=[refund.id]))

    def _check(self, client: stripe.StripeClient, seen: _Seen, row: LedgerRow) -> None:
        """Raises Refused if the charge is no longer what the customer's yes or the verdict was about."""
        if seen.order.currency != row.currency:
            raise Refused(f"The charge is in {seen.order.currency}.")
        payment = PaymentReader(client, _NOBODY).of_charge(seen.charge)
        if payment.order.disputed:
            raise Refused("The charge is disputed.")
        # A reviewer has seen what is odd about the invoice, but a credit may have come since.
        if doubt := payment.returned or (None if row.approval_id else payment.order.needs_person):
            raise Refused(doubt)

    def _give_up(self, row: LedgerRow, problem: str) -> None:
        self._change(row, row.but(payment_problem=problem))

    def _change(self, old: LedgerRow, new: LedgerRow) -> None:
        if new == old:
            return
        with self._store.write() as connection:
            with suppress(NoResultFound):  # it may have been erased
                lock_thread(connection, old.thread_id)
            # If someone else has changed the row meanwhile, the next run starts from their change.
            if load_row(connection, old.id, lock=True) == old:
                self._save(connection, old, new, self._store.now())
                stops_us = new.elsewhere and not old.elsewhere and ours_to_pay(connection, [new])
                if stops_us or new.payment_problem not in (None, old.payment_problem):
                    self._tell_a_person(connection, new)

    def _tell_a_person(self, connection: Connection, row: LedgerRow) -> None:
        """Without its thread there can be no record, and the Refunds page has to do."""
        if ticket := next(reversed(thread_tickets(connection, row.thread_id)), None):
            now = self._store.now()
            propose(connection, unpaid_refund(row, now))
            put_before_a_reviewer(
                connection, ticket, Records(StoredFacts(now=now), self._policy.on(now.date()))
            )


def _followed(
    row: LedgerRow, made: stripe.Refund | None, refunds: Sequence[stripe.Refund], now: datetime
) -> LedgerRow:
    """The row as Stripe's refunds leave it. `made` is the one that stands for it, if any has not failed."""
    if made:
        row = row.but(billing_ids=[made.id], payment_problem=None, failed_at=None)
        if made.status == "succeeded" and row.state == "requested":
            return row.to("paid", now, payment_reference=made.id)
        if made.status == "requires_action" and row.state == "requested":
            return row.but(payment_problem=f"Stripe's refund {made.id} waits for the customer's details.")
        return row
    for refund in refunds:
        known = refund.id in (*row.billing_ids, row.payment_reference)
        unrecorded = our_id(refund) == row.refund_id and row.state == "requested" and not row.failed_at
        if refund.status in FAILED and (known or unrecorded):
            if row.payment_reference not in (None, refund.id):
                return row.but(billing_ids=[])  # it was also paid in some other way
            cause = getattr(refund, "failure_reason", None) or refund.status
            problem = f"Stripe's refund {refund.id} did not arrive ({cause})."
            undone: dict[str, object] = {"billing_ids": [], "payment_reference": None}
            return row.to("requested", now, payment_problem=problem, failed_at=now, **undone)
    return row
