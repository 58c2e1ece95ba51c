"""A conversation, by one of its tickets or records, and what its box does."""

from typing import Annotated, get_args

from fastapi import APIRouter, Form, Request, Response

from approvals import commands
from approvals.commands.verdicts import check_seen
from approvals.inputs import BadInput, NotFound
from approvals.review.assignment import note_visit
from approvals.review.conflicts import ApprovalNotFound, ThreadChanged, in_words, pending
from approvals.review.details import RecordDetails
from approvals.review.queues import claim_next, next_draft
from approvals.review.timeline import Conversation, load_conversation
from approvals.web.acting import Acting
from approvals.web.auth import SignedIn
from approvals.web.box import TEXTS, VERDICTS, Box, DraftAction, Preview, VerdictSide, blank_letter, has_words
from approvals.web.conversation_page import articles_for, conversation_page
from approvals.web.rendering import redirect
from approvals.web.site import site_of
from approvals.web.workspace import Here, Place
from infra.conversations.letters import within
from infra.conversations.news import news_since
from infra.conversations.parts import Offer, text_of
from infra.errors import CopilotError
from infra.review import Consequence
from infra.store.conversation import load_ticket
from infra.store.records import ApprovalRecord, load_record

router = APIRouter()

_Box = Annotated[Box, Form()]
REPLY_DONE = {
    "send": "The reply is on its way.",
    "retry": "The reply is on its way again.",
    "mark-sent": "The reply is marked as sent.",
    "discard": "The reply is discarded.",
    "restore": "The reply is no longer discarded.",
}


@router.get("/approvals/{approval_id}")
def by_record(
    request: Request, place: Here, by: Acting, approval_id: str, led: bool = False, draft: str = ""
) -> Response:
    record = record_named(by, approval_id)
    return _show(request, place, by, record.thread_id, record.approval_id, draft, led)


@router.get("/tickets/{ticket_id:path}")
def by_ticket(
    request: Request,
    place: Here,
    by: Acting,
    ticket_id: str,
    id: str = "",
    led: bool = False,
    draft: str = "",
) -> Response:
    return _show(request, place, by, thread_of(by, ticket_id or id), "", draft, led)


@router.post("/approvals/{approval_id}")
def act_on_record(request: Request, place: Here, by: Acting, approval_id: str, box: _Box) -> Response:
    record = record_named(by, approval_id)
    return _act(request, place, by, record.thread_id, record, box)


@router.post("/tickets/{ticket_id:path}")
def act_on_ticket(
    request: Request, place: Here, by: Acting, ticket_id: str, box: _Box, id: str = ""
) -> Response:
    return _act(request, place, by, thread_of(by, ticket_id or id), None, box)


@router.get("/next")
def go_to_next(request: Request, place: Here, by: Acting, session: SignedIn, past: str = "") -> Response:
    session.account.require("act")  # going to a record keeps others from it
    with by.store.read() as connection:
        current = load_record(connection, past)
    if following := claim_next(by.store, session.account, place.queue, place.filters, current):
        return redirect(request, place.to(following.ticket_id, following.approval_id))
    return redirect(request, place.link("/"), "Nothing else is free for you.")


def record_named(by: commands.Actor, approval_id: str) -> ApprovalRecord:
    with by.store.read() as connection:
        if record := load_record(connection, approval_id):
            return record
    raise ApprovalNotFound(approval_id)


def thread_of(by: commands.Actor, ticket_id: str) -> str:
    with by.store.read() as connection:
        if ticket := load_ticket(connection, ticket_id):
            return ticket.thread_id
    raise NotFound(f"there is no ticket {ticket_id}")


def _show(
    request: Request, place: Place, by: commands.Actor, thread_id: str, named: str, draft: str, led: bool
) -> Response:
    conversation = load_conversation(by.store, by.rules, thread_id, named, draft)
    if request.state.session.account.may("act"):
        note_visit(by.store, by.name, thread_id)
    box = Box.first(conversation)
    if led:
        box.side = ""  # so that there is no button under a second click
    elif box.draft_id and (draft or place.queue in ("drafts", "failed")):
        box.side = "draft"
    return conversation_page(request, place, by, conversation, box, named=named)


def _act(
    request: Request,
    place: Place,
    by: commands.Actor,
    thread_id: str,
    record: ApprovalRecord | None,
    box: Box,
) -> Response:
    named, refusal = record.approval_id if record else "", None
    conversation = load_conversation(by.store, by.rules, thread_id, named, box.draft_id)
    try:
        if box.do in ("note", "write", *get_args(DraftAction)):
            return _without_verdict(request, place, by, conversation, named, box)
        details = _as_shown(by, conversation, record, box)
        side = next((side for side in VERDICTS if side == box.do), None)
        if not (side and details):
            box = _filled_in(request, by, conversation, box)
        elif done := _give_verdict(request, by, details, box, side):
            return _move_on(request, place, by, details.record, _receipt(conversation, side, done))
    except CopilotError as error:
        conversation, refusal = load_conversation(by.store, by.rules, thread_id, named, box.draft_id), error
    box, orphans = box.fitted(conversation, named)
    unread = box.do in VERDICTS and not refusal
    return conversation_page(
        request, place, by, conversation, box, named=named, refusal=refusal, orphans=orphans, unread=unread
    )


