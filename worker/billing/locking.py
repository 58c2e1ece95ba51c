"""The lock under which a customer's refunds are added up."""

from collections.abc import Sequence

from sqlalchemy import Connection

from infra.contracts import Order
from infra.store import Store


def lock_ledger(store: Store, connection: Connection, email: str | None, orders: Sequence[Order]) -> None:
    # By owner, so that two contacts on one order wait for each other too.
    owners = {email, *(order.customer_email for order in orders)}
    store.lock(connection, *(f"ledger:{owner}" for owner in owners))
