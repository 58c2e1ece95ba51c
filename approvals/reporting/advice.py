"""Which kinds of reply could go out by themselves, and which of those that do are getting worse."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row

from approvals.access import roles
from approvals.inputs import BadInput
from infra.outcomes.figures import grouped
from infra.store import Store
from infra.store.state import get_state, set_state

_LEVEL, _DEFAULT_LEVEL = "auto_send_level", 90
_Z = 1.96


@dataclass(frozen=True)
class Recommendation:
    pair: str
    """CATEGORY:ORIGIN, as the auto-send setting names it."""
    handled: int
    """Conversations whose draft a person sent or discarded."""
    unedited: int
    good: int
    """Sent unedited, and not reported, reopened or rated no since."""
    lower_bound: float
    automatic: int
    automatic_good: int
    recommended: bool
    falling: bool
    """It goes out by itself, and we are 95% sure that it is below the level."""

    @property
    def advice(self) -> str:
        if self.automatic:
            return "Falling" if self.falling else "On"
        return "Recommended" if self.recommended else "Not yet"


def recommend(rows: Sequence[Row[Any]], level: int) -> list[Recommendation]:
    """`level` is in percent. Nothing here changes what is sent."""
    found = []
    for pair, group in sorted(grouped(rows, "pair").items()):
        read = [row.missed for row in group if row.draft != "automatic"]
        unread = [row.missed for row in group if row.draft == "automatic"]
        # Apart, since few customers complain: the many unread would hide what reviewers find.
        below = any(1 - lower_bound(sum(each), len(each)) < level / 100 for each in (read, unread))
        bound, unedited = (
            lower_bound(read.count(False), len(read)),
            [r.draft for r in group].count("unedited"),
        )
        found.append(
            Recommendation(
                pair,
                handled=len(read),
                unedited=unedited,
                good=read.count(False),
                lower_bound=bound,
                automatic=len(unread),
                automatic_good=unread.count(False),
                recommended=bound * 100 >= level and not below,
                falling=bool(unread) and below,
            )
        )
    return found


def lower_bound(good: int, total: int) -> float:
    """The lower end of the 95% Wilson interval."""
    spread = _Z * math.sqrt(good * (total - good) / (total or 1) + _Z**2 / 4)
    return max(0.0, (good + _Z**2 / 2 - spread) / (total + _Z**2))


def read_level(connection: Connection) -> int:
    return int(get_state(connection, _LEVEL, _DEFAULT_LEVEL))


def set_level(store: Store, level: int, actor: str) -> None:
    if not 50 <= level <= 99:
        raise BadInput("the level is a percentage from 50 to 99")
    with store.write() as connection:
        roles.require(connection, actor, "administer")
        set_state(connection, _LEVEL, level)
