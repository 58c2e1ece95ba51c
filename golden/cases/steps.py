"""What can happen in a case, and what it may expect or forbid afterwards."""

import re
from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from golden.cases.files import Record
from golden.cases.procedures import CaseLookup, ExpectedAction
from golden.cases.script import ScriptTurn
from infra.contracts import ApprovalKind, Category, Intent, Order, Outcome, Priority, RefundState, ReplyOrigin
from infra.contracts.fields import Email, Moment
from infra.contracts.money import Amount

Words = Annotated[
    tuple[Annotated[str, Field(min_length=1)], ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]
HELD: tuple[Outcome, ...] = ("await_approval", "hand_over")

_UNITS = {"d": "days", "h": "hours", "m": "minutes", "s": "seconds"}


class Refund(Record):
    """A ledger row. Its short form is `ORD-88 200.01 quoted`."""

    order_id: str
    amount: Amount
    state: RefundState
    points_returned: int | None = None
    points_revoked: int | None = None
    items: dict[str, int] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_words(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        if len(words := given.rsplit(maxsplit=2)) != 3:
            raise ValueError("write ORDER AMOUNT STATE, such as ORD-88 200.01 quoted")
        return dict(zip(("order_id", "amount", "state"), words, strict=True))

    def __str__(self) -> str:
        details = self.model_dump(include={"points_returned", "points_revoked", "items"}, exclude_none=True)
        return " ".join(
            [self.order_id, str(self.amount), self.state, *(f"{k}={v}" for k, v in details.items())]
        )


class Signs(Record):
    """Each of these must be present when expected, and absent when forbidden."""

    says: Words = ()
    """Phrases of the reply. Case and line breaks do not count."""
    reasons: Words = ()
    cites: Words = ()
    """Evidence. `#limits` stands for that clause on any page."""
    runs: Words = ()
    """Workflow steps. Expected ones must run in this order."""
    calls: Words = ()
    emits: Words = ()
    """Event types on the stream."""


class Expectation(Signs):
    outcome: Outcome | None = None
    intent: Intent | None = None
    category: Category | None = None
    priority: Priority | None = None
    reply_origin: ReplyOrigin | None = None
    failure_class: str | None = None
    pending: tuple[ApprovalKind, ...] | None = None
    """All of the thread's pending records."""
    ledger: tuple[Refund, ...] | None = None
    """The whole ledger, oldest row first."""
    refund: Refund | None = None
    """The `refund` on the decision's event."""
    action: ExpectedAction | None = None
    """The `action` on the decision's event."""
    refused: str | None = None
    """Words of the error, when a verdict or a payment must be refused."""

    @property
    def needs_person(self) -> bool:
        return bool(self.pending) or self.outcome in HELD


class _Step(Record):
    thread: str = "main"
    expect: Expectation = Expectation()
    forbid: Signs = Signs()


class Say(_Step):
    """The customer writes."""

    say: str
    subject: str = ""
    sender: Email | None = None
    """If it is not the case's customer."""
    verified: bool = True
    received_at: Moment | None = None
    attachments: Words = ()
    machine: Literal["bounce", "auto_reply", "own_mail", "bulk_mail"] | None = None
    auto_header: bool = False
    customer_unknown: bool = False
    orders_down: bool = False
    lookups: dict[str, CaseLookup] = Field(default={})
    """What each procedure's lookup answers, from this step on."""
    model: Literal["builtin"] | tuple[ScriptTurn, ...] = ()
    """One entry for each model call. None at all means that the model must not be called."""
    tries: int = Field(default=1, ge=1, le=10)
    """How often the worker plays the script, when it has reason to try again."""


class Review(_Step):
    """A reviewer settles the thread's record of this kind."""

    approve: ApprovalKind | None = None
    reject: ApprovalKind | None = None
    amount: Amount | None = None
    order_id: str | None = None
    reply: str | None = None
    reloaded: bool = True
    """False for a reviewer whose page still shows the record as it opened."""

    @model_validator(mode="after")
    def _one_verdict(self) -> "Review":
        if (self.approve is None) == (self.reject is None):
            raise ValueError("give either approve or reject, with the record's kind")
        return self


class Wait(_Step):
    wait: str = Field(pattern=r"^(\d{1,5}[dhms] ?)+$")

    @property
    def duration(self) -> timedelta:
        return timedelta(**{_UNITS[unit]: int(n) for n, unit in re.findall(r"(\d+)([dhms])", self.wait)})


class Paid(_Step):
    """Billing reports a refund, such as RF-1, as paid."""

    paid: str


class Import(_Step):
    """The order system changes. An order with a known id is replaced."""

    orders: tuple[Order, ...]


def _kind(step: Any) -> str | None:
    keys = step.keys() if isinstance(step, dict) else getattr(type(step), "model_fields", {}).keys()
    verbs = {"say": "say", "approve": "verdict", "reject": "verdict", "wait": "wait", "paid": "paid"}
    return next((kind for verb, kind in (verbs | {"orders": "orders"}).items() if verb in keys), None)


Step = Annotated[
    Annotated[Say, Tag("say")]
    | Annotated[Review, Tag("verdict")]
    | Annotated[Wait, Tag("wait")]
    | Annotated[Paid, Tag("paid")]
    | Annotated[Import, Tag("orders")],
    Discriminator(
        _kind,
        custom_error_type="unknown_step",
        custom_error_message="a step needs one of say, approve, reject, wait, paid and orders",
    ),
]


def describe(step: Step) -> str:
    match step:
        case Say():
            return f"{step.subject}\n{step.say}".strip()
        case Review():
            verdict = f"approves the {step.approve}" if step.approve else f"rejects the {step.reject}"
            return f"A reviewer {verdict} record" + (f" for {step.amount}." if step.amount else ".")
        case Wait():
            return f"The clock moves on {step.wait}."
        case Paid():
            return f"Billing reports {step.paid} as paid."
        case Import():
            return f"The order system updates {', '.join(order.order_id for order in step.orders)}."
