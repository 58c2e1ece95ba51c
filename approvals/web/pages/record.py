"""One record: everything behind it, and the verdict."""

from dataclasses import replace
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Request, Response

from approvals import commands
from approvals.commands.verdicts import check_seen
from approvals.inputs import BadInput
from approvals.review import assignment, learning
from approvals.review.conflicts import AlreadyDecided, FactsChanged, pending
from approvals.review.details import RecordDetails, load_details
from approvals.review.listing import Filters, next_record
from approvals.web.acting import Acting
from approvals.web.auth import SignedIn
from approvals.web.failures import status_of
from approvals.web.procedure_card import procedure_card
from approvals.web.rendering import redirect, render
from approvals.web.site import TheRules, TheStore, site_of
from approvals.web.verdict_form import (
    REPLY_BOXES,
    Preview,
    Side,
    VerdictForm,
    asked_amount,
    blank_letter,
    checked_preview,
    confirmable,
    has_words,
    sides_of,
)
from infra.conversations.letters import within
from infra.conversations.parts import Article, Offer, text_of
from infra.knowledge import Excerpt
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
    request: Request, store: TheStore, rules: TheRules, session: SignedIn, approval_id: str, led: bool = False
) -> Response:
    details = load_details(store, rules, approval_id)
    if details.record.status == "pending" and session.account.may("act"):
        _visit(store, session.name, details.record.thread_id)
    form = VerdictForm.first(details)
    if led:
        form.side = ""  # so that there is no button under a second click
    return _page(request, details, form)


@router.post("/approvals/{approval_id}/visit")
def still_here(store: TheStore, session: SignedIn, approval_id: str) -> dict[str, list[str]]:
    """The open page calls this now and then, and learns who else is there."""
    with store.read() as connection:
        thread_id = pending(load_record(connection, approval_id), approval_id).thread_id
        others = assignment.visitors(connection, store.now(), session.name)
    _visit(store, session.name, thread_id)
    return {"others": others.get(thread_id, [])}


@router.post("/approvals/{approval_id}/assign")
def assign(request: Request, by: Acting, approval_id: str, assignee: Annotated[str, Form()] = "") -> Response:
    record = commands.run(commands.Assign(approval_id, assignee), by)
    notice = f"{record.approval_id} is with {record.assignee or 'nobody'} now."
    return redirect(request, f"/approvals/{record.approval_id}{_query(request)}", notice)


@router.post("/approvals/{approval_id}")
def act(
    request: Request,
    store: TheStore,
    rules: TheRules,
    session: SignedIn,
    filters: _Filters,
    approval_id: str,
    form: Annotated[VerdictForm, Form()],
) -> Response:
    details = load_details(store, rules, approval_id)
    try:
        pending(details.record, approval_id)
        if details.facts:
            with store.read() as connection:
                check_seen(
                    connection,
                    _by(request),
                    details.record,
                    details.facts,
                    form.seen or "unseen",
                    form.order_id,
                )
        side = next((side for side in ("approve", "confirm", "reject", "close") if side == form.do), None)
        if side is None:
            return _page(request, details, _filled_in(request, details, form))
        done = _give_verdict(request, details, form, side)
    except (AlreadyDecided, FactsChanged, BadInput, VerdictRefused) as refusal:
        return _page(request, load_details(store, rules, approval_id), form, refusal)
    if done is None:
        return _page(request, details, form, unread=True)

    name = details.record.approval_id
    following = _claim_next(store, session.name, filters, details.record, finish_thread=True)
    target = f"/approvals/{following}{_query(request, led=1)}" if following else f"/{_query(request)}"
    # Without a fragment of its own, the next page would inherit the form's and open scrolled down.
    return redirect(
        request, f"{target}#", _receipt(name, side, done), link=f"/approvals/{name}", label="See it"
    )


