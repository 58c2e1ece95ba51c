"""All that this package knows of the first two data formats. Each kind of record takes one step here.

Both formats numbered their files 1, as today's does, so a step tells them by their keys, and leaves a
record of today as it is. A case stays as it was written, since sign-offs and incidents name its digest.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from infra.actions.offers import Seen
from infra.store.ledger import LedgerRow
from worker.actions.stored_facts import StoredFacts
from worker.understanding.context import ThreadContext


class _WrittenContext(ThreadContext):
    """Both formats kept a thread's offers in its context, and had no actions."""

    offers: dict[int, int] = Field(default={})
    last_offers: tuple[int, ...] | None = None

    @classmethod
    def read(cls, written: Mapping[str, Any]) -> "_WrittenContext":
        request = written.get("request") or {}
        if not request.keys() & {"text", "amounts", "partial", "whole"}:
            return cls(**written)
        figures = [
            {**amount, "role": "asked" if amount.get("asked") else "background"}
            for amount in request.get("amounts", ())
        ]
        unread = {**request, "figures": figures, "scope": "unclear", "sure": False}
        return cls(**{**written, "request": unread, "request_words": request.get("text")})

    def seen(self, row: LedgerRow, last_reply: str) -> Seen:
        # Format 1 did not record which offer came last, but an offer always stated its sum.
        is_last = row.money in last_reply if self.last_offers is None else row.id in self.last_offers
        return "last" if is_last else "earlier"


def upgraded_context(
    written: Mapping[str, Any], ledger: list[LedgerRow], last_reply: str
) -> tuple[ThreadContext, dict[int, Seen]]:
    """Today's context, and the offers that it held, by their rows in the ledger."""
    old = _WrittenContext.read(written)
    offers = {row.id: old.seen(row, last_reply) for row in ledger if old.offers.get(row.id) == row.amount}
    return ThreadContext(**{name: getattr(old, name) for name in ThreadContext.model_fields}), offers


def upgraded_situation(stored: Mapping[str, Any], last_reply: str) -> StoredFacts:
    """The facts that were kept with a decision."""
    situation, before = StoredFacts.model_validate({**stored, "context": {}}), stored.get("last_reply")
    situation.context, offers = upgraded_context(stored.get("context", {}), situation.ledger, last_reply)
    for row in situation.ledger:
        if seen := offers.get(row.id):
            situation.actions.append(row.action().but(id=row.id))
            situation.offered[row.id] = "never" if (seen, before) == ("last", "undelivered") else seen
    if before == "reviewer_asked" and "last" not in situation.offered.values():
        situation.yes_doubt = "staff_asked"
    return situation


def upgrade_transcript(transcript: list[dict[str, Any]]) -> None:
    """Format 1's search returned clauses."""
    for entry in transcript:
        if entry["type"] == "tool_result" and "clauses" in entry["data"]:
            entry["data"]["passages"] = entry["data"].pop("clauses")


def context_for_digest(written: dict[str, Any]) -> Any:
    """The same from a case file, whose numbers are text, and from a run, which spelt out empty fields."""
    typed = _WrittenContext.read(written).model_dump(mode="json", include=set(written))
    if request := written.get("request"):
        typed["request"] = {**request, "unknown_orders": int(request.get("unknown_orders", 0))}
    return _without_empty({**written, **typed})


def _without_empty(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_empty(each) for each in value]
    if isinstance(value, dict):
        return {name: _without_empty(each) for name, each in value.items() if each}
    return value
