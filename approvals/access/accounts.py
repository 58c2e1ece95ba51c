"""Adding, changing and removing people. Pages and commands both come here, and each change is audited."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, Row, delete, insert, select, update

from approvals.access.passwords import hash_password
from approvals.access.roles import Account, Role, read_ceilings
from approvals.access.sessions import forget_sign_ins
from approvals.access.teams import read_teams
from approvals.inputs import BadInput, NotFound, login_of, person_name
from approvals.reporting.audit import Via, log_account
from infra.contracts.fields import Email, storable
from infra.errors import Refused
from infra.store import Store
from infra.store.conversation import lock_thread, set_owner
from infra.store.review_tables import removed_reviewers, reviewers, thread_visits
from infra.store.tables import approvals, threads

ACCOUNTS_LOCK = "accounts"


class NoSuchReviewer(NotFound):
    def __init__(self, name: str) -> None:
        super().__init__(f"there is no reviewer {name}")


@dataclass(frozen=True)
class ChangedBy:
    name: str
    via: Via


_SHELL = ChangedBy("command line", "command")


@dataclass(frozen=True)
class Person:
    account: Account
    signs_in: Literal["password", "single sign-on", "invited"]
    added: datetime

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> "Person":
        if row.password_hash:
            return cls(Account.of(row), "password", row.created_at)
        return cls(Account.of(row), "single sign-on" if row.identity else "invited", row.created_at)


@dataclass(frozen=True)
class Work:
    """The conversations and pending records that are one person's."""

    thread_ids: Sequence[str] = ()
    record_ids: Sequence[int] = ()

    def __str__(self) -> str:
        counts = (len(self.thread_ids), "conversation"), (len(self.record_ids), "waiting request")
        return " and ".join(f"{count} {noun}{'s' * (count > 1)}" for count, noun in counts if count)

    @property
    def freed_text(self) -> str:
        return f" {self} went back to the team." if self.thread_ids or self.record_ids else ""


def list_people(connection: Connection) -> list[Person]:
    return [Person.of(row) for row in connection.execute(select(reviewers).order_by(reviewers.c.login))]


def find_person(connection: Connection, name: str) -> Person:
    return Person.of(_row(connection, name))


def work_of(connection: Connection, name: str) -> Work:
    # A verdict by command or API stores the name as it was typed.
    login = login_of(name)
    owned = select(threads.c.id, threads.c.owner).where(threads.c.owner.is_not(None))
    assigned = select(approvals.c.id, approvals.c.assignee).where(
        approvals.c.status == "pending", approvals.c.assignee.is_not(None)
    )
    return Work(
        sorted(id for id, whose in connection.execute(owned) if login_of(whose) == login),
        sorted(id for id, whose in connection.execute(assigned) if login_of(whose) == login),
    )


def add_reviewer(
    store: Store,
    name: str,
    password: str | None,
    role: Role | None = None,
    ceilings: Sequence[str] = (),
    teams: Sequence[str] = (),
    *,
    by: ChangedBy = _SHELL,
) -> Account:
    """Without a password, it invites them to single sign-on. Without a role, only the first is an admin."""
    name = person_name(name) if password is not None else person_name(_address(name))
    password_hash = "" if password is None else hash_password(password)
    with _changing(store, by) as connection:
        logins = connection.scalars(select(reviewers.c.login)).all()
        if (login := login_of(name)) in logins:
            raise Refused(f"there is already a reviewer {name}")
        role = role or ("reviewer" if logins or ceilings else "admin")
        account = Account(name, role, read_ceilings(role, ceilings), read_teams(teams))
        row = {"login": login, "password_hash": password_hash, "created_at": store.now()}
        connection.execute(insert(reviewers), vars(account) | row)
        connection.execute(delete(removed_reviewers).where(removed_reviewers.c.login == login))
        did = "added" if password_hash else "invited"
        log_account(connection, did, name, by.name, by.via, store.now(), account.summary)
    return account