def _as_shown(
    by: commands.Actor, conversation: Conversation, record: ApprovalRecord | None, box: Box
) -> RecordDetails | None:
    """Refuses a stale form even a preview, which would hand it a fresh token without a word."""
    details = conversation.details if record else None
    with by.store.read() as connection:
        if record:
            pending(load_record(connection, record.approval_id), record.approval_id)
        if details and details.facts:
            check_seen(connection, by, details.record, details.facts, box.seen or "unseen", box.order_id)
        news = news_since(connection, conversation.thread.id, box.seen)
    if news:
        raise ThreadChanged(in_words(news))
    return details


def _give_verdict(
    request: Request, by: commands.Actor, details: RecordDetails, box: Box, side: VerdictSide
) -> Consequence | None:
    """None if the verdict would do or say something that the page has not shown."""
    box.side, preview = side, Preview.of(by, details, box, side)
    if preview.problem:
        raise preview.problem
    if preview.digest not in ("", getattr(box, f"{side}_shown")):
        return None
    help_centre, language = site_of(request).help_centre, details.facts.language if details.facts else "en"
    found = (help_centre.excerpt(ref, language) for ref in box.inserted.splitlines() if help_centre)
    inserted = [excerpt.as_part() for excerpt in found if excerpt]
    return commands.run(box.verdict(side, details.record.approval_id, inserted), by)


def _move_on(
    request: Request, place: Place, by: commands.Actor, settled: ApprovalRecord, receipt: str
) -> Response:
    account = request.state.session.account
    following = claim_next(by.store, account, place.queue, place.filters, settled, finish_thread=True)
    target = place.to(following.ticket_id, following.approval_id, led=1) if following else place.link("/")
    # Without a fragment of its own, the next page would inherit the form's and open scrolled down.
    return redirect(request, f"{target}#", receipt, link=place.to("", settled.approval_id), label="See it")


def _without_verdict(
    request: Request, place: Place, by: commands.Actor, conversation: Conversation, named: str, box: Box
) -> Response:
    thread_id, here = conversation.thread.id, place.to(conversation.summary.ticket_id, named)
    if box.do == "note":
        commands.run(commands.AddNote(thread_id, box.note), by)
        return redirect(request, f"{here}#", "Your note is added. The customer never sees it.")
    if box.do == "write":
        keeps_open = bool(named) and box.side != "write"
        if keeps_open and box.amount.strip():
            raise BadInput("a refund is granted only with the reply that settles this; or empty the amount")
        text = _with_words(box.reply if keeps_open else box.message, conversation)
        seen = box.seen or "unseen"
        commands.run(commands.Write(thread_id, text, keep_thread=box.keep_thread, send=True, seen=seen), by)
        return redirect(request, f"{here}#", "Your message is added to the conversation.")
    action: DraftAction = next(each for each in get_args(DraftAction) if each == box.do)
    words = None if action == "discard" else _with_words(box.draft, conversation)
    command = commands.reply_command(
        action, box.draft_id, seen=box.draft_seen or "unseen", text=words, keep_thread=box.keep_thread
    )
    done = commands.run(command, by)
    if place.queue != "drafts" or action == "discard":
        return redirect(request, f"{here}#", REPLY_DONE[action])
    with by.store.read() as connection:
        following = next_draft(connection, done.id, by.name, by.store.now())
    target = place.to(following, led=1) if following else place.link("/")
    return redirect(request, f"{target}#", REPLY_DONE[action], link=here, label="See it")


def _with_words(text: str, conversation: Conversation) -> str:
    if text.strip() and not has_words(text, conversation.frame):
        raise BadInput("the reply has only a greeting and a sign-off")
    return text


def _filled_in(request: Request, by: commands.Actor, conversation: Conversation, box: Box) -> Box:
    """Puts an article or a starting text into the reply, without losing what is there."""
    details = conversation.details
    if box.fill:
        return box.model_copy(update={"amount": box.fill, "side": "approve"})
    if box.blank:
        return box.with_text(conversation, "", instead=True)
    if ref := box.use or box.insert:
        for article in articles_for(request, conversation, box.article_search):
            if article.ref == ref:
                return box.with_text(conversation, article.text, ref, instead=bool(box.use))
    if box.suggest and conversation.suggestion:
        return box.with_text(conversation, conversation.suggestion, framed=False)
    side = next((side for side in VERDICTS if box.do == f"edit_{side}"), None)
    if not (side and details) or getattr(box, TEXTS[side]).strip():
        return box
    if (result := Preview.of(by, details, box, side).consequence) is None:
        return box
    # With another record's part in the letter, only this record's part is the reviewer's to edit.
    shared = any(not other.announced and other.id != details.record.id for other in details.thread.records)
    # The offer stays out of the field, and is shown under it.
    body, frame = (
        [part for part in result.settlement.parts if not isinstance(part, Offer)],
        conversation.frame,
    )
    text = text_of(body if shared else within(frame, body)) if body else blank_letter(frame)
    return box.model_copy(update={TEXTS[side]: text, "side": side})


def _receipt(conversation: Conversation, side: VerdictSide, done: Consequence) -> str:
    whom = conversation.summary.sender
    told = {
        "reject": f"You rejected the request from {whom}.",
        "close": f"Closed. The reply that waited is on its way to {whom}."
        if done.reply
        else f"Closed, with no message to {whom}.",
    }
    if done.row and side == "confirm":
        told[side] = f"Billing is asked to refund {done.row.money} to {whom}."
    elif done.row and done.granted:
        told[side] = f"You approved {done.row.money} for {whom}."
    waits = " They hear of it once their other request is settled." * (done.still_held and side != "close")
    return told.get(side, f"You answered {whom}.") + waits
