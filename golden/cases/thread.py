"""The thread that a case starts from."""

from typing import Any

from pydantic import Field, JsonValue, field_validator

from golden.cases.earlier_formats import upgraded_context
from golden.cases.files import Record
from golden.cases.steps import Words
from infra.actions.consent import YesDoubt
from infra.actions.model import Action, Blocks, Party, State
from infra.actions.offers import Seen
from worker.actions.stored_facts import Pending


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
        upgraded_context(context, [], "")
        return context
