"""Encrypts the mailbox's tokens and our signing keys."""

import sqlalchemy as sa
from alembic import op

from infra.store.secret_key import encrypt

revision = "0026"
down_revision = "0025"

_SECRETS = ("client_secret", "refresh_token", "access_token")
_MAILBOXES = sa.table("mailbox_tokens", *map(sa.column, ("mailbox", *_SECRETS)))
_STATE = sa.table("state", sa.column("key"), sa.column("value", sa.JSON()))


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "sqlite":
        # Or the plain text would stay in the file's free space.
        op.execute("PRAGMA secure_delete = ON")
    for row in connection.execute(sa.select(_MAILBOXES)).mappings().all():
        encrypted = {name: row[name] and encrypt(connection, row[name]) for name in _SECRETS}
        connection.execute(
            _MAILBOXES.update().where(_MAILBOXES.c.mailbox == row["mailbox"]).values(encrypted)
        )
    links = _STATE.c.key == "link_key"
    if link_key := connection.scalar(sa.select(_STATE.c.value).where(links)):
        connection.execute(_STATE.update().where(links).values(value=[encrypt(connection, link_key)]))
    # It signs a cookie that lasts ten minutes, and the next start makes another.
    connection.execute(_STATE.delete().where(_STATE.c.key == "oidc_cookie_key"))
