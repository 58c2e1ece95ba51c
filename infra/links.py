"""Signed links for a customer. Whoever holds one has read the reply that carried it."""

import hashlib
import re
import secrets

from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy import Connection

from infra.store.state import get_state, set_state, upsert
from infra.store.tables import state

_KEY, _PUBLIC_URL = "link_key", "public_url"
_TOKEN = re.compile(r"(?<=/)\.?[\w-]{8,200}\.[\w-]{43}(?![\w-])", re.ASCII)


def switch_links(connection: Connection, public_url: str | None) -> None:
    """A worker does this as it starts. It is stored, so that a reviewer's command gives the same links."""
    if public_url:
        new_key = upsert(connection, state).values(key=_KEY, value=secrets.token_hex(32))
        connection.execute(new_key.on_conflict_do_nothing())
    if get_state(connection, _PUBLIC_URL) != public_url:
        set_state(connection, _PUBLIC_URL, public_url)


def signed_link(connection: Connection, page: str, *values: str) -> str | None:
    """`PUBLIC_URL/page/TOKEN`, or None while links are off. The values can be read, so give only ids."""
    if (public_url := get_state(connection, _PUBLIC_URL)) is None:
        return None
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


def without_tokens(text: str) -> str:
    """For anybody but the customer, who could otherwise press the button for them."""
    return _TOKEN.sub("…", text)


def _signer(key: str, page: str) -> URLSafeSerializer:
    return URLSafeSerializer(key, salt=page, signer_kwargs={"digest_method": hashlib.sha256})
