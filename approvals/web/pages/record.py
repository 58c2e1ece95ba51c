"""One record: everything behind it, and the verdict."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from approvals.inputs import BadInput
from approvals.listing import Filters, next_record
from approvals.review import drafts
from approvals.review.dossier import Dossier, load_dossier
from approvals.review.verdicts import AlreadyDecided, FactsChanged, pending
from approvals.web.auth import SignedIn
from approvals.web.failures import status_of
from approvals.web.rendering import redirect, render
from approvals.web.site import TheDesk, TheStore, site_of
from approvals.web.verdict_form import Outlook, Side, VerdictForm
from infra.review import Consequence, VerdictRefused

router = APIRouter()

_Filters = Annotated[Filters, Depends()]
_SIDES: tuple[Side, ...] = ("approve", "reject")


@router.get("/approvals/{approval_id}")
def show(request: Request, store: TheStore, desk: TheDesk, filters: _Filters, approval_id: str) -> Response:
    dossier = load_dossier(store, desk, approval_id)
    return _page(request, dossier, VerdictForm.first(dossier), filters)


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
        if dossier.standing and form.seen != dossier.standing.token:
            raise FactsChanged(dossier.record, dossier.standing)
        if form.do != "approve" and form.do != "reject":
            return _page(request, dossier, _filled_in(request, dossier, form), filters)
        form.side, draft = form.do, form.draft(form.do)
        shown = form.approve_shown if draft.approve else form.reject_shown
        if Outlook.of(store, desk, dossier, draft).digest not in ("", shown):
            return _page(request, dossier, form, filters, unread=True)
        done = drafts.submit(store, desk, dossier, draft, reviewer=session.name, seen=form.seen, via="inbox")
    except (AlreadyDecided, FactsChanged, BadInput, VerdictRefused) as refusal:
        return _page(request, load_dossier(store, desk, approval_id), form, filters, refusal)

    name = dossier.record.approval_id
    with store.read() as connection:
        following = next_record(connection, dossier.record, filters, finish_thread=True)
    # Without a fragment of its own, the next page would inherit the form's and open scrolled down.
    target = (f"/approvals/{following}" if following else "/") + f"{_query(request)}#"
    return redirect(
        request, target, _receipt(name, draft.approve, done), link=f"/approvals/{name}", label="See the reply"
    )


def _page(
    request: Request,
    dossier: Dossier,
    form: VerdictForm,
    filters: Filters,
    refusal: Exception | None = None,
    unread: bool = False,
) -> Response:
    site, sides = site_of(request), _SIDES if dossier.record.status == "pending" else ()
    with site.store.read() as connection:
        following = next_record(connection, dossier.record, filters)
    return render(
        request,
        "record.html",
        status_code=status_of(refusal) if refusal else 200,
        dossier=dossier,
        form=form,
        outlooks={side: Outlook.of(site.store, site.desk, dossier, form.draft(side)) for side in sides},
        refusal=refusal,
        stale=isinstance(refusal, FactsChanged),
        unread=unread,
        following=following,
        query=_query(request),
    )


def _filled_in(request: Request, dossier: Dossier, form: VerdictForm) -> VerdictForm:
    """Puts a starting text into the reply box, without losing what is there."""
    if form.do == "suggest" and dossier.suggestion:
        reply = "\n\n".join(filter(None, (form.reply.strip(), dossier.suggestion)))
        return form.model_copy(update={"reply": reply, "side": "approve"})
    side: Side = "reject" if form.do == "edit_reject" else "approve"
    site, draft = site_of(request), form.draft(side)
    if not form.do.startswith("edit") or (draft.reply or "").strip():
        return form
    result = Outlook.of(site.store, site.desk, dossier, draft).consequence
    if result is None:
        return form
    # With another record's part in the letter, only this record's part is the reviewer's to edit.
    shared = any(not other.told and other.id != dossier.record.id for other in dossier.thread.records)
    text = result.settlement.text if shared else result.reply
    return form.model_copy(update={"reply" if draft.approve else "reject_reply": text, "side": side})


def _receipt(name: str, approved: bool, done: Consequence) -> str:
    verdict = (
        "rejected"
        if not approved
        else f"approved for {done.row.money}"
        if done.granted and done.row
        else "answered"
    )
    held = " The customer hears of it once this thread's other record is settled." if done.still_held else ""
    return f"{name} {verdict}.{held}"


def _query(request: Request) -> str:
    """The inbox's filters stay on as a reviewer moves from record to record."""
    return f"?{request.url.query}" if request.url.query else ""
