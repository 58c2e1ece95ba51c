"""Who acts, and what every command has."""

from abc import ABC, abstractmethod
from typing import Generic, Protocol, TypeVar

from sqlalchemy import Connection

from approvals.access import roles
from approvals.inputs import BadInput, optional_text, person_name
from approvals.reporting import audit
from approvals.review.details import RecordDetails
from infra.review import ReviewRules
from infra.store import Store
from infra.store.conversation import set_owner

Result = TypeVar("Result")
Shown = TypeVar("Shown", covariant=True)


class Services(Protocol):
    @property
    def store(self) -> Store: ...
    @property
    def review_rules(self) -> ReviewRules: ...


class Actor:
    def __init__(self, services: Services, name: str, via: audit.Via) -> None:
        self._services = services
        self.store = services.store
        self.name = person_name(name)
        self.via = via

    @property
    def rules(self) -> ReviewRules:
        # Asked for late, so that a mistake in the policy cannot keep anyone from pausing.
        return self._services.review_rules

    def account(self, connection: Connection) -> roles.Account:
        return roles.account_of(connection, self.name)

    def log(self, connection: Connection, did: str, subject: str, kind: str, **details: str | None) -> None:
        entry = {"at": self.store.now(), "actor": self.name, "via": self.via, "action": did}
        audit.log_entry(connection, entry | {"subject": subject, "kind": kind}, details)

    def wrote_in(self, connection: Connection, thread_id: str, own_words: bool, keep: bool | None) -> None:
        """Whoever writes to a customer in their own words gets the answer, unless `keep` says otherwise."""
        if own_words or keep is not None:
            set_owner(connection, thread_id, None if keep is False else self.name)


class Command(ABC, Generic[Result]):
    @abstractmethod
    def carry_out(self, by: Actor) -> Result:
        """Only `run` calls this, once it has checked the role."""


class Previewed(Protocol[Shown]):
    def preview(self, by: Actor, details: RecordDetails | None) -> Shown: ...


def required(field: str, text: str | None) -> str:
    if words := optional_text(field, text):
        return words
    raise BadInput(f"the {field} is empty")
