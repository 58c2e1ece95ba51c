"""Which replies go to customers without a person's say. Until someone chooses, none."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

from pydantic import Field, field_validator

from infra.auto_send import Pairs, covers, lists, read_pairs
from infra.settings import EnvSettings
from infra.store.conversation import StoredDecision
from infra.store.deliveries import is_holding

_DAILY_CAP = 10
_SAMPLE_PERCENT = 5

Chosen = Callable[[], str | None]
"""The policy folder's entries. Where it gives a list, even an empty one, that replaces the environment's."""


@dataclass(frozen=True)
class AutoSend:
    pairs: Pairs = frozenset()
    daily_cap: int = _DAILY_CAP
    sample_percent: float = _SAMPLE_PERCENT
    chosen: Chosen | None = None

    def covers(self, decision: StoredDecision) -> bool:
        return covers(self._in_force(), decision)

    def samples(self, decision: StoredDecision) -> bool:
        """Whether it is among the few of a category that a person still reads, to keep it measured."""
        if decision.revision > 1 or is_holding(decision):
            return False
        if lists(self._in_force(), decision.intent, decision):
            return False
        return zlib.crc32(decision.ticket_id.encode()) % 10_000 < self.sample_percent * 100

    def _in_force(self) -> Pairs:
        entries = self.chosen() if self.chosen else None
        return self.pairs if entries is None else read_pairs(entries)


class AutoSendSettings(EnvSettings):
    auto_send: str = ""
    auto_send_daily_cap: int = Field(default=_DAILY_CAP, gt=0)
    auto_send_sample_percent: float = Field(default=_SAMPLE_PERCENT, ge=0, le=100)

    @field_validator("auto_send")
    @classmethod
    def _readable(cls, text: str) -> str:
        read_pairs(text)
        return text

    def rules(self, chosen: Chosen | None = None) -> AutoSend:
        return AutoSend(
            read_pairs(self.auto_send), self.auto_send_daily_cap, self.auto_send_sample_percent, chosen
        )
