"""What each role may do. Pages, the API and the commands all ask here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import Connection, Row, func, select

from approvals.inputs import BadInput, exact_amount, login_of
from approvals.wording import money
from infra.contracts.money import to_minor
from infra.errors import Refused
from infra.store.ledger import LedgerRow
from infra.store.review_tables import reviewers
from infra.store.tables import refunds

Role = Literal["admin", "reviewer", "viewer"]
Power = Literal["act", "administer"]
"""To act is to change anything about a ticket, a reply or a refund. Every role may read."""

ACCOUNT_COLUMNS = reviewers.c["name", "role", "ceilings", "teams"]
_POWERS: dict[Role, tuple[Power, ...]] = {"admin": ("act", "administer"), "reviewer": ("act",), "viewer": ()}
_PROMISED = ("approved", "requested", "paid")


class NotAllowed(Refused):
    """The account's role or refund ceiling forbids it."""


@dataclass(frozen=True)
class Account:
    name: str
    role: Role
    ceilings: dict[str, int] = field(default_factory=dict)
    """The most that they may grant on one order, in minor units by currency. Empty means no limit."""
    teams: tuple[str, ...] = ()

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> "Account":
        return cls(row.name, row.role, row.ceilings, tuple(row.teams))

    @property
    def ceiling_text(self) -> str:
        return "; ".join(money(amount, currency) for currency, amount in sorted(self.ceilings.items()))

    @property
    def summary(self) -> str:
        ceiling = f", up to {self.ceiling_text}" if self.ceilings else ""
        teams = f", in {' and '.join(self.teams)}" if self.teams else ""
        return f"{self.role.capitalize()}{ceiling}{teams}."

    def may(self, power: Power) -> bool:
        return power in _POWERS[self.role]

    def require(self, power: Power) -> None:
        if not self.may(power):
            needed = "an admin" if power == "administer" else "a reviewer or an admin"
            raise NotAllowed(f"this needs {needed}, and the account {self.name} is a {self.role}")


def read_ceilings(role: Role, written: Sequence[str]) -> dict[str, int]:
    """Each is written like "USD 500"."""
    from babel.numbers import is_currency  # slow to import

    if written and role != "reviewer":
        raise BadInput("only the role reviewer takes a refund ceiling; leave it out for an admin or a viewer")
    ceilings = {}
    for text in written:
        if not (found := re.fullmatch(r"([A-Z]{3})\s*([0-9][0-9., ]*)", text.strip().upper())):
            raise BadInput('write a ceiling as a currency code and an amount, such as "USD 500"')
        currency, amount = found.groups()
        if not is_currency(currency):
            raise BadInput(f"{currency} is not a currency; use a code such as USD or EUR")
        if currency in ceilings:
            raise BadInput(f"there are two ceilings for {currency}")
        ceilings[currency] = to_minor(exact_amount(amount, currency), currency) if amount.strip("0., ") else 0
    return ceilings


def require(connection: Connection, name: str, power: Power = "act") -> Account:
    """Raises NotAllowed if `name` is an account without the power.

    A name with no account can only come with the API token or from a command, and both may do everything.
    """
    account = account_of(connection, name)
    account.require(power)
    return account


def account_of(connection: Connection, name: str) -> Account:
    row = connection.execute(select(*ACCOUNT_COLUMNS).where(reviewers.c.login == login_of(name))).first()
    return Account.of(row) if row else Account(name, "admin")


def require_within_ceiling(connection: Connection, account: Account, grant: LedgerRow) -> None:
    """Raises NotAllowed. The order's other refunds count, or two grants would pass any ceiling."""
    if not account.ceilings:
        return
    others = (refunds.c.order_id == grant.order_id, refunds.c.id != grant.id, refunds.c.state.in_(_PROMISED))
    total = grant.amount + int(connection.scalar(select(func.sum(refunds.c.amount)).where(*others)) or 0)
    if total > account.ceilings.get(grant.currency, 0):
        raise NotAllowed(
            f"refunds on {grant.order_id} would come to {money(total, grant.currency)}, and the ceiling for "
            f"{account.name} is {account.ceiling_text}; grant less, or pass it to someone who may"
        )
