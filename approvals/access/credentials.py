"""The API token, and what the first start makes. Only hashes are stored."""

import hmac
import secrets
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select

from approvals.access.passwords import digest, hash_password, new_password
from infra.store import Store
from infra.store.review_tables import reviewers
from infra.store.state import get_state, set_state

FIRST_REVIEWER = "admin"
_TOKEN_HASH = "api_token_hash"


@dataclass(frozen=True)
class FirstCredentials:
    """What this start made. None where there was one already."""

    token: str | None
    password: str | None


def replace_token(connection: Connection) -> str:
    token = f"sc_{secrets.token_urlsafe(32)}"
    set_state(connection, _TOKEN_HASH, digest(token))
    return token


def token_matches(store: Store, configured: str | None, given: str) -> bool:
    if configured:
        return hmac.compare_digest(digest(configured), digest(given))
    with store.read() as connection:
        return hmac.compare_digest(get_state(connection, _TOKEN_HASH, ""), digest(given))


def ensure_credentials(store: Store, configured_token: str | None) -> FirstCredentials:
    token = password = None
    with store.write() as connection:
        store.lock(connection, "first credentials")
        if not configured_token and not get_state(connection, _TOKEN_HASH):
            token = replace_token(connection)
        if connection.scalar(select(reviewers.c.login).limit(1)) is None:
            password = new_password()
            admin = {"login": FIRST_REVIEWER, "name": FIRST_REVIEWER, "role": "admin"}
            connection.execute(
                insert(reviewers).values(
                    **admin, password_hash=hash_password(password), created_at=store.now()
                )
            )
    return FirstCredentials(token, password)
