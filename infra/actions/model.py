"""An action: typed arguments, whose consent it needs, and how far it has come."""

import hashlib
import json
from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, JsonValue

Party = Literal["customer", "reviewer"]
Blocks = Literal["nothing", "thread", "money"]
State = Literal["waiting", "ready", "running", "done", "failed", "unknown", "closed"]


class Consent(BaseModel):
    model_config = ConfigDict(frozen=True)

    via: Literal["message", "link", "reviewer", "earlier"]
    """`earlier` is consent that was given before actions were kept."""
    name: str | None = None
    """The ticket's id, or the reviewer's name."""
    at: datetime


class Action(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int = 0
    """0 until it is saved."""
    kind: str
    arguments: dict[str, JsonValue] = {}
    needs: tuple[Party, ...]
    consents: dict[Party, Consent] = {}
    blocks: Blocks = "nothing"
    """While it waits, `thread` stops automatic replies. `money` also stops a yes in the address's others."""
    state: State = "waiting"
    """`ready` has all its consents, and `running` has started. Of an `unknown` one, no answer came back."""
    thread_id: str
    ticket_id: str
    customer_email: str | None
    refund_id: int | None = None
    """The ledger row that is its detail."""
    record_id: int | None = None
    """The pending record on which a reviewer decides it."""
    note: str | None = None
    """For the reviewer: what to do, or what went wrong."""
    result: dict[str, JsonValue] = {}
    created_at: datetime
    expires_at: datetime | None = None
    started_at: datetime | None = None
    finished_at: datetime | None = None

    @property
    def action_id(self) -> str:
        return f"ACT-{self.id}"

    @property
    def digest(self) -> str:
        """Consent names it, so changed arguments void consent."""
        content = json.dumps([self.kind, self.arguments], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:32]

    @property
    def lacks(self) -> list[Party]:
        return [party for party in self.needs if party not in self.consents]

    def waits_for(self, party: Party) -> bool:
        return self.state == "waiting" and party in self.lacks

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def needing(self, *parties: Party) -> Self:
        return self.but(needs=tuple(sorted({*self.needs, *parties})))

    def without_consent(self, party: Party) -> Self:
        return self.but(consents={who: given for who, given in self.consents.items() if who != party})

    def as_of(self, now: datetime) -> Self:
        """An offer lapses at its moment, whether or not a sweep has written that down."""
        lapsed = self.waits_for("customer") and self.expires_at is not None and self.expires_at < now
        return self.but(state="closed") if lapsed else self
