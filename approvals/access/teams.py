"""The teams that people are in. Routing rules give records the same names."""

from sqlalchemy import Connection, select

from approvals.inputs import login_of
from infra.store.review_tables import reviewers


def teams_of(connection: Connection, name: str) -> list[str]:
    """Empty for a name that has no account."""
    return connection.scalar(select(reviewers.c.teams).where(reviewers.c.login == login_of(name))) or []
