"""The facts that a verdict is bound to, and how two versions of them differ."""

import hashlib
import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from infra.contracts import Order
from infra.contracts.money import format_money
from infra.store.ledger import LedgerRow
from worker.policy.model import Policy

_PROMISED = ("approved", "requested", "paid")


def gather_facts(
    ticket_ids: Sequence[str],
    order: Order | None,
    ledger: Sequence[LedgerRow],
    own_row: int | None,
    policy: Policy,
) -> dict[str, Any]:
    # Another thread's unconfirmed quote comes and goes without changing what this reviewer decides.
    rows = [
        row
        for row in ledger
        if order and row.order_id == order.order_id and (row.id == own_row or row.state in _PROMISED)
    ]
    return {
        "tickets": list(ticket_ids),
        "order": order.model_dump(mode="json", exclude_defaults=True) if order else None,
        "refunds": {
            row.refund_id: f"{format_money(row.amount, row.currency)}, {row.state.replace('_', ' ')}"
            for row in rows
        },
        "policy": {"version": policy.version, "digest": policy.digest},
    }


def token_of(facts: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:10]


def token_of_orders(orders: Sequence[Order], ledger: Sequence[LedgerRow]) -> str:
    """Binds a grant on an order that its record does not name."""
    documents = {order.order_id: order.model_dump(mode="json", exclude_defaults=True) for order in orders}
    rows = [(r.id, r.amount, r.state) for r in ledger if r.order_id in documents and r.state in _PROMISED]
    return token_of({"orders": documents, "refunds": rows})[:6]


def refunds_since(opened_at: datetime, order: Order, ledger: Sequence[LedgerRow]) -> list[str]:
    """The order's refunds that may be newer than the record, in words. A grant carries no time of its own."""
    return [
        f"Refund {row.refund_id} on {row.order_id} is {row.money}, {row.state}."
        for row in ledger
        if row.order_id == order.order_id
        and row.state in _PROMISED
        and (row.requested_at is None or row.requested_at >= opened_at)
    ]


def describe_changes(then: dict[str, Any], now: dict[str, Any]) -> list[str]:
    changes = [
        f"The customer wrote again ({ticket})." for ticket in now["tickets"] if ticket not in then["tickets"]
    ]
    changes += _order_changes(then["order"] or {}, now["order"] or {})
    for refund_id in sorted(then["refunds"].keys() | now["refunds"].keys()):
        before, after = then["refunds"].get(refund_id), now["refunds"].get(refund_id, "closed")
        if before != after:
            changes.append(f"Refund {refund_id} is now {after}" + (f" (was {before})." if before else "."))
    if then["policy"] != now["policy"]:
        before, after = then["policy"]["version"], now["policy"]["version"]
        changes.append(
            f"The policy {after} was edited."
            if before == after
            else f"The policy is now {after} (was {before})."
        )
    return changes


def _order_changes(then: dict[str, Any], now: dict[str, Any]) -> list[str]:
    if then.get("order_id") != now.get("order_id"):
        return [
            f"The order is now {now['order_id']}."
            if now
            else f"Order {then['order_id']} can no longer be found."
        ]
    changes = []
    for name in sorted(name for name in then.keys() | now.keys() if then.get(name) != now.get(name)):
        before, after = then.get(name, "none"), now.get(name, "none")
        detail = f" from {before} to {after}" if isinstance(before, str) and isinstance(after, str) else ""
        changes.append(f"The order's {name.replace('_', ' ')} changed{detail}.")
    return changes
