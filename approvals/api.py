"""The JSON API for tickets, events, verdicts and payments. Every route needs the token."""

import json
from collections.abc import Callable, Coroutine
from decimal import Decimal
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field, Strict, StrictStr

from approvals.listing import Filters, Status, list_records
from approvals.paging import LARGEST_ID
from approvals.review import drafts, payments
from approvals.review.dossier import load_dossier, load_ticket_thread
from approvals.review.drafts import Draft
from approvals.views import Approval, ApprovalInFull, Effect, Refund, TicketState
from approvals.web.auth import require_token
from approvals.web.site import TheDesk, TheStore
from infra.contracts import Event
from infra.store.events import read_events


class _ExactRequest(Request):
    async def json(self) -> Any:
        """Money never passes through a float. What is not JSON is refused later, after the token's check."""
        body = await self.body()
        try:
            return json.loads(body, parse_float=Decimal, parse_int=Decimal)
        except (ValueError, ArithmeticError, RecursionError):
            return body


class _ExactRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_exactly(request: Request) -> Response:
            return await handle(_ExactRequest(request.scope, request.receive))

        return handle_exactly


class Problem(BaseModel):
    detail: str = Field(description="The cause, in words.")


class _Body(BaseModel):
    # A misspelt `amount` must not approve the whole refund.
    model_config = ConfigDict(extra="forbid")


_Reply = Annotated[str | None, Field(description="Your own words. They replace the policy's.")]
_Seen = Annotated[
    str | None, Field(description="The record's `seen`. Without it, the record must be as it opened.")
]


class _Grant(_Body):
    amount: StrictStr | Annotated[Decimal, Strict()] | None = Field(
        default=None, description='Such as "150.00". A refund record defaults to what was asked.'
    )
    order_id: str | None = Field(default=None, description="One of the sender's, if the record names none.")
    reply: _Reply = None


class PreviewBody(_Grant):
    verdict: Literal["approve", "reject"] = "approve"


class ApproveBody(_Grant):
    reviewer: str = Field(description="Who decided, for the audit log.")
    seen: _Seen = None


class RejectBody(_Body):
    reviewer: str = Field(description="Who decided, for the audit log.")
    reason: str = Field(description="For the audit log. The customer never sees it.")
    reply: _Reply = None
    seen: _Seen = None


class PaidBody(_Body):
    reference: str | None = Field(default=None, description="The payment's id in your billing system.")
    reported_by: str = Field(default=payments.BILLING, description="For the audit log.")


class EventPage(BaseModel):
    events: list[Event]
    next: int = Field(description="Pass it as `after`. It stays the same until there are new events.")


class ApprovalPage(BaseModel):
    approvals: list[Approval]
    next: str | None = Field(description="Pass it as `after`. Null on the last page.")


class RefundPage(BaseModel):
    refunds: list[Refund]
    next: str | None = Field(description="Pass it as `after`. Null on the last page.")


def _problems(**causes: str) -> dict[int | str, dict[str, Any]]:
    codes = {"missing": 404, "conflict": 409, "invalid": 422}
    return {codes[name]: {"model": Problem, "description": cause} for name, cause in causes.items()}


_After = Annotated[int, Query(ge=0, le=LARGEST_ID, description="The `next` of the page before.")]
_Limit = Annotated[int, Query(ge=1, le=1000, description="The most to return, up to 1000.")]
_NO_RECORD = _problems(missing="There is no such record.")
_VERDICT_PROBLEMS = _NO_RECORD | _problems(
    conflict="`code` is `already_decided`, with the `reviewer`, or `facts_changed`, with the `changes`.",
    invalid="The input is invalid, or the rules do not allow this verdict.",
)

router = APIRouter(
    prefix="/v1",
    route_class=_ExactRoute,
    dependencies=[Depends(require_token)],
    responses=_problems(invalid="The input is invalid."),
)


@router.get(
    "/tickets/{ticket_id:path}", tags=["tickets"], responses=_problems(missing="There is no such ticket.")
)
def get_ticket(store: TheStore, ticket_id: str) -> TicketState:
    """The ticket, its latest decision, and every revision with its transcript and evidence."""
    return TicketState.in_thread(*load_ticket_thread(store, ticket_id))


@router.get("/events", tags=["events"], response_model=EventPage)
def list_events(store: TheStore, after: _After = 0, limit: _Limit = 100) -> Response:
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
    limit: _Limit = 100,
) -> ApprovalPage:
    """Pending records, most urgent first, or settled ones, newest first. `q` searches their threads."""
    with store.read() as connection:
        page = list_records(connection, status, filters, after, limit)
    return ApprovalPage(approvals=[Approval.of(listed.record) for listed in page.rows], next=page.next)


@router.get("/approvals/{approval_id}", tags=["approvals"], responses=_NO_RECORD)
def get_approval(store: TheStore, desk: TheDesk, approval_id: str) -> ApprovalInFull:
    """One record, with the facts that a verdict is bound to."""
    return ApprovalInFull.from_dossier(load_dossier(store, desk, approval_id))


@router.post("/approvals/{approval_id}/preview", tags=["approvals"], responses=_VERDICT_PROBLEMS)
def preview_verdict(
    store: TheStore, desk: TheDesk, approval_id: str, body: PreviewBody | None = None
) -> Effect:
    """What a verdict would do and say. Changes nothing."""
    body = body or PreviewBody()
    draft = Draft(body.verdict == "approve", body.amount, body.order_id, body.reply)
    return Effect.of(drafts.preview(store, desk, load_dossier(store, desk, approval_id), draft))


@router.post("/approvals/{approval_id}/approve", tags=["approvals"], responses=_VERDICT_PROBLEMS)
def approve(store: TheStore, desk: TheDesk, approval_id: str, body: ApproveBody) -> Effect:
    """Grant all or part of a refund, or answer a security record or a handover with `reply`."""
    dossier, draft = (
        load_dossier(store, desk, approval_id),
        Draft(True, body.amount, body.order_id, body.reply),
    )
    return Effect.of(
        drafts.submit(store, desk, dossier, draft, reviewer=body.reviewer, seen=body.seen, via="api")
    )


@router.post("/approvals/{approval_id}/reject", tags=["approvals"], responses=_VERDICT_PROBLEMS)
def reject(store: TheStore, desk: TheDesk, approval_id: str, body: RejectBody) -> Effect:
    """Turn the request down."""
    dossier, draft = (
        load_dossier(store, desk, approval_id),
        Draft(False, reply=body.reply, reason=body.reason),
    )
    return Effect.of(
        drafts.submit(store, desk, dossier, draft, reviewer=body.reviewer, seen=body.seen, via="api")
    )


@router.get("/refunds", tags=["refunds"])
def list_unpaid_refunds(store: TheStore, after: _After = 0, limit: _Limit = 100) -> RefundPage:
    """Refunds that the customer confirmed and billing has yet to pay, oldest first."""
    with store.read() as connection:
        page = payments.open_refunds(connection, payments.REQUESTED, store.now(), after, limit)
    return RefundPage(refunds=[Refund.of(row) for row in page.rows], next=page.next)


@router.post(
    "/refunds/{refund_id}/paid",
    tags=["refunds"],
    responses=_problems(
        missing="There is no such refund.",
        conflict="It was never requested, or was paid under another reference.",
    ),
)
def report_refund_paid(store: TheStore, refund_id: str, body: PaidBody | None = None) -> Refund:
    """Tell us that billing has paid. Sending it again is harmless."""
    body = body or PaidBody()
    row, _ = payments.report_paid(
        store, refund_id, actor=body.reported_by, via="api", reference=body.reference
    )
    return Refund.of(row)
