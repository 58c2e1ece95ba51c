"""The thread that a case starts from, and how earlier formats' memory of offers is read."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, JsonValue, field_validator

from golden.cases.files import Record
from golden.cases.steps import Words
from infra.actions.consent import YesDoubt
from infra.actions.model import Action, Blocks, Party, State
from infra.actions.offers import Seen
from infra.store.ledger import LedgerRow
from worker.actions.stored_facts import Pending
from worker.understanding.context import ThreadContext


class WrittenContext(ThreadContext):
    """A context as a case or a decision has it. Formats 1 and 2 kept the thread's offers here."""

    offers: dict[int, int] = Field(default={})
    last_offers: tuple[int, ...] | None = None

    @classmethod
    def read(cls, written: Mapping[str, Any]) -> "WrittenContext":
        request = written.get("request") or {}
        if not request.keys() & {"text", "amounts", "partial", "whole"}:
            return cls(**written)
        figures = [
            {**amount, "role": "asked" if amount.get("asked") else "background"}
            for amount in request.get("amounts", ())
        ]
        unread = {**request, "figures": figures, "scope": "unclear", "sure": False}
        return cls(**{**written, "request": unread, "request_words": request.get("text")})

    def current(self) -> ThreadContext:
        return ThreadContext(**{name: getattr(self, name) for name in ThreadContext.model_fields})

    def seen(self, row: LedgerRow, last_reply: str) -> Seen | None:
        if self.offers.get(row.id) != row.amount:
            return None
        # Format 1 did not record which offer came last, but an offer always stated its sum.
        is_last = row.money in last_reply if self.last_offers is None else row.id in self.last_offers
        return "last" if is_last else "earlier"


class Exchange(Record):
    said: str
    subject: str = ""
    replies: Words = ()


class EarlierAction(Record):
    """An action that the thread has. A refund's needs only `refund` and `offered`."""

    refund: int | None = None
    """The id of its row in the case's ledger."""
    offered: Seen | None = None
    kind: str = "refund"
    arguments: dict[str, JsonValue] = Field(default={})
    needs: tuple[Party, ...] = ()
    agreed: tuple[Party, ...] = ()
    blocks: Blocks = "nothing"
    state: State = "waiting"

    @classmethod
    def of(cls, action: Action, offered: Seen | None) -> "EarlierAction":
        if action.refund_id:
            return cls(refund=action.refund_id, offered=offered)
        details = action.model_dump(include={"kind", "arguments", "needs", "blocks", "state"})
        return cls(**details, agreed=tuple(action.consents), offered=offered)


class ThreadSoFar(Record):
    """The main thread before the first step. It is put in place, not decided again."""

    exchanges: tuple[Exchange, ...] = Field(min_length=1)
    context: dict[str, Any] = Field(default={})
    """A ThreadContext as it was stored. It is kept as written, since the case's digest covers it."""
    pending: tuple[Pending, ...] = ()
    actions: tuple[EarlierAction, ...] = ()
    yes_doubt: YesDoubt | None = None
    """Why a yes in the first step may not answer our last reply."""

    @field_validator("context")
    @classmethod
    def _is_a_context(cls, context: dict[str, Any]) -> dict[str, Any]:
        WrittenContext.read(context)
        return context
