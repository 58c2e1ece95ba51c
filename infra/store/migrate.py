"""Reads a database's schema revision, and upgrades it."""

from importlib.resources import files

from sqlalchemy import Connection, inspect, text

from infra.errors import Refused


class StoreTooNew(Refused):
    pass


def revisions() -> list[str]:
    """Revision ids, oldest first. Each is the number that starts its file's name."""
    names = (file.name for file in (files("infra.store") / "migrations" / "versions").iterdir())
    return sorted(name.partition("_")[0] for name in names if name[0].isdigit())


def is_current(connection: Connection) -> bool:
    """Whether the database has the newest schema. Raises StoreTooNew."""
    known, current = revisions(), revision_of(connection)
    if current is not None and current not in known:
        raise StoreTooNew(f"a newer release wrote it (schema {current}); upgrade this installation")
    return current == known[-1]


def upgrade(connection: Connection, revision: str) -> None:
    # Alembic is slow to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "infra.store:migrations")
    command.upgrade(config, revision)


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision
