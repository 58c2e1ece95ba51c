"""The entries that say which replies may go out unread."""

from itertools import product
from typing import get_args

from infra.contracts import Category, Intent, ReplyOrigin
from infra.store.conversation import StoredDecision
from infra.store.deliveries import is_holding

Pairs = frozenset[tuple[str, str]]
"""Each is an intent or a marked category, and a reply origin."""

MARK = "category="
_INTENTS, _ORIGINS, _CATEGORIES = get_args(Intent), (*get_args(ReplyOrigin), "holding"), get_args(Category)
_NAMES = (*_INTENTS, "*", *(MARK + each for each in _CATEGORIES))


def entries_in(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def read_pairs(text: str) -> Pairs:
    pairs: set[tuple[str, str]] = set()
    for entry in entries_in(text):
        intent, _, origin = entry.partition(":")
        if intent in _CATEGORIES and intent not in _INTENTS:
            intent = MARK + intent
        if intent not in _NAMES or origin not in (*_ORIGINS, "*"):
            raise ValueError(
                "must list INTENT:ORIGIN pairs such as shipping:policy, where INTENT is"
                f" {', '.join(_INTENTS)} or *, and ORIGIN is {', '.join(_ORIGINS)} or *."
                f" A category can stand for INTENT, as in how_to:policy or {MARK}account:policy"
            )
        pairs |= set(
            product(_INTENTS if intent == "*" else [intent], _ORIGINS if origin == "*" else [origin])
        )
    return frozenset(pairs)


def covers(pairs: Pairs, decision: StoredDecision) -> bool:
    return lists(pairs, decision.intent, decision) or lists(pairs, f"{MARK}{decision.category}", decision)


def lists(pairs: Pairs, name: str, decision: StoredDecision) -> bool:
    """A holding text has the origin `policy`, and can also be listed by itself."""
    origins = [decision.reply_origin, *(["holding"] if is_holding(decision) else [])]
    return any((name, origin) in pairs for origin in origins)
