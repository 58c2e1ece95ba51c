"""Signed links for a customer. Whoever holds one has read the reply that carried it."""

import hashlib
import logging
import re

from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy import Connection

from infra.errors import Unavailable
from infra.store.secret_key import SecretLocked
from infra.store.state import get_state, set_state
from infra.store.stored_secrets import ensure_signing_key, signing_key

log = logging.getLogger(__name__)

_PUBLIC_URL = "public_url"
_TOKEN = re.compile(r"(?<=/)\.?[\w-]{8,200}\.[\w-]{43}(?![\w-])", re.ASCII)


def switch_links(connection: Connection, public_url: str | None) -> None:
    """A worker does this as it starts. It is stored, so that a reviewer's command gives the same links."""
    try:
        if public_url:
            ensure_signing_key(connection, "link_key")
    except SecretLocked as problem:
        log.error("Replies may go out without links. %s", problem)
    if get_state(connection, _PUBLIC_URL) != public_url:
        set_state(connection, _PUBLIC_URL, public_url)


def signed_link(connection: Connection, page: str, *values: str) -> str | None:
    """`PUBLIC_URL/page/TOKEN`, or None while links are off. The values can be read, so give only ids."""
    if (public_url := get_state(connection, _PUBLIC_URL)) is None:
        return None
    try:
        key = signing_key(connection, "link_key")
    except SecretLocked as problem:
        # The customer can still answer by mail, so the reply is not held up.
        log.error("A reply goes out without its link. %s", problem)
        return None
    return key and f"{public_url.rstrip('/')}/{page}/{_signer(key, page).dumps(values)}"


def read_link(connection: Connection, page: str, token: str) -> list[str] | None:
    """The values, or None if we did not sign this token for this page. The page says if it still counts."""
    try:
        key = signing_key(connection, "link_key")
    except SecretLocked as problem:
        log.error("A customer's link cannot be checked. %s", problem)
        raise Unavailable("we cannot check this link just now; try later, or reply to our message") from None
    if key is None:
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
