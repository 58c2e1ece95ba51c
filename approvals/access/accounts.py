"""Named reviewers and the API token. Only hashes are stored."""

import hashlib
import hmac
import re
import secrets
import threading
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy import Connection, delete, insert, select, update

from approvals.access.roles import ACCOUNT_COLUMNS, Account, Role
from approvals.inputs import BadInput, NotFound, exact_amount, login_of, person_name
from infra.contracts.money import to_minor
from infra.errors import Refused
from infra.store import Store
from infra.store.review_tables import reviewer_sessions, reviewers, sign_in_attempts
from infra.store.state import get_state, set_state, upsert

FIRST_REVIEWER = "admin"
SHORTEST_PASSWORD = 10
_TOKEN_HASH = "api_token_hash"
_HASHER = PasswordHasher()
# Each hash takes 64 MB, so a burst of sign-ins must queue.
_HASHING = threading.Semaphore(2)


class NoSuchReviewer(NotFound):
    def __init__(self, name: str) -> None:
        super().__init__(f"there is no reviewer {name}")


@dataclass(frozen=True)
class FirstCredentials:
    """What this start made. None where there was one already."""

    token: str | None
    password: str | None


def digest(secret: str) -> str:
    """For random tokens, which need no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_password() -> str:
    letters = "abcdefghjkmnpqrstuvwxyz23456789"
    return "-".join("".join(secrets.choice(letters) for _ in range(5)) for _ in range(4))


def add_reviewer(
    store: Store, name: str, password: str | None, role: Role | None = None, ceilings: Sequence[str] = ()
) -> None:
    """Without a password, the account is for single sign-on. Without a role, only the first is an admin."""
    name = person_name(name)
    row = _reviewer_row(name, password, store.now())
    with store.write() as connection:
        first = connection.scalar(select(reviewers.c.login).limit(1)) is None
        role = role or ("admin" if first and not ceilings else "reviewer")
        row |= {"role": role, "ceilings": _read_ceilings(role, ceilings)}
        added = upsert(connection, reviewers).on_conflict_do_nothing().returning(reviewers.c.login)
        if connection.scalar(added, row) is None:
            raise Refused(f"there is already a reviewer {name}")


def set_password(store: Store, name: str, password: str) -> None:
    """Also signs the reviewer out everywhere and lifts a lock-out."""
    change = update(reviewers).where(reviewers.c.login == login_of(name))
    change = change.values(password_hash=_hash_password(password))
    with store.write() as connection:
        if not connection.execute(change).rowcount:
            raise NoSuchReviewer(name)
        _forget_sign_ins(connection, login_of(name))


def remove_reviewer(store: Store, name: str) -> None:
    with store.write() as connection:
        if not connection.execute(delete(reviewers).where(reviewers.c.login == login_of(name))).rowcount:
            raise NoSuchReviewer(name)
        _forget_sign_ins(connection, login_of(name))


def set_role(store: Store, name: str, role: Role, ceilings: Sequence[str] = ()) -> None:
    """Takes effect on the account's next request. Each ceiling is written like "USD 500"."""
    change = update(reviewers).where(reviewers.c.login == login_of(name))
    with store.write() as connection:
        if not connection.execute(change.values(role=role, ceilings=_read_ceilings(role, ceilings))).rowcount:
            raise NoSuchReviewer(name)


def list_reviewers(connection: Connection) -> list[tuple[Account, datetime]]:
    """Each account, with when it was added."""
    rows = connection.execute(select(*ACCOUNT_COLUMNS, reviewers.c.created_at).order_by(reviewers.c.login))
    return [(Account.of(row), row.created_at) for row in rows]


def password_matches(password_hash: str | None, password: str) -> bool:
    """Takes as long for a name that has no hash, so the time gives no names away."""
    try:
        with _HASHING:
            _HASHER.verify(password_hash or _decoy_hash(), _typed(password))
    except VerifyMismatchError:
        return False
    return bool(password_hash)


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
            connection.execute(insert(reviewers), _reviewer_row(FIRST_REVIEWER, password, store.now()))
    return FirstCredentials(token, password)


def _read_ceilings(role: Role, written: Sequence[str]) -> dict[str, int]:
    if written and role != "reviewer":
        raise BadInput("only the role reviewer takes a refund ceiling")
    ceilings = {}
    for text in written:
        if not (found := re.fullmatch(r"([A-Z]{3}) *([0-9][0-9., ]*)", text.strip().upper())):
            raise BadInput('write a ceiling as a currency code and an amount, such as "USD 500"')
        currency, amount = found.groups()
        ceilings[currency] = to_minor(exact_amount(amount, currency), currency) if amount.strip("0.,") else 0
    return ceilings


def _reviewer_row(name: str, password: str | None, now: datetime) -> dict[str, object]:
    return {
        "login": login_of(name),
        "name": name,
        "password_hash": "" if password is None else _hash_password(password),
        "role": "admin",
        "created_at": now,
    }


def _hash_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise BadInput(f"a password needs at least {SHORTEST_PASSWORD} characters")
    with _HASHING:
        return _HASHER.hash(_typed(password))


def _typed(password: str) -> bytes:
    # Keyboards differ in how they compose an accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy_hash() -> str:
    return _HASHER.hash(new_password())


def _forget_sign_ins(connection: Connection, login: str) -> None:
    connection.execute(delete(reviewer_sessions).where(reviewer_sessions.c.login == login))
    connection.execute(delete(sign_in_attempts).where(sign_in_attempts.c.login_hash == digest(login)))
