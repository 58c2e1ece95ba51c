"""Single sign-on: its settings, and which account a provider's user has."""

import secrets
from collections.abc import Mapping
from typing import Self
from urllib.parse import urlsplit

from pydantic import SecretStr, model_validator
from sqlalchemy import insert, select, update

from approvals.access.roles import NotAllowed, Role
from approvals.access.sessions import start_session
from approvals.inputs import login_of, person_name
from infra.settings import PREFIX, EnvSettings
from infra.store import Store
from infra.store.review_tables import reviewers
from infra.store.state import get_state, set_state

_COOKIE_KEY = "oidc_cookie_key"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class OidcSettings(EnvSettings):
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_new_role: Role | None = None
    """The role of a user who has no account yet. Without it, they are refused."""
    inbox_url: str | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if bool(self.oidc_issuer) != bool(self.oidc_client_id):
            raise ValueError(f"set both {PREFIX}OIDC_ISSUER and {PREFIX}OIDC_CLIENT_ID")
        if self.oidc_issuer:
            url = urlsplit(self.oidc_issuer)
            if url.scheme != "https" and not (url.scheme == "http" and url.hostname in _LOOPBACK):
                raise ValueError(f"{PREFIX}OIDC_ISSUER must start with https://")
        return self


def cookie_key(store: Store) -> str:
    """Signs the cookie that lasts from leaving for the provider to coming back, in every process alike."""
    with store.write() as connection:
        store.lock(connection, _COOKIE_KEY)
        if not (key := get_state(connection, _COOKIE_KEY)):
            set_state(connection, _COOKIE_KEY, key := secrets.token_urlsafe(32))
    return str(key)


def sign_in_with_claims(store: Store, claims: Mapping[str, object], new_role: Role | None) -> str:
    """Takes a validated ID token's claims, and returns a session's token. Raises NotAllowed.

    The address picks the account once. After that only issuer and subject count, as addresses change hands.
    """
    identity = f"{claims['iss']} {claims['sub']}"
    theirs = reviewers.c.identity == identity
    with store.write() as connection:
        store.lock(connection, "single sign-on")
        if connection.scalar(select(reviewers.c.login).where(theirs)) is None:
            # Microsoft Entra leaves email_verified out.
            if "@" not in str(claims.get("email")) or claims.get("email_verified", True) not in (
                True,
                "true",
            ):
                raise NotAllowed("the provider gave no verified address for you")
            name = person_name(str(claims["email"]))
            named = reviewers.c.login == login_of(name)
            account = connection.execute(select(reviewers).where(named)).first()
            if account is None and new_role:
                new = {"login": login_of(name), "name": name, "role": new_role, "identity": identity}
                connection.execute(insert(reviewers).values(**new, password_hash="", created_at=store.now()))
            elif account and not account.identity and not account.password_hash:
                connection.execute(update(reviewers).where(named).values(identity=identity))
            else:
                raise NotAllowed(f"there is no single sign-on account for you as {name}; ask an admin")
        return start_session(connection, theirs, store.now())
