"""What happened in one run, and each piece of evidence as it was then."""

from dataclasses import dataclass, field
from typing import Any, Literal

from infra.contracts import Order
from worker.knowledge.passages import Passage
from worker.policy.model import Clause
from worker.replies.parts import Source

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


def evidence_of(source: Source) -> Evidence:
    """The reference, with a copy of what it points at."""
    if isinstance(source, Order):
        return {f"order:{source.order_id}": source.model_dump(mode="json", exclude_defaults=True)}
    if isinstance(source, Passage) and source.clause:
        return evidence_of(source.clause)
    if isinstance(source, Passage):
        link = {"url": source.url} if source.url else {}
        return {source.ref: {"title": source.title, "text": {source.language: source.text}, **link}}
    if isinstance(source, Clause):
        return {source.ref: {"title": source.title, "text": dict(source.text)}}
    return {f"refund:{source.refund_id}": source.summary().model_dump(mode="json")}
