"""Which replies go to customers without a person's say. With no setting, none."""

import zlib
from dataclasses import dataclass
from itertools import product
from typing import get_args

from pydantic import Field, field_validator

from infra.contracts import Category, Intent, ReplyOrigin
from infra.settings import EnvSettings
from infra.store.conversation import StoredDecision
from infra.store.deliveries import is_holding

_INTENTS, _ORIGINS = get_args(Intent), (*get_args(ReplyOrigin), "holding")
_CATEGORIES, _MARK = get_args(Category), "category="
_NAMES = (*_INTENTS, "*", *(_MARK + each for each in _CATEGORIES))
_DAILY_CAP = 10
_SAMPLE_PERCENT = 5


@dataclass(frozen=True)
class AutoSend:
    pairs: frozenset[tuple[str, str]] = frozenset()
    """An intent or a marked category, and a reply origin."""
    daily_cap: int = _DAILY_CAP
    sample_percent: float = _SAMPLE_PERCENT

    def covers(self, decision: StoredDecision) -> bool:
        return self._lists(decision.intent, decision) or self._lists(f"{_MARK}{decision.category}", decision)

    def samples(self, decision: StoredDecision) -> bool:
        """Whether it is among the few of a category that a person still reads, to keep it measured."""
        if decision.revision > 1 or is_holding(decision) or self._lists(decision.intent, decision):
            return False
        return zlib.crc32(decision.ticket_id.encode()) % 10_000 < self.sample_percent * 100

    def _lists(self, name: str, decision: StoredDecision) -> bool:
        """A holding text has the origin `policy`, and can also be listed by itself."""
        origins = [decision.reply_origin, *(["holding"] if is_holding(decision) else [])]
        return any((name, origin) in self.pairs for origin in origins)


class AutoSendSettings(EnvSettings):
    auto_send: str = ""
    auto_send_daily_cap: int = Field(default=_DAILY_CAP, gt=0)
    auto_send_sample_percent: float = Field(default=_SAMPLE_PERCENT, ge=0, le=100)

    @field_validator("auto_send")
    @classmethod
    def _readable(cls, text: str) -> str:
        read_pairs(text)
        return text

    @property
    def rules(self) -> AutoSend:
        return AutoSend(read_pairs(self.auto_send), self.auto_send_daily_cap, self.auto_send_sample_percent)


def read_pairs(text: str) -> frozenset[tuple[str, str]]:
    pairs: set[tuple[str, str]] = set()
    for entry in text.lower().replace(",", " ").split():
        intent, _, origin = entry.partition(":")
        if intent in _CATEGORIES and intent not in _INTENTS:
            intent = _MARK + intent
        if intent not in _NAMES or origin not in (*_ORIGINS, "*"):
            raise ValueError(
                "must list INTENT:ORIGIN pairs such as shipping:policy, where INTENT is"
                f" {', '.join(_INTENTS)} or *, and ORIGIN is {', '.join(_ORIGINS)} or *."
                f" A category can stand for INTENT, as in how_to:policy or {_MARK}account:policy"
            )
        pairs |= set(
            product(_INTENTS if intent == "*" else [intent], _ORIGINS if origin == "*" else [origin])
        )
    return frozenset(pairs)
