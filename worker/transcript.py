"""What happened in one run, and each piece of evidence as it was then."""

from dataclasses import dataclass, field
from typing import Any, Literal

from infra.contracts import Order
from infra.store.ledger import LedgerRow
from worker.policy.model import Clause

Evidence = dict[str, Any]


@dataclass
class Transcript:
    entries: list[dict[str, Any]] = field(default_factory=list)

    def add(
        self, kind: Literal["step", "tool_call", "tool_result", "decision"], name: str, data: object
    ) -> None:
        self.entries.append({"type": kind, "name": name, "data": data})

    def step(self, name: str, **data: object) -> None:
        self.add("step", name, data)


def evidence_of(source: Order | Clause | LedgerRow) -> Evidence:
    """The reference, with a copy of what it points at."""
    if isinstance(source, Order):
        return {f"order:{source.order_id}": source.model_dump(mode="json", exclude_defaults=True)}
    if isinstance(source, Clause):
        return {source.ref: {"title": source.title, "text": dict(source.text)}}
    return {f"refund:{source.refund_id}": source.summary().model_dump(mode="json")}
