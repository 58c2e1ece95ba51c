"""A policy as it stands on one day."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from infra.contracts.money import Amount, Currency, format_money, to_minor
from infra.errors import Invalid
from worker.languages import LANGUAGES, phrases
from worker.policy.routing import Routing
from worker.policy.subscription_rules import InvoiceKind, InvoiceRule
from worker.policy.templates import built_in_template, built_in_templates
from worker.procedures.procedure import Procedure
from worker.procedures.runners import CANCEL_NOW

# The rules cite these clauses. A policy that lacks one gets the built-in wording.
Anchor = Literal[
    "limits", "window", "coupons", "points", "proof", "refund-timing", "account-security", "missing-data"
]


class Rules(BaseModel):
    """The numbers. Clauses and templates quote them as {placeholders}, so each is written once."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    approval_limit: dict[Currency, Amount] = Field(min_length=1)
    """Per order. The first currency is assumed where a customer names none."""
    unreviewed_limit: dict[Currency, Amount] = Field(
        default_factory=lambda rules: {code: 5 * n for code, n in rules.get("approval_limit", {}).items()}
    )
    unreviewed_days: int = Field(default=30, gt=0, le=3650)
    window_days: int = Field(default=30, ge=0)
    quote_days: int = Field(default=14, gt=0, le=3650)
    points_return_days: int = Field(default=30, ge=0)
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
    setting_like: tuple[str, ...] = ()
    """Lines of its text, such as `priority: P0`, that were probably not meant for customers."""
    from_sample: bool = False
    """It is still the sample company's text, so it stops answering once the team has articles."""

    @property
    def ref(self) -> str:
        return f"policy:{self.page}#{self.anchor}"

    @property
    def days(self) -> set[str]:
        """The numbers of calendar days that it states."""
        return set(phrases("policy.days", "en").findall(self.text.get("en", "")))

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
    """The folder's own, by language. The built-in ones fill the rest."""
    routing: Routing = field(default_factory=Routing)
    guidance: str = ""
    boilerplate: str = ""
    """Footers and banners that the safety floor may pass over."""
    procedures: Mapping[str, Procedure] = field(default_factory=dict)
    auto_send: str | None = None
    """The entries of sending.yaml, if it has that setting. They are no part of the digest."""
    rules_file: str = ""
    _built_in: dict[Anchor, Clause] = field(default_factory=dict, init=False, repr=False)
    _rivals: dict[Clause, list[Clause]] = field(default_factory=dict, init=False, repr=False)

    def clause(self, anchor: Anchor) -> Clause:
        pinned = [clause for clause in self.clauses if clause.pinned and clause.anchor == anchor]
        if not pinned:
            return self._built_in_clause(anchor)
        return min(pinned, key=lambda clause: clause.page != self.version)

    def procedure(self, name: str) -> Procedure:
        if name not in self.procedures:
            raise Invalid(
                f"there is no procedure {name[:64]!r}; the policy has {', '.join(self.procedures) or 'none'}"
            )
        return self.procedures[name]

    @property
    def cancel_now(self) -> Procedure | None:
        """The procedure that ends a subscription once its rest is refunded."""
        return next((each for each in self.procedures.values() if each.run == CANCEL_NOW), None)

    def only_reads(self, procedure: str) -> bool:
        return procedure in self.procedures and self.procedures[procedure].answer is not None

    def rivals_of(self, clause: Clause) -> list[Clause]:
        if clause not in self._rivals:
            self._rivals[clause] = [other for other in self.clauses if clause.rivals(other)]
        return self._rivals[clause]

    def say(self, language: str, template: str, /, **values: object) -> str:
        wording = self.templates.get(language, {}).get(template) or built_in_template(language, template)
        return wording.format_map({**self._numbers, **values})

    def greets_by_name(self, language: str) -> bool:
        """A folder that words its own greeting keeps it, unless it also words one with a name."""
        own = self.templates.get(language, {})
        return "greeting_name" in own or "greeting" not in own

    @cached_property
    def own_words(self) -> tuple[str, ...]:
        """What our replies are made of, so that the screen can tell when a customer quotes us."""
        wordings = (*self.templates.values(), *map(built_in_templates, LANGUAGES))
        templates = (text for language in wordings for text in language.values())
        own = (each for p in self.procedures.values() for each in (p.offer, p.done, p.answer) if each)
        procedures = (text for wording in own for text in wording.by_language.values())
        return (*templates, *procedures, *(text for clause in self.clauses for text in clause.text.values()))

    def _built_in_clause(self, anchor: Anchor) -> Clause:
        if anchor not in self._built_in:
            text = {code: self.say(code, f"clause_{anchor.replace('-', '_')}") for code in LANGUAGES}
            title = anchor.replace("-", " ").capitalize()
            self._built_in[anchor] = Clause(self.version, anchor, title, text, pinned=True)
        return self._built_in[anchor]

    @cached_property
    def _numbers(self) -> dict[str, str]:
        return self.rules.placeholders()
