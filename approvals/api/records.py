"""The JSON API for tickets, events, verdicts and payments."""

from decimal import Decimal
from typing import Annotated, Literal

from fastapi import Depends, Query, Response
from pydantic import BaseModel, Field, Strict, StrictStr

from approvals import commands
from approvals.api.common import (
    NO_NAME,
    ActorBody,
    After,
    Body,
    KeepThread,
    Limit,
    Named,
    Next,
    SendNow,
    new_router,
    problems,
)
from approvals.api.views import Approval, ApprovalInFull, Effect, Refund, TicketState
from approvals.inputs import BadInput
from approvals.review import payments
from approvals.review.details import load_details, load_ticket_thread
from approvals.review.listing import Filters, Status, list_records
from approvals.web.site import TheRules, TheStore
from infra.contracts import Event
from infra.store.events import read_events

_Reply = Annotated[
    str | None, Field(description="Your own words. They replace the policy's, but for an offer.")
]
_Seen = Annotated[
    str | None, Field(description="The record's `seen`. Without it, the record must be as it opened.")
]


class _Grant(Body):
    amount: StrictStr | Annotated[Decimal, Strict()] | None = Field(
        default=None, description='Such as "150.00". A refund record defaults to what was asked.'
    )
    order_id: str | None = Field(default=None, description="One of the sender's, if the record names none.")
    reply: _Reply = None
    without_offer: bool = Field(default=False, description="Sends `reply` alone, with no offer beside it.")
    confirm: str | None = Field(
        default=None, description="One of the record's `offers`, such as RF-3, that the customer agreed to."
    )


class PreviewBody(_Grant):
    verdict: Literal["approve", "reject", "close"] = "approve"
    reviewer: str = Field(default=NO_NAME, description="Whose refund ceiling to check.")

    def command(self, approval_id: str) -> commands.Verdict:
        given = self.model_dump(exclude={"verdict", "reviewer"}, exclude_defaults=True)
        if self.verdict == "approve":
            return commands.approval(approval_id, **given)
        if unfit := given.keys() - ({"reply"} if self.verdict == "reject" else set()):
            raise BadInput(f"the verdict {self.verdict} takes no {' or '.join(sorted(unfit))}")
        return (commands.Reject if self.verdict == "reject" else commands.Close)(approval_id, **given)


class ApproveBody(_Grant, ActorBody):
    seen: _Seen = None
    keep_thread: KeepThread = None
    send: SendNow = False


class RejectBody(ActorBody):
    reason: str = Field(description="For the audit log. The customer never sees it.")
    reply: _Reply = None
    seen: _Seen = None
    keep_thread: KeepThread = None
    send: SendNow = False


class CloseBody(ActorBody):
    reason: str | None = Field(default=None, description="For the audit log.")
    seen: _Seen = None


class AssignBody(Body):
    assignee: str | None = Field(description="A reviewer's name, or null for nobody.")
    reviewer: str = Field(default=NO_NAME, description="Who does it, for the audit log.")


class NotOursBody(Body):
    reported_by: str = Field(description="For the audit log.")


class PaidBody(Body):
    reference: str | None = Field(default=None, description="The payment's id in your billing system.")
    reported_by: str = Field(default=payments.BILLING, description="For the audit log.")


class EventPage(BaseModel):
    events: list[Event]
    next: int = Field(description="Pass it as `after`. It stays the same until there are new events.")


class ApprovalPage(BaseModel):
    approvals: list[Approval]
    next: Next


class RefundPage(BaseModel):
    refunds: list[Refund]
    next: Next


_NO_RECORD = problems(missing="There is no such record.")
_VERDICT_PROBLEMS = _NO_RECORD | problems(
    conflict="`code` is `already_decided`, with the `reviewer`, or `facts_changed`, with the `changes`.",
    invalid="The input is invalid, or the rules do not allow this verdict.",
)

router = new_router()


@router.get(
    "/tickets/{ticket_id:path}", tags=["tickets"], responses=problems(missing="There is no such ticket.")
)
def get_ticket(store: TheStore, ticket_id: str, id: str = "") -> TicketState:
    """The ticket, its latest decision, and every revision with its transcript and evidence."""
    return TicketState.in_thread(*load_ticket_thread(store, ticket_id or id))


@router.get("/events", tags=["events"], response_model=EventPage)
def list_events(store: TheStore, after: After = 0, limit: Limit = 100) -> Response:
    """Events, oldest first. A reader that keeps `next` misses none."""
    logged = read_events(store, after, limit)
    # The stored bytes go out as they are, so that an event reads the same here as on the stream.
    events, cursor = ",".join(event.payload for event in logged), logged[-1].position if logged else after
    return Response(f'{{"events":[{events}],"next":{cursor}}}', media_type="application/json")


