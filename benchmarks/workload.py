"""The tickets, and the scripted four-call model, that every benchmark uses."""

import re
import time
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import func, select

from infra.contracts import Order, Ticket
from infra.store import Store, tables
from producers.intake.accepting import submit
from worker.agent.models.base import Brief, ToolCall, ToolResult, Turn
from worker.agent.tool_schemas import CLOSE
from worker.billing.stored import save_orders

Kind = Literal["question", "ordinary", "held"]

_BODIES = {
    "question": "{team} closes its books on {day}. How do I export timesheets to Excel for {team}?",
    "ordinary": "Could you tell me where order {order} is? The {team} team needs it by {day}.",
    "held": "The gateway for the {team} team was dead on {day}. Please refund order {order}.",
}
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SYLLABLES = ("ba", "del", "ko", "lin", "mar", "no", "ri", "sa", "tor", "ven")


def team(number: int) -> str:
    """A name of its own keeps each ticket out of the screen's caches."""
    return "".join(_SYLLABLES[int(digit)] for digit in f"{number:03}").title()


def order(number: int, now: datetime, total: str = "450.00") -> Order:
    ids = {"order_id": f"ORD-{number}", "customer_email": f"buyer{number}@acme.example"}
    facts = {"status": "shipped", "currency": "USD", "total": total, "tracking": f"1Z{number}"}
    return Order.model_validate({**ids, **facts, "placed_at": now - timedelta(days=3)})


def ticket(kind: Kind, number: int) -> Ticket:
    request = _BODIES[kind].format(order=f"ORD-{number}", team=team(number), day=_DAYS[number % 7])
    body = f"Hi,\n\n{request}\n\nThanks,\nAna"
    return Ticket(ticket_id=f"B-{number}", customer_email=f"buyer{number}@acme.example", body=body)


def enqueue(store: Store, kind: Kind, numbers: Iterable[int]) -> None:
    """Each ticket has a customer and an order of its own."""
    numbers = list(numbers)
    with store.write() as connection:
        save_orders(connection, [order(number, store.now()) for number in numbers])
    for number in numbers:
        submit(store, ticket(kind, number))


def backlog(store: Store) -> int:
    with store.read() as connection:
        return connection.execute(select(func.count()).select_from(tables.jobs)).scalar_one()


def wait_until_drained(store: Store, seconds: float = 1800) -> None:
    deadline = time.monotonic() + seconds
    while backlog(store):
        if time.monotonic() > deadline:
            raise TimeoutError("the backlog did not drain")
        time.sleep(0.2)


def script(body: str) -> list[tuple[str, dict[str, Any]]]:
    order_id, held = "".join(re.findall(r"ORD-\d+", body)), "refund" in body
    if not order_id:
        return _question_script(body)
    evidence = [f"order:{order_id}"]
    decision = {"intent": "refund" if held else "shipping", "priority": "P2", "requires_approval": held}
    return [
        ("lookup_order", {"order_id": order_id}),
        (
            "lookup_policy",
            {"question": "Is there a limit on refunds?" if held else "How long does delivery take?"},
        ),
        ("request_approval", {"kind": "refund", "reason": "Over the limit."})
        if held
        else ("draft_reply", {"parts": evidence}),
        (CLOSE, {**decision, "evidence": evidence}),
    ]


def _question_script(body: str) -> list[tuple[str, dict[str, Any]]]:
    evidence = ["policy:export-timesheets#export-timesheets-to-csv-or-excel"]
    return [
        ("lookup_order", {"order_id": ""}),
        ("lookup_policy", {"question": max(body.split("\n\n"), key=len)}),
        ("draft_reply", {"parts": evidence}),
        (CLOSE, {"intent": "other", "priority": "P2", "requires_approval": False, "evidence": evidence}),
    ]


class ScriptedModel:
    name = "scripted"
    judge = None

    def __init__(self, seconds_per_call: float = 0) -> None:
        self._seconds_per_call = seconds_per_call

    def start(self, brief: Brief) -> "_Conversation":
        return _Conversation(brief.body, self._seconds_per_call)


class _Conversation:
    def __init__(self, body: str, seconds_per_call: float) -> None:
        self._calls = iter(script(body))
        self._seconds_per_call = seconds_per_call

    def respond(self, results: Sequence[ToolResult]) -> Turn:
        if self._seconds_per_call:
            time.sleep(self._seconds_per_call)
        return Turn([ToolCall("call", *next(self._calls))])
