"""What was promised, and what was paid."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from approvals import commands
from approvals.paging import PAGE_SIZE
from approvals.review.payments import (
    REQUESTED,
    not_ours_notice,
    open_refunds,
    open_totals,
    paid_refunds,
    payment_notice,
)
from approvals.web.acting import Acting
from approvals.web.pages import After, NavEntry
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore
from infra.store.ledger import OFFERED
from infra.store.payment_trouble import payment_trouble

NAV = NavEntry("Refunds", "/refunds", 30)
router = APIRouter()

_STAGES = {"requested": REQUESTED, "offered": OFFERED}


@router.get("/refunds")
def unpaid(
    request: Request, store: TheStore, stage: Literal["", "requested", "offered"] = "", after: After = 0
) -> Response:
    """Both stages, or a later page of one."""
    now = store.now()
    shown = {name: states for name, states in _STAGES.items() if stage in ("", name)}
    with store.read() as connection:
        pages = {
            name: open_refunds(connection, states, now, after, PAGE_SIZE) for name, states in shown.items()
        }
        totals = {name: open_totals(connection, states, now) for name, states in shown.items()}
        trouble = payment_trouble(connection)
    return render(request, "refunds.html", pages=pages, totals=totals, stage=stage, trouble=trouble)


@router.get("/refunds/paid")
def paid(request: Request, store: TheStore, after: After = 0) -> Response:
    with store.read() as connection:
        page = paid_refunds(connection, after, PAGE_SIZE)
    return render(request, "refunds_paid.html", page=page)


@router.post("/refunds/{refund_id}/paid")
def mark_paid(
    request: Request,
    by: Acting,
    refund_id: str,
    reference: Annotated[str, Form()] = "",
) -> Response:
    row, repeat = commands.run(commands.MarkPaid(refund_id, reference), by)
    return redirect(request, "/refunds", payment_notice(row, repeat, reference))


@router.post("/refunds/{refund_id}/not-ours")
def mark_not_ours(request: Request, by: Acting, refund_id: str, seen: Annotated[int, Form()]) -> Response:
    row = commands.run(commands.MarkNotOurs(refund_id, seen), by)
    return redirect(request, "/refunds", not_ours_notice(row))