def _give_verdict(
    request: Request, details: RecordDetails, form: VerdictForm, side: Side
) -> Consequence | None:
    """None if the verdict would do or say something that the page has not shown."""
    by, typed = _by(request), form.verdict(side, details.record.approval_id)
    form.side = side
    checked_preview(by, details, typed)
    if Preview.of(by, details, typed).digest not in ("", getattr(form, f"{side}_shown")):
        return None
    if isinstance(typed, commands.Approve):
        typed = replace(typed, inserted=_inserted(request, details, form))
    return commands.run(typed, by)


def _by(request: Request) -> commands.Actor:
    return commands.Actor(site_of(request), request.state.session.name, "inbox")


def _inserted(request: Request, details: RecordDetails, form: VerdictForm) -> tuple[Article, ...]:
    help_centre, facts = site_of(request).help_centre, details.facts
    if help_centre is None or facts is None:
        return ()
    found = (help_centre.excerpt(ref, facts.language) for ref in form.inserted.splitlines())
    return tuple(excerpt.as_part() for excerpt in found if excerpt)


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
    details: RecordDetails,
    form: VerdictForm,
    refusal: Exception | None = None,
    unread: bool = False,
) -> Response:
    site, record = site_of(request), details.record
    with site.store.read() as connection:
        others = assignment.visitors(connection, site.store.now(), request.state.session.name)
        colleagues = assignment.reviewer_names(connection)
    previews = {
        side: Preview.of(_by(request), details, form.verdict(side, details.record.approval_id))
        for side in sides_of(details)
    }
    if previews and form.side and form.side not in previews:
        form.side = "approve"
    return render(
        request,
        "record.html",
        status_code=status_of(refusal) if refusal else 200,
        details=details,
        form=form,
        previews=previews,
        asked=asked_amount(details),
        has_words=has_words(form.reply, details),
        confirmable=confirmable(details),
        ceiling=request.state.session.account.ceiling_text,
        articles=_articles(request, details, form.article_search),
        staff_notes=site.help_centre.notes(details.message) if site.help_centre else [],
        answered_before=site.help_centre.answered_before(details.question) if site.help_centre else [],
        searchable=site.help_centre is not None,
        can_be_saved=learning.can_be_saved(record),
        procedures=procedure_card(site.rules, details),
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


def _articles(request: Request, details: RecordDetails, search: str) -> list[Excerpt]:
    """What the search finds, or else what was suggested."""
    help_centre, facts = site_of(request).help_centre, details.facts
    if help_centre is None or facts is None or details.record.kind == "refund":
        return []
    if search.strip():
        return list(help_centre.search(search[:_LONGEST_SEARCH], facts.language).excerpts)
    return [found for ref in details.record.suggested if (found := help_centre.excerpt(ref, facts.language))]


def _filled_in(request: Request, details: RecordDetails, form: VerdictForm) -> VerdictForm:
    """Puts an article or a starting text into the reply box, without losing what is there."""
    facts = details.facts
    if facts is None:
        return form
    if form.fill:
        return form.model_copy(update={"amount": form.fill, "side": "approve"})
    if form.blank:
        return form.with_text("", facts.frame, instead=True)
    if ref := form.use or form.insert:
        shown = {found.ref: found for found in _articles(request, details, form.article_search)}
        if ref in shown:
            return form.with_text(shown[ref].text, facts.frame, ref, instead=bool(form.use))
    if form.do == "suggest" and details.suggestion:
        return form.with_text(details.suggestion, facts.frame if form.reply.strip() else ())
    side = next((side for side in REPLY_BOXES if form.do == f"edit_{side}"), None)
    if side is None or getattr(form, REPLY_BOXES[side]).strip():
        return form
    result = Preview.of(_by(request), details, form.verdict(side, details.record.approval_id)).consequence
    if result is None:
        return form
    # With another record's part in the letter, only this record's part is the reviewer's to edit.
    shared = any(not other.announced and other.id != details.record.id for other in details.thread.records)
    # The offer stays out of the box, and is shown under it.
    body = [part for part in result.settlement.parts if not isinstance(part, Offer)]
    text = text_of(body if shared else within(facts.frame, body)) if body else blank_letter(facts.frame)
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
