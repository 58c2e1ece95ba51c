"""One record: everything behind it, and the verdict."""

from dataclasses import replace
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Request, Response

from approvals.inputs import BadInput
from approvals.listing import Filters, next_record
from approvals.review import assignment, drafts, learning
from approvals.review.dossier import Dossier, load_dossier
from approvals.review.verdicts import AlreadyDecided, FactsChanged, pending
from approvals.web.auth import SignedIn
from approvals.web.failures import status_of
from approvals.web.rendering import redirect, render
from approvals.web.site import TheDesk, TheStore, site_of
from approvals.web.verdict_form import (
    REPLY_BOXES,
    Outlook,
    Side,
    VerdictForm,
    asked_amount,
    checked_preview,
    sides_of,
)
from infra.knowledge import Excerpt
from infra.letters import Letter
from infra.review import Consequence, VerdictRefused
from infra.store import Store
from infra.store.records import ApprovalRecord, load_record

router = APIRouter()

_Filters = Annotated[Filters, Depends()]
_LONGEST_SEARCH = 500


@router.get("/next")
def go_to_next(
    request: Request, store: TheStore, session: SignedIn, filters: _Filters, past: str = ""
) -> Response:
    session.account.require("act")  # going to a record keeps others from it
    with store.read() as connection:
        current = load_record(connection, past)
    if following := _claim_next(store, session.name, filters, current):
        return redirect(request, f"/approvals/{following}{_query(request)}")
    return redirect(request, f"/{_query(request)}", "No other record is free for you.")


@router.get("/approvals/{approval_id}")
def show(
    request: Request, store: TheStore, desk: TheDesk, session: SignedIn, approval_id: str, led: bool = False
) -> Response:
    dossier = load_dossier(store, desk, approval_id)
    if dossier.record.status == "pending" and session.account.may("act"):
        _visit(store, session.name, dossier.record.thread_id)
    form = VerdictForm.first(dossier)
    if led:
        form.side = ""  # so that there is no button under a second click
    return _page(request, dossier, form)


@router.post("/approvals/{approval_id}/visit")
def still_here(store: TheStore, session: SignedIn, approval_id: str) -> dict[str, list[str]]:
    """The open page calls this now and then, and learns who else is there."""
    with store.read() as connection:
        thread_id = pending(load_record(connection, approval_id), approval_id).thread_id
        others = assignment.visitors(connection, store.now(), session.name)
    _visit(store, session.name, thread_id)
    return {"others": others.get(thread_id, [])}


@router.post("/approvals/{approval_id}/assign")
def assign(
    request: Request, store: TheStore, approval_id: str, assignee: Annotated[str, Form()] = ""
) -> Response:
    record = assignment.assign(store, approval_id, assignee or None)
    notice = f"{record.approval_id} is with {record.assignee or 'nobody'} now."
    return redirect(request, f"/approvals/{record.approval_id}{_query(request)}", notice)


@router.post("/approvals/{approval_id}")
def act(
    request: Request,
    store: TheStore,
    desk: TheDesk,
    session: SignedIn,
    filters: _Filters,
    approval_id: str,
    form: Annotated[VerdictForm, Form()],
) -> Response:
    dossier = load_dossier(store, desk, approval_id)
    try:
        pending(dossier.record, approval_id)
        if dossier.standing and dossier.standing.outdated(form.seen or "unseen", form.order_id):
            raise FactsChanged(dossier.record, dossier.standing, form.order_id)
        side = next((side for side in ("approve", "confirm", "reject", "close") if side == form.do), None)
        if side is None:
            return _page(request, dossier, _filled_in(request, dossier, form))
        done = _give_verdict(request, dossier, form, side, session.name)
    except (AlreadyDecided, FactsChanged, BadInput, VerdictRefused) as refusal:
        return _page(request, load_dossier(store, desk, approval_id), form, refusal)
    if done is None:
        return _page(request, dossier, form, unread=True)

    name = dossier.record.approval_id
    following = _claim_next(store, session.name, filters, dossier.record, finish_thread=True)
    target = f"/approvals/{following}{_query(request, led=1)}" if following else f"/{_query(request)}"
    # Without a fragment of its own, the next page would inherit the form's and open scrolled down.
    return redirect(
        request, f"{target}#", _receipt(name, side, done), link=f"/approvals/{name}", label="See it"
    )


def _give_verdict(
    request: Request, dossier: Dossier, form: VerdictForm, side: Side, reviewer: str
) -> Consequence | None:
    """None if the verdict would do or say something that the page has not shown."""
    site, draft = site_of(request), form.draft(side)
    form.side = side
    settlement = checked_preview(site.store, site.desk, dossier, draft).settlement
    if Outlook.of(site.store, site.desk, dossier, draft).digest not in ("", getattr(form, f"{side}_shown")):
        return None
    if settlement.origin == "reviewer" and not settlement.as_drafted and not form.hand_back:
        draft = replace(draft, keep_thread=True)
    return drafts.submit(
        site.store, site.desk, dossier, draft, reviewer=reviewer, seen=form.seen, via="inbox"
    )


