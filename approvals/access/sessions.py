"""Signing in and out. Sessions and failed attempts are rows, so every process sees the same ones."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, and_, delete, insert, literal, select, update

from approvals.access.passwords import digest, hash_password, password_matches
from approvals.access.roles import ACCOUNT_COLUMNS, Account
from approvals.inputs import login_of
from approvals.reporting.audit import log_account
from infra.contracts.fields import storable
from infra.errors import Refused
from infra.store import Store
from infra.store.columns import UtcTime
from infra.store.review_tables import reviewer_sessions, reviewers, sign_in_attempts

SESSION_LIFE = timedelta(days=7)
ATTEMPT_WINDOW = timedelta(minutes=15)
# The tight limit is on the pair, so that one stranger cannot lock a reviewer out.
_MOST_FOR_PAIR, _MOST_FOR_NAME, _MOST_FOR_ADDRESS = 5, 25, 50


class WrongPassword(Refused):
    def __init__(self) -> None:
        super().__init__("that name and password do not match")


class TooManyAttempts(Refused):
    def __init__(self) -> None:
        super().__init__(f"too many failed attempts; try again in {ATTEMPT_WINDOW.seconds // 60} minutes")


@dataclass(frozen=True)
class Session:
    account: Account
    token_hash: str
    csrf_token: str
    notice: dict[str, str] | None

    @property
    def name(self) -> str:
        return self.account.name


def sign_in(store: Store, name: str, password: str, address: str) -> str:
    """Returns the new session's token."""
    login = login_of(str(storable(name)))
    unchanged = _check_password(store, login, password, address)
    attempts = sign_in_attempts.c
    with store.write() as connection:
        connection.execute(
            delete(sign_in_attempts).where(attempts.login_hash == digest(login), attempts.address == address)
        )
        return start_session(connection, unchanged, store.now())


def change_own_password(store: Store, name: str, current: str, new: str, address: str) -> str:
    """Ends all their sessions, as this one's cookie may have been copied too. Returns a new one's token."""
    login, new_hash = login_of(name), hash_password(new)
    unchanged = _check_password(store, login, current, address)
    with store.write() as connection:
        if not connection.execute(update(reviewers).where(unchanged).values(password_hash=new_hash)).rowcount:
            raise WrongPassword
        forget_sign_ins(connection, login)
        log_account(connection, "password_changed", name, name, "inbox", store.now())
        return start_session(connection, reviewers.c.login == login, store.now())


def start_session(connection: Connection, whose: ColumnElement[bool], now: datetime) -> str:
    """Returns the token of a new session for the account that matches."""
    token = secrets.token_urlsafe(32)
    session = select(literal(digest(token)), reviewers.c.login, literal(now + SESSION_LIFE, UtcTime))
    connection.execute(delete(reviewer_sessions).where(reviewer_sessions.c.expires_at <= now))
    connection.execute(
        insert(reviewer_sessions).from_select(["token_hash", "login", "expires_at"], session.where(whose))
    )
    return token


def find_session(store: Store, token: str) -> Session | None:
    wanted = (
        select(*ACCOUNT_COLUMNS, reviewer_sessions.c.notice)
        .join(reviewer_sessions, reviewer_sessions.c.login == reviewers.c.login)
        .where(reviewer_sessions.c.token_hash == digest(token), reviewer_sessions.c.expires_at > store.now())
    )
    with store.read() as connection:
        row = connection.execute(wanted).first()
    return Session(Account.of(row), digest(token), digest(f"csrf:{token}"), row.notice) if row else None


def set_notice(store: Store, session: Session, notice: dict[str, str] | None) -> None:
    own = reviewer_sessions.c.token_hash == session.token_hash
    with store.write() as connection:
        connection.execute(update(reviewer_sessions).where(own).values(notice=notice))


def sign_out(store: Store, session: Session) -> None:
    with store.write() as connection:
        connection.execute(
            delete(reviewer_sessions).where(reviewer_sessions.c.token_hash == session.token_hash)
        )


def forget_sign_ins(connection: Connection, login: str) -> None:
    """Ends their sessions, and lifts a lock-out."""
    connection.execute(delete(reviewer_sessions).where(reviewer_sessions.c.login == login))
    connection.execute(delete(sign_in_attempts).where(sign_in_attempts.c.login_hash == digest(login)))


def _check_password(store: Store, login: str, password: str, address: str) -> ColumnElement[bool]:
    """Returns what matches the account, unless its password is changed while the old one is being checked."""
    _count_attempt(store, digest(login), address)
    with store.read() as connection:
        password_hash = connection.scalar(select(reviewers.c.password_hash).where(reviewers.c.login == login))
    if not password_matches(password_hash, password):
        raise WrongPassword
    return and_(reviewers.c.login == login, reviewers.c.password_hash == password_hash)


def _count_attempt(store: Store, login_hash: str, address: str) -> None:
    """Counted before the password is checked, or parallel guesses would all pass the limit."""
    now, attempts = store.now(), sign_in_attempts.c
    with store.write() as connection:
        store.lock(connection, "sign-in attempts")
        connection.execute(delete(sign_in_attempts).where(attempts.at <= now - ATTEMPT_WINDOW))
        for_name = connection.scalars(select(attempts.address).where(attempts.login_hash == login_hash)).all()
        for_address = connection.scalars(select(attempts.id).where(attempts.address == address)).all()
        if (
            for_name.count(address) >= _MOST_FOR_PAIR
            or len(for_name) >= _MOST_FOR_NAME
            or len(for_address) >= _MOST_FOR_ADDRESS
        ):
            raise TooManyAttempts
        connection.execute(
            insert(sign_in_attempts), {"login_hash": login_hash, "address": address, "at": now}
        )
