"""Which replies go to customers without a person's say. With no setting, none."""

from dataclasses import dataclass
from itertools import product
from typing import get_args

from pydantic import Field, field_validator

from infra.contracts import Intent, ReplyOrigin
from infra.settings import EnvSettings
from infra.store.conversation import StoredDecision
from infra.store.deliveries import is_holding

_INTENTS, _ORIGINS = get_args(Intent), (*get_args(ReplyOrigin), "holding")
_DAILY_CAP = 10


@dataclass(frozen=True)
class AutoSend:
    pairs: frozenset[tuple[str, str]] = frozenset()
    """Intent and reply origin."""
    daily_cap: int = _DAILY_CAP

    def covers(self, decision: StoredDecision) -> bool:
        """A holding text has the origin `policy`, and can also be listed by itself."""
        origins = [decision.reply_origin, *(["holding"] if is_holding(decision) else [])]
        return any((decision.intent, origin) in self.pairs for origin in origins)


class AutoSendSettings(EnvSettings):
    auto_send: str = ""
    auto_send_daily_cap: int = Field(default=_DAILY_CAP, gt=0)

    @field_validator("auto_send")
    @classmethod
    def _readable(cls, text: str) -> str:
        read_pairs(text)
        return text

    @property
    def rules(self) -> AutoSend:
        return AutoSend(read_pairs(self.auto_send), self.auto_send_daily_cap)


def read_pairs(text: str) -> frozenset[tuple[str, str]]:
    pairs: set[tuple[str, str]] = set()
    for entry in text.lower().replace(",", " ").split():
        intent, _, origin = entry.partition(":")
        if intent not in (*_INTENTS, "*") or origin not in (*_ORIGINS, "*"):
            raise ValueError(
                "must list INTENT:ORIGIN pairs such as shipping:policy, where INTENT is"
                f" {', '.join(_INTENTS)} or *, and ORIGIN is {', '.join(_ORIGINS)} or *"
            )
        pairs |= set(
            product(_INTENTS if intent == "*" else [intent], _ORIGINS if origin == "*" else [origin])
        )
    return frozenset(pairs)
