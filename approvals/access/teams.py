"""The teams that people are in. Routing rules give records the same names."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from approvals.inputs import BadInput, login_of
from infra.store.review_tables import reviewers

_LONGEST_TEAM = 200


def teams_of(connection: Connection, name: str) -> list[str]:
    """Empty for a name that has no account."""
    return connection.scalar(select(reviewers.c.teams).where(reviewers.c.login == login_of(name))) or []


def read_teams(typed: Iterable[str]) -> tuple[str, ...]:
    """In order, and each once. Where two differ only in case, the first spelling stays."""
    teams: dict[str, str] = {}
    for team in filter(None, map(str.strip, typed)):
        if len(team) > _LONGEST_TEAM or not team.isprintable():
            raise BadInput(f"a team's name is at most {_LONGEST_TEAM} printable characters")
        teams.setdefault(team.casefold(), team)
    return tuple(team for _, team in sorted(teams.items()))
