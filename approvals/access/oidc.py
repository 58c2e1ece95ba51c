"""Single sign-on: its settings, and which account a provider's user has."""

import re
from collections.abc import Mapping
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import SecretStr, field_validator, model_validator
from pydantic_settings import NoDecode
from sqlalchemy import Connection, insert, select, update

from approvals.access.accounts import ACCOUNTS_LOCK
from approvals.access.roles import Account, NotAllowed, Role
from approvals.access.sessions import start_session
from approvals.inputs import login_of, person_name
from approvals.reporting.audit import log_account
from infra.settings import PREFIX, EnvSettings
from infra.store import Store
from infra.store.review_tables import removed_reviewers, reviewers

Claims = Mapping[str, object]

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Microsoft Entra has only the second, and sends it only if the registration asks for it.
_PROOFS = ("email_verified", "xms_edov")
_GOOGLE = ("https://accounts.google.com", "accounts.google.com")


class OidcSettings(EnvSettings):
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_new_role: Role | None = None
    """The role of a user who has no account yet. Without it, they are refused."""
    oidc_domains: Annotated[tuple[str, ...], NoDecode] = ()
    """If there are any, only addresses at these may use single sign-on."""
    inbox_url: str | None = None

    @field_validator("oidc_domains", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        domains = [domain.removeprefix("@") for domain in given.lower().replace(",", " ").split()]
        if not all(re.fullmatch(r"[\w-]+(\.[\w-]+)+", domain) for domain in domains):
            raise ValueError("write domains with commas between them, such as acme.example,acme.test")
        return domains

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if bool(self.oidc_issuer) != bool(self.oidc_client_id):
            raise ValueError(f"set both {PREFIX}OIDC_ISSUER and {PREFIX}OIDC_CLIENT_ID")
        if self.oidc_issuer:
            url = urlsplit(self.oidc_issuer)
            if url.scheme != "https" and not (url.scheme == "http" and url.hostname in _LOOPBACK):
                raise ValueError(f"{PREFIX}OIDC_ISSUER must start with https://")
        return self


class AddressNotProved(NotAllowed):
    def __init__(self, detail: str) -> None:
        super().__init__(f"the provider has not proved that the address is yours: {detail}")


class ProofMissing(AddressNotProved):
    """The claims say nothing either way. The provider's UserInfo may."""


def sign_in_with_claims(store: Store, claims: Claims, settings: OidcSettings) -> str:
    """Takes a validated ID token's claims, and returns a session's token. Raises NotAllowed.

    A proved address picks the account once. Then only issuer and subject count, as addresses change hands.
    """
    identity = f"{claims['iss']} {claims['sub']}"
    theirs = reviewers.c.identity == identity
    with store.write() as connection:
        store.lock(connection, ACCOUNTS_LOCK)
        known = connection.scalar(select(reviewers.c.name).where(theirs))
        name = known or _proved_address(claims)
        if settings.oidc_domains and _domain(name) not in settings.oidc_domains:
            raise NotAllowed(f"addresses at {_domain(name)} cannot sign in here")
        if not known:
            account = _invited(connection, name, identity)
            if account is None:
                account = Account(name, _new_role(connection, name, identity, settings))
                row = {"login": login_of(name), "password_hash": "", "identity": identity}
                connection.execute(insert(reviewers).values(**vars(account), **row, created_at=store.now()))
            log_account(
                connection, "joined", account.name, account.name, "inbox", store.now(), account.summary
            )
        return start_session(connection, theirs, store.now())


def with_user_info(claims: Claims, user_info: Claims) -> Claims:
    """The address and its proof are taken together, or one address could borrow another's proof."""
    if user_info.get("sub") != claims["sub"]:
        raise ValueError("UserInfo is about another subject than the ID token")
    return {**claims, **{name: user_info.get(name) for name in ("email", *_PROOFS)}}


def _proved_address(claims: Claims) -> str:
    address = claims.get("email")
    proofs = [claims[name] for name in _PROOFS if claims.get(name) is not None]
    if not all(str(proof).lower() in ("true", "1") for proof in proofs):
        raise AddressNotProved("verify it there first")
    if not isinstance(address, str) or "@" not in address:
        raise ProofMissing("it gave no address")
    if not proofs:
        raise ProofMissing("it must send email_verified or, for Microsoft, the optional claim xms_edov")
    # Anyone can make a Google account on another provider's address, and keep it after losing the mailbox.
    if claims["iss"] in _GOOGLE and not claims.get("hd") and _domain(address) != "gmail.com":
        raise AddressNotProved("use your Google Workspace account")
    return person_name(address)


def _invited(connection: Connection, address: str, identity: str) -> Account | None:
    """Ties the invitation for this address, if there is one, to the identity."""
    named = reviewers.c.login == login_of(address)
    if (row := connection.execute(select(reviewers).where(named)).first()) is None:
        return None
    # A login folds ß into ss, but those are two domains. Bytes fold only A to Z.
    if row.identity or row.password_hash or row.name.encode().lower() != address.encode().lower():
        raise _no_account(address)
    connection.execute(update(reviewers).where(named).values(identity=identity))
    return Account.of(row)


def _new_role(connection: Connection, address: str, identity: str, settings: OidcSettings) -> Role:
    removed = removed_reviewers.c
    was_removed = select(removed.login).where(
        (removed.login == login_of(address)) | (removed.identity == identity)
    )
    if settings.oidc_new_role is None or connection.scalar(was_removed):
        raise _no_account(address)
    if identity.partition(" ")[0] in _GOOGLE and not settings.oidc_domains:
        raise NotAllowed(f"Google signs anybody in, so new accounts need {PREFIX}OIDC_DOMAINS; ask an admin")
    return settings.oidc_new_role


def _no_account(address: str) -> NotAllowed:
    return NotAllowed(f"there is no single sign-on account for you as {address}; ask an admin")


def _domain(address: str) -> str:
    return address.rpartition("@")[2].encode().lower().decode()