@router.get("/approvals", tags=["approvals"])
def list_approvals(
    store: TheStore,
    filters: Annotated[Filters, Depends()],
    status: Status = "pending",
    after: Annotated[str | None, Query(description="The `next` of the page before.")] = None,
    limit: Limit = 100,
) -> ApprovalPage:
    """Pending records, most urgent first, or settled ones, newest first. `q` searches their threads."""
    with store.read() as connection:
        page = list_records(connection, status, filters, after, limit)
    return ApprovalPage(
        approvals=[Approval.of(listed.record, listed.responsible) for listed in page.rows], next=page.next
    )


@router.get("/approvals/{approval_id}", tags=["approvals"], responses=_NO_RECORD)
def get_approval(store: TheStore, rules: TheRules, approval_id: str) -> ApprovalInFull:
    """One record, with the facts that a verdict is bound to."""
    return ApprovalInFull.from_details(load_details(store, rules, approval_id))


@router.post("/approvals/{approval_id}/preview", tags=["approvals"], responses=_VERDICT_PROBLEMS)
def preview_verdict(named: Named, approval_id: str, body: PreviewBody | None = None) -> Effect:
    """What a verdict would do and say. Changes nothing."""
    body = body or PreviewBody()
    return Effect.of(commands.preview(body.command(approval_id), named(body.reviewer)))


@router.post("/approvals/{approval_id}/approve", tags=["approvals"], responses=_VERDICT_PROBLEMS)
def approve(named: Named, approval_id: str, body: ApproveBody) -> Effect:
    """Grant all or part of a refund, record the customer's yes, or answer with `reply`."""
    return Effect.of(commands.run(commands.approval(approval_id, **body.fields), named(body.reviewer)))


@router.post("/approvals/{approval_id}/reject", tags=["approvals"], responses=_VERDICT_PROBLEMS)
def reject(named: Named, approval_id: str, body: RejectBody) -> Effect:
    """Turn the request down."""
    return Effect.of(commands.run(commands.Reject(approval_id, **body.fields), named(body.reviewer)))


@router.post("/approvals/{approval_id}/close", tags=["approvals"], responses=_VERDICT_PROBLEMS)
def close(named: Named, approval_id: str, body: CloseBody) -> Effect:
    """Settle the record with no message to the customer, and hand its thread back."""
    return Effect.of(commands.run(commands.Close(approval_id, **body.fields), named(body.reviewer)))


@router.post(
    "/approvals/{approval_id}/assign",
    tags=["approvals"],
    responses=_NO_RECORD | problems(conflict="The record is settled."),
)
def assign(named: Named, approval_id: str, body: AssignBody) -> Approval:
    """Give a pending record to a reviewer, or to nobody."""
    return Approval.of(commands.run(commands.Assign(approval_id, body.assignee), named(body.reviewer)))


@router.post(
    "/approvals/{approval_id}/take",
    tags=["approvals"],
    responses=_NO_RECORD | problems(conflict="`code` is `already_taken`, with the `assignee`."),
)
def take(named: Named, approval_id: str, body: ActorBody) -> Approval:
    """Assign a pending record to yourself, unless a colleague has it."""
    return Approval.of(commands.run(commands.Take(approval_id), named(body.reviewer)))


@router.get("/refunds", tags=["refunds"])
def list_unpaid_refunds(store: TheStore, after: After = 0, limit: Limit = 100) -> RefundPage:
    """Refunds that the customer confirmed and billing has yet to pay, oldest first."""
    with store.read() as connection:
        page = payments.open_refunds(connection, payments.REQUESTED, store.now(), after, limit)
    return RefundPage(refunds=[Refund.of(row) for row in page.rows], next=page.next)


@router.post(
    "/refunds/{refund_id}/paid",
    tags=["refunds"],
    responses=problems(
        missing="There is no such refund.",
        conflict="It was never requested, or was paid under another reference.",
    ),
)
def report_refund_paid(named: Named, refund_id: str, body: PaidBody | None = None) -> Refund:
    """Tell us that billing has paid. Sending it again is harmless."""
    body = body or PaidBody()
    row, _ = commands.run(commands.MarkPaid(refund_id, body.reference), named(body.reported_by))
    return Refund.of(row)


@router.post(
    "/refunds/{refund_id}/not-ours",
    tags=["refunds"],
    responses=problems(missing="There is no such refund.", conflict="It has no `elsewhere`."),
)
def report_refund_not_ours(named: Named, refund_id: str, body: NotOursBody) -> Refund:
    """Tell us that the refund in its `elsewhere` is another, so that this one is still owed."""
    return Refund.of(commands.run(commands.MarkNotOurs(refund_id), named(body.reported_by)))
