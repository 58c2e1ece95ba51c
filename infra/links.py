"""Signed links for a customer. Whoever holds one has read the reply that carried it."""

import hashlib
import secrets

from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy import Connection

from infra.store.state import get_state, upsert
from infra.store.tables import state

_KEY = "link_key"


def signed_link(connection: Connection, public_url: str, page: str, *values: str) -> str:
    """`public_url/page/TOKEN`. It needs a write transaction. The values can be read, so give only ids."""
    if get_state(connection, _KEY) is None:
        new_key = upsert(connection, state).values(key=_KEY, value=secrets.token_hex(32))
        connection.execute(new_key.on_conflict_do_nothing())
    return f"{public_url.rstrip('/')}/{page}/{_signer(get_state(connection, _KEY), page).dumps(values)}"


def read_link(connection: Connection, page: str, token: str) -> list[str] | None:
    """The values, or None if we did not sign this token for this page. The page says if it still counts."""
    if (key := get_state(connection, _KEY)) is None:
        return None
    try:
        values: list[str] = _signer(key, page).loads(token)
    except BadData:
        return None
    return values


def _signer(key: str, page: str) -> URLSafeSerializer:
    return URLSafeSerializer(key, salt=page, signer_kwargs={"digest_method": hashlib.sha256})