def _claim_next(
    store: Store, reviewer: str, filters: Filters, current: ApprovalRecord | None, finish_thread: bool = False
) -> str | None:
    """Chooses and visits under one lock, so that two reviewers never get the same record."""
    now = store.now()
    with store.write() as connection:
        store.lock(connection, "visits")
        found = next_record(
            connection, reviewer, now, filters.seen_by(reviewer), current, finish_thread=finish_thread
        )
        assignment.visit(connection, reviewer, found.thread_id if found else None, now)
    return found.approval_id if found else None


def _visit(store: Store, reviewer: str, thread_id: str) -> None:
    with store.write() as connection:
        store.lock(connection, "visits")
        assignment.visit(connection, reviewer, thread_id, store.now())


def _page(
    request: Request,
    dossier: Dossier,
    form: VerdictForm,
    refusal: Exception | None = None,
    unread: bool = False,
) -> Response:
    site, record = site_of(request), dossier.record
    with site.store.read() as connection:
        others = assignment.visitors(connection, site.store.now(), request.state.session.name)
        colleagues = assignment.reviewer_names(connection)
    outlooks = {
        side: Outlook.of(site.store, site.desk, dossier, form.draft(side)) for side in sides_of(dossier)
    }
    if outlooks and form.side and form.side not in outlooks:
        form.side = "approve"
    return render(
        request,
        "record.html",
        status_code=status_of(refusal) if refusal else 200,
        dossier=dossier,
        form=form,
        outlooks=outlooks,
        asked=asked_amount(dossier),
        articles=_articles(request, dossier, form.article_search),
        searchable=site.help_centre is not None,
        can_be_saved=learning.can_be_saved(record),
        others=others.get(record.thread_id, []),
        colleagues=colleagues,
        refusal=refusal,
        stale=isinstance(refusal, FactsChanged),
        changes=refusal.changes if isinstance(refusal, FactsChanged) else None,
        unread=unread,
        posted=request.method == "POST",
        query=_query(request),
        next_query=_query(request, past=record.approval_id),
    )


def _articles(request: Request, dossier: Dossier, search: str) -> list[Excerpt]:
    """What the search finds, or else what was suggested."""
    help_centre, standing = site_of(request).help_centre, dossier.standing
    if help_centre is None or standing is None or dossier.record.kind == "refund":
        return []
    if search.strip():
        return list(help_centre.search(search[:_LONGEST_SEARCH], standing.language).excerpts)
    return [
        found for ref in dossier.record.suggested if (found := help_centre.excerpt(ref, standing.language))
    ]


def _filled_in(request: Request, dossier: Dossier, form: VerdictForm) -> VerdictForm:
    """Puts an article or a starting text into the reply box, without losing what is there."""
    site, standing = site_of(request), dossier.standing
    if standing is None:
        return form
    if form.fill:
        return form.model_copy(update={"amount": form.fill, "side": "approve"})
    if ref := form.use or form.insert:
        shown = {found.ref: found for found in _articles(request, dossier, form.article_search)}
        if ref in shown:
            return form.with_text(shown[ref].text, standing.frame, ref, instead=bool(form.use))
    if form.do == "suggest" and dossier.suggestion:
        return form.with_text(dossier.suggestion, standing.frame if form.reply.strip() else Letter())
    side = next((side for side in REPLY_BOXES if form.do == f"edit_{side}"), None)
    if side is None or getattr(form, REPLY_BOXES[side]).strip():
        return form
    result = Outlook.of(site.store, site.desk, dossier, form.draft(side)).consequence
    if result is None:
        return form
    # With another record's part in the letter, only this record's part is the reviewer's to edit.
    shared = any(not other.told and other.id != dossier.record.id for other in dossier.thread.records)
    text = result.settlement.text if shared else result.reply
    return form.model_copy(update={REPLY_BOXES[side]: text, "side": side})


def _receipt(name: str, side: Side, done: Consequence) -> str:
    verdict = {"reject": "rejected", "close": "closed with no message"}.get(side, "answered")
    if done.row and side == "confirm":
        verdict = f"answered, and billing is asked for {done.row.money}"
    elif done.row and done.granted:
        verdict = f"approved for {done.row.money}"
    waits = done.still_held and side != "close"
    return f"{name} {verdict}." + (
        " The customer hears of it once this thread's other record is settled." * waits
    )


def _query(request: Request, **more: object) -> str:
    """The inbox's filters and page stay on as a reviewer moves from record to record."""
    kept = {
        name: value for name, value in request.query_params.items() if value and name not in ("led", "past")
    }
    return f"?{urlencode(kept | more)}" if kept or more else ""
