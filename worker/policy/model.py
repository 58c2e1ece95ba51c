"""A policy as it stands on one day."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from infra.contracts.money import Amount, Currency, format_money, to_minor
from worker.policy.subscription_rules import InvoiceKind, InvoiceRule

# The rules cite these clauses, so a policy must have each of them.
Anchor = Literal[
    "limits", "window", "coupons", "points", "proof", "refund-timing", "account-security", "missing-data"
]


class Rules(BaseModel):
    """The numbers. Clauses and templates quote them as {placeholders}, so each is written once."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    approval_limit: dict[Currency, Amount] = Field(min_length=1)
    """Per order. The first currency is assumed where a customer names none."""
    unreviewed_limit: dict[Currency, Amount]
    unreviewed_days: int = Field(gt=0, le=3650)
    window_days: int = Field(ge=0)
    quote_days: int = Field(gt=0, le=3650)
    points_return_days: int = Field(ge=0)
    points_forfeited_if: tuple[Literal["unopened", "opened", "used", "damaged"], ...] = ()
    require_proof_of_purchase: bool = False
    review_every_refund: bool = False
    # Left out of the dump when empty, so that a policy without these rules keeps its digest.
    subscriptions: dict[InvoiceKind, InvoiceRule] = Field(default={}, exclude_if=lambda rules: not rules)

    @model_validator(mode="after")
    def _limits_are_money(self) -> "Rules":
        if odd := self.approval_limit.keys() ^ self.unreviewed_limit.keys():
            raise ValueError(f"approval_limit and unreviewed_limit must both list {', '.join(sorted(odd))}")
        for currency, amount in (*self.approval_limit.items(), *self.unreviewed_limit.items()):
            to_minor(amount, currency)
        return self

    @property
    def default_currency(self) -> str:
        return next(iter(self.approval_limit))

    def placeholders(self) -> dict[str, str]:
        def listed(limits: Mapping[str, Decimal]) -> str:
            return " / ".join(format_money(to_minor(amount, code), code) for code, amount in limits.items())

        days = {name: str(value) for name, value in self if name.endswith("_days")}
        return {
            **days,
            **{f"{kind}_days": str(rule.window_days) for kind, rule in self.subscriptions.items()},
            "approval_limit": listed(self.approval_limit),
            "unreviewed_limit": listed(self.unreviewed_limit),
        }


@dataclass(frozen=True, eq=False)
class Clause:
    page: str
    anchor: str
    title: str
    text: Mapping[str, str]
    """By language code. It goes into replies word for word."""
    questions: tuple[str, ...] = ()
    """Sample questions that it answers, in any language."""
    needs_person: bool = False
    """A customer who asks this needs something done, so the ticket is handed over."""
    pinned: bool = False
    """The page gives the anchor, so rewording the heading does not change it."""
    where: str = ""

    @property
    def ref(self) -> str:
        return f"policy:{self.page}#{self.anchor}"

    def rivals(self, other: "Clause") -> bool:
        """Whether another page says something else under the same anchor or heading."""
        same_anchor = self.pinned and other.pinned and self.anchor == other.anchor
        same_subject = same_anchor or self.title.casefold() == other.title.casefold()
        differs = any(other.text.get(language, text) != text for language, text in self.text.items())
        return self.page != other.page and same_subject and differs


@dataclass(frozen=True, eq=False)
class Policy:
    version: str
    """The name of the page whose rules are in force."""
    digest: str
    """Changes with any number or word in force, even if the version does not."""
    rules: Rules
    clauses: tuple[Clause, ...]
    templates: Mapping[str, Mapping[str, str]]
    _rivals: dict[Clause, list[Clause]] = field(default_factory=dict, init=False, repr=False)

    def clause(self, anchor: Anchor) -> Clause:
        pinned = [clause for clause in self.clauses if clause.pinned and clause.anchor == anchor]
        return min(pinned, key=lambda clause: clause.page != self.version)

    def rivals_of(self, clause: Clause) -> list[Clause]:
        if clause not in self._rivals:
            self._rivals[clause] = [other for other in self.clauses if clause.rivals(other)]
        return self._rivals[clause]

    def say(self, language: str, template: str, **values: object) -> str:
        return self.templates[language][template].format_map({**self._numbers, **values})

    @cached_property
    def own_words(self) -> tuple[str, ...]:
        """What our replies are made of, so that the screen can tell when a customer quotes us."""
        templates = (text for language in self.templates.values() for text in language.values())
        return (*templates, *(text for clause in self.clauses for text in clause.text.values()))

    @cached_property
    def _numbers(self) -> dict[str, str]:
        return self.rules.placeholders()
