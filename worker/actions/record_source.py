"""Reads what an action is checked against when there is no ticket in hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from infra.actions.model import Action
from infra.actions.store import money_is_blocked, thread_actions
from infra.contracts import Order
from infra.store import Store
from infra.store.ledger import load_rows
from worker.actions.procedure import look_again
from worker.actions.stored_facts import Records, StoredFacts
from worker.billing.locking import lock_ledger
from worker.billing.source import OrderSource, OrdersUnavailable, read_orders
from worker.billing.stored import stored_orders
from worker.policy.live import LivePolicy
from worker.procedures.proposal import Calls, Lookup


@dataclass(frozen=True)
class Outside:
    """What other systems say."""

    orders: list[Order] | None
    """None while the order system is down."""
    lookups: dict[int, Lookup]

    @property
    def is_down(self) -> bool:
        return self.orders is None or any(lookup.down for lookup in self.lookups.values())


@dataclass(frozen=True)
class RecordSource:
    store: Store
    policy: LivePolicy
    live_orders: OrderSource | None
    calls: Calls | None

    def ask(self, action: Action | None) -> Outside:
        """Call it outside any transaction."""
        self.policy.refresh()
        if action is None or action.customer_email is None:
            return Outside([], {})
        # One that has started may have changed the account itself.
        not_started = [action] if action.state != "running" else []
        lookups = look_again(not_started, self.policy.on(self.store.now().date()), self.calls)
        names = [str(action.arguments["order_id"])] if "order_id" in action.arguments else []
        return Outside(self.orders(action.customer_email, names), lookups)

    def locked(self, connection: Connection, action: Action, outside: Outside) -> Records:
        now, email, orders = self.store.now(), action.customer_email, outside.orders or []
        lock_ledger(self.store, connection, email, orders)
        stored = StoredFacts(
            now=now,
            orders=orders,
            orders_down=outside.orders is None,
            ledger=load_rows(connection, email, [order.order_id for order in orders], now),
            actions=thread_actions(connection, action.thread_id),
            security_pending=money_is_blocked(connection, email),
            lookups=outside.lookups,
        )
        return Records(stored, self.policy.on(now.date()))

    def orders(self, email: str, names: Sequence[str] = ()) -> list[Order] | None:
        if self.live_orders is None:
            with self.store.read() as connection:
                return stored_orders(connection, email)
        try:
            return read_orders(self.live_orders, email, names)
        except OrdersUnavailable:
            return None
