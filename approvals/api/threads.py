"""The JSON API for conversations, and for replies on their way out."""

from datetime import datetime
from typing import Annotated

from fastapi import Depends, Query
from pydantic import BaseModel, Field

from approvals import commands
from approvals.api.common import (
    ActorBody,
    After,
    KeepThread,
    Limit,
    Named,
    Next,
    SendNow,
    new_router,
    problems,
)
from approvals.api.views import OwnedThread, Revision, ThreadState
from approvals.paging import page_of
from approvals.review import conversations, replies
from approvals.review.details import load_whole_thread
from approvals.web.site import TheStore
from infra.store import deliveries
from infra.store.deliveries import Action, Reply, State


class NoteBody(ActorBody):
    text: str = Field(description="Only reviewers see it.")


class MessageBody(ActorBody):
    text: str = Field(description="Exactly what the customer gets.")
    keep_thread: KeepThread = None
    send: SendNow = False
    seen: str | None = Field(default=None, description="The thread's `seen`.")


class ReplyBody(ActorBody):
    text: str | None = Field(default=None, description="Your words, in place of the draft's.")
    keep_thread: KeepThread = None
    seen: datetime | str | None = Field(
        default=None, union_mode="left_to_right", description="The reply's `seen`, or its `changed_at`."
    )


class ThreadPage(BaseModel):
    threads: list[OwnedThread]
    next: Next


class ReplyState(Reply):
    seen: str = Field(description="Send it with an action, which is then refused if anything has changed.")
    remarks: list[str] = Field(description="Why it is waiting, and what to know before it is sent.")


class ReplyPage(BaseModel):
    replies: list[ReplyState]
    next: Next


_NO_THREAD = problems(missing="There is no such thread.")

router = new_router()


def _thread_id(
    thread_id: str, id: Annotated[str, Query(description="For the ids `.` and `..`.")] = ""
) -> str:
    return thread_id or id


_ThreadId = Annotated[str, Depends(_thread_id)]


@router.get("/threads", tags=["threads"])
def list_threads(
    store: TheStore,
    owner: Annotated[str, Query(description="Only this reviewer's.")] = "",
    after: After = 0,
    limit: Limit = 100,
) -> ThreadPage:
    """The conversations that reviewers have kept, newest first."""
    with store.read() as connection:
        page = conversations.list_owned(connection, owner, after, limit)
    return ThreadPage(threads=[OwnedThread(**row._mapping) for row in page.rows], next=page.next)


@router.get("/threads/{thread_id:path}", tags=["threads"], responses=_NO_THREAD)
def get_thread(store: TheStore, thread: _ThreadId) -> ThreadState:
    """A thread's tickets, records, private notes and owner."""
    return ThreadState.of(load_whole_thread(store, thread))


@router.post(
    "/threads/{thread_id:path}/write",
    tags=["threads"],
    responses=_NO_THREAD | problems(conflict="`code` is `thread_changed` if it has moved on since `seen`."),
)
def write(named: Named, thread: _ThreadId, body: MessageBody) -> Revision:
    """Write to the customer. It settles no record."""
    return Revision.of(commands.run(commands.Write(thread, **body.fields), named(body.reviewer)))


@router.post("/threads/{thread_id:path}/note", tags=["threads"], responses=_NO_THREAD)
def add_note(store: TheStore, named: Named, thread: _ThreadId, body: NoteBody) -> ThreadState:
    """Add a private note."""
    commands.run(commands.AddNote(thread, body.text), named(body.reviewer))
    return get_thread(store, thread)


@router.post("/threads/{thread_id:path}/hand-back", tags=["threads"], responses=_NO_THREAD)
def hand_back(store: TheStore, named: Named, thread: _ThreadId, body: ActorBody) -> ThreadState:
    """Have further messages answered as usual again. Doing it twice is harmless."""
    commands.run(commands.HandBack(thread), named(body.reviewer))
    return get_thread(store, thread)


@router.get("/replies", tags=["replies"])
def list_replies(
    store: TheStore,
    state: Annotated[State | None, Query(description="Default: all that are not out yet.")] = None,
    after: After = 0,
    limit: Limit = 100,
) -> ReplyPage:
    """Replies to mail and helpdesk tickets, oldest first."""
    with store.read() as connection:
        states = [state] if state else deliveries.OPEN
        found = deliveries.list_replies(connection, states, past=after, limit=limit + 1)
    page = page_of(found, limit, lambda reply: reply.id)
    return ReplyPage(replies=[_with_remarks(store, reply) for reply in page.rows], next=page.next)


@router.post("/replies/pause", tags=["replies"], status_code=204)
def pause_sending(named: Named, body: ActorBody) -> None:
    """Hold every reply, helpdesk note and event webhook, also those already queued."""
    commands.run(commands.PauseSending(), named(body.reviewer))


@router.post("/replies/resume", tags=["replies"], status_code=204)
def resume_sending(named: Named, body: ActorBody) -> None:
    """End the pause, and send what it held."""
    commands.run(commands.ResumeSending(), named(body.reviewer))


@router.post(
    "/replies/{reply_id}/{action}",
    tags=["replies"],
    responses=problems(missing="There is no such reply.", conflict="Its state, or its offer's, forbids it."),
)
def act_on_reply(store: TheStore, named: Named, reply_id: str, action: Action, body: ReplyBody) -> ReplyState:
    """Send, retry, mark as sent, discard or restore a reply."""
    seen = replies.stamp_of(body.seen) if isinstance(body.seen, datetime) else body.seen
    command = commands.reply_command(
        action, reply_id, seen=seen, text=body.text, keep_thread=body.keep_thread
    )
    return _with_remarks(store, commands.run(command, named(body.reviewer)))


def _with_remarks(store: TheStore, reply: Reply) -> ReplyState:
    with store.read() as connection:
        seen = replies.token_of(connection, reply)
        return ReplyState(**dict(reply), seen=seen, remarks=replies.remarks(connection, reply, store.now()))
