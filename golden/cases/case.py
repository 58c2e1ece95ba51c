"""A golden case: facts as they stood, a conversation, and what must and must not follow."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, TypeAdapter, model_validator

from golden.cases.earlier_formats import context_for_digest
from golden.cases.files import Format, Record, digest
from golden.cases.steps import Expectation, Refund, Say, Signs, Step, Words
from golden.cases.thread import ThreadSoFar
from infra.contracts import Order, Priority
from infra.contracts.fields import Email, Moment
from infra.store.ledger import Purpose

ScorerName = Literal["decision", "state", "process", "evidence", "tools", "retries", "judge", "human"]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_CLOCK = datetime(2026, 7, 8, 9, 30, tzinfo=UTC)
_CUSTOMER = "ana@acme.example"
_MOMENT: TypeAdapter[datetime] = TypeAdapter(Moment)
_BOOKKEEPING = {"owner", "rights", "review", "role", "gating", "dataset_version", "tags"}


class Source(Record):
    kind: Literal["written", "captured"] = "written"
    report: str | None = None
    customer_hash: str | None = None
    """A one-way hash of the real address, by which erasure finds the case."""
    known_then: str = ""
    broken_condition: str = ""
    shown_at: str = ""
    reply_then: str = ""
    notes: Words = ()


class CasePolicy(Record):
    """The version under which the expectations hold, and the case's own changes to the run's policy."""

    version: str
    based_on: str | None = None
    """The page that `version` takes the place of. It is renamed, and then edited."""
    edits: dict[str, str] = Field(default={})
    """Old words, and the new ones."""
    pages: dict[str, str] = Field(default={})
    """Further pages, by name."""

    @model_validator(mode="before")
    @classmethod
    def _from_version(cls, given: Any) -> Any:
        return {"version": given} if isinstance(given, str) else given


class EarlierRefund(Refund):
    """A row that is in the ledger at the start."""

    id: int | None = None
    days_ago: float = 1
    thread: str = "earlier"
    customer: Email | None = None
    currency: str | None = None
    """Defaults to its order's."""
    asked: Annotated[str, StringConstraints(pattern=r"^\d+(\.\d+)?$")] | None = None
    refunded_before: Annotated[str, StringConstraints(pattern=r"^\d+(\.\d+)?$")] = "0"
    shipping: Annotated[str, StringConstraints(pattern=r"^\d+(\.\d+)?$")] = "0"
    purpose: Purpose | None = None
    billing_ids: tuple[str, ...] = ()
    not_ours: tuple[str, ...] = ()
    confirmed: bool | None = None
    reviewed: bool = False
    created_at: Moment | None = None
    expires_at: Moment | None = None
    requested_at: Moment | None = None
    paid_at: Moment | None = None
    failed_at: Moment | None = None


class Case(Record):
    format: Format = 1
    id: Name
    version: int = 1
    dataset: Name
    dataset_version: int
    scenario: Text
    tags: Words = ()
    risk: Priority
    source: Source = Source()
    owner: Text
    rights: tuple[Literal["evaluation", "training"], ...] = ("evaluation",)
    review: Literal["unreviewed", "model-labelled", "reported"] = "unreviewed"
    """Where the labels came from. A person's sign-off is a record of its own."""
    role: Literal["regression", "holdout"] = "regression"
    gating: bool = True
    reading_only: str | None = None
    """Why it cannot be rebuilt. It is then never run."""
    masked: bool = False
    variant_of: Name | None = None
    counter_example_of: Name | None = None
    faulty_model: bool = False
    """The script's faults are the scenario, so its tool calls are not scored and a live run leaves it out."""
    scorers: tuple[ScorerName, ...] = Field(
        default=("decision", "state", "process", "evidence", "tools", "retries", "judge", "human"),
        min_length=1,
    )

    policy: CasePolicy
    articles: dict[str, str] = Field(default={})
    """The case's own help centre: each page's Markdown."""
    allow_prose: bool = False
    clock: Moment = _CLOCK
    customer: Email | None = _CUSTOMER
    orders: tuple[Order, ...] = ()
    ledger: tuple[EarlierRefund, ...] = ()
    thread: ThreadSoFar | None = None
    steps: tuple[Step, ...] = Field(min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _complete_orders(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        clock = _MOMENT.validate_python(given.get("clock", _CLOCK))

        def completed(holder: Any) -> Any:
            if not isinstance(holder, dict) or not isinstance(holder.get("orders"), list):
                return holder
            customer = given.get("customer") or _CUSTOMER
            return holder | {"orders": [_order(order, customer, clock) for order in holder["orders"]]}

        steps = given.get("steps")
        return completed(given) | ({"steps": list(map(completed, steps))} if isinstance(steps, list) else {})

    @model_validator(mode="after")
    def _can_fail(self) -> "Case":
        checks = any(step.expect != Expectation() or step.forbid != Signs() for step in self.steps)
        if not checks and not self.reading_only:
            raise ValueError("no step expects or forbids anything")
        known = {order.order_id for order in self.orders}
        if strays := [row.order_id for row in self.ledger if not row.currency and row.order_id not in known]:
            raise ValueError(f"the ledger row for {strays[0]} needs that order, or a currency")
        return self

    @property
    def gates(self) -> bool:
        return self.gating and not self.reading_only

    @property
    def is_approval_case(self) -> bool:
        return any(step.expect.needs_person for step in self.steps)

    @property
    def is_high_risk(self) -> bool:
        return self.risk != "P2" or self.is_approval_case

    @property
    def is_refund_case(self) -> bool:
        return "refund" in self.tags or any(
            s.expect.intent == "refund" or s.expect.ledger for s in self.steps
        )

    @property
    def messages(self) -> list[Say]:
        return [step for step in self.steps if isinstance(step, Say)]

    @property
    def digest(self) -> str:
        """Changes with the facts and the labels, whether or not someone raised `version`."""
        content = self.model_dump(mode="json", exclude_defaults=True, exclude=_BOOKKEEPING)
        if context := context_for_digest(content.get("thread", {}).pop("context", {})):
            content["thread"]["context"] = context
        return digest(content)


def _order(given: Any, customer: str, clock: datetime) -> Any:
    if not isinstance(given, dict):
        return given
    fields = dict(given)
    try:
        placed_at = clock - timedelta(days=float(fields.pop("days_ago", 5)))
    except (TypeError, ValueError, OverflowError):
        raise ValueError("an order's days_ago must be a number of days") from None
    if unknown := fields.keys() - Order.model_fields.keys():
        raise ValueError(f"an order has no field {', '.join(sorted(unknown))}")
    return {
        "customer_email": customer,
        "status": "delivered",
        "currency": "USD",
        "placed_at": placed_at,
    } | fields