def change_reviewer(
    store: Store,
    name: str,
    *,
    role: Role | None = None,
    ceilings: Sequence[str] | None = None,
    teams: Sequence[str] | None = None,
    by: ChangedBy = _SHELL,
) -> Work:
    """Changes what is given, from their next request on. Returns the work that a new viewer gave up."""
    with _changing(store, by) as connection:
        old = find_person(connection, name).account
        new = replace(old, role=role or old.role, teams=old.teams if teams is None else read_teams(teams))
        if ceilings is not None or new.role != "reviewer":
            new = replace(new, ceilings=read_ceilings(new.role, ceilings or ()))
        if new == old:
            return Work()
        if new.role != "admin":
            _keep_an_admin(connection, old)
        connection.execute(update(reviewers).where(reviewers.c.login == login_of(name)).values(vars(new)))
        freed = Work() if new.may("act") else _free_work(connection, old.name)
        note = f"Now: {new.summary} Before: {old.summary}{freed.freed_text}"
        log_account(connection, "changed", old.name, by.name, by.via, store.now(), note)
    return freed


def set_password(store: Store, name: str, password: str, *, by: ChangedBy = _SHELL) -> None:
    """Also signs the reviewer out everywhere and lifts a lock-out."""
    password_hash = hash_password(password)
    with _changing(store, by) as connection:
        row = _row(connection, name)
        connection.execute(
            update(reviewers).where(reviewers.c.login == row.login).values(password_hash=password_hash)
        )
        forget_sign_ins(connection, row.login)
        log_account(connection, "password_reset", row.name, by.name, by.via, store.now())


def remove_reviewer(store: Store, name: str, *, by: ChangedBy = _SHELL) -> Work:
    """Signs them out. Returns the work that was theirs, and is now nobody's."""
    with _changing(store, by) as connection:
        row = _row(connection, name)
        _keep_an_admin(connection, Account.of(row))
        connection.execute(delete(reviewers).where(reviewers.c.login == row.login))
        connection.execute(delete(removed_reviewers).where(removed_reviewers.c.login == row.login))
        connection.execute(insert(removed_reviewers).values(login=row.login, identity=row.identity))
        forget_sign_ins(connection, row.login)
        freed = _free_work(connection, row.name)
        note = f"Before: {Account.of(row).summary}{freed.freed_text}"
        log_account(connection, "removed", row.name, by.name, by.via, store.now(), note)
    return freed


@contextmanager
def _changing(store: Store, by: ChangedBy) -> Iterator[Connection]:
    with store.write() as connection:
        # Or two admins could remove each other.
        store.lock(connection, ACCOUNTS_LOCK)
        if by.via != "command":
            find_person(connection, by.name).account.require("administer")
        yield connection


def _row(connection: Connection, name: str) -> Row[*tuple[Any, ...]]:
    named = reviewers.c.login == login_of(str(storable(name)))
    if row := connection.execute(select(reviewers).where(named)).first():
        return row
    raise NoSuchReviewer(name)


def _address(typed: str) -> str:
    try:
        return TypeAdapter(Email).validate_python(typed)
    except ValidationError:
        raise BadInput("single sign-on needs their email address, such as kim@acme.example") from None


def _keep_an_admin(connection: Connection, leaving: Account) -> None:
    """An invitation does not count, since it may never be taken up."""
    others = [person for person in list_people(connection) if person.account.name != leaving.name]
    if leaving.role == "admin" and not any(
        person.account.role == "admin" and person.signs_in != "invited" for person in others
    ):
        raise Refused(
            f"{leaving.name} is the last admin; first make an admin of someone else who can sign in"
        )


def _free_work(connection: Connection, name: str) -> Work:
    work = work_of(connection, name)
    for thread_id in work.thread_ids:
        if login_of(lock_thread(connection, thread_id).owner or "") == login_of(name):
            set_owner(connection, thread_id, None)
    connection.execute(update(approvals).where(approvals.c.id.in_(work.record_ids)).values(assignee=None))
    connection.execute(delete(thread_visits).where(thread_visits.c.reviewer == name))
    return work
