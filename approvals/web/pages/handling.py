"""The buttons around a conversation's box: whose it is, its procedures, and running a ticket again."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import BaseModel

from approvals import commands
from approvals.review import procedures
from approvals.review.rerun import run_again
from approvals.web.acting import Acting
from approvals.web.conversation_page import refused_in
from approvals.web.pages.conversation import record_named, thread_of
from approvals.web.rendering import redirect
from approvals.web.workspace import Here, Place
from infra.errors import CopilotError

router = APIRouter()

Typed = Annotated[str, Form()]
_ARGUMENT = "argument."


class ProcedureFields(BaseModel):
    do: Literal["start", "edit", "approve", "reject", "done"]
    procedure: str = ""
    reason: str = ""
    seen: str = ""


async def _arguments(request: Request) -> dict[str, str]:
    form = await request.form()
    return {name.removeprefix(_ARGUMENT): str(form[name]) for name in form if name.startswith(_ARGUMENT)}


@router.post("/approvals/{approval_id}/assign")
def assign(request: Request, place: Here, by: Acting, approval_id: str, assignee: Typed = "") -> Response:
    def act() -> str:
        record = commands.run(commands.Assign(approval_id, assignee), by)
        return f"It is with {record.assignee or 'nobody'} now."

    return _on_record(request, place, by, approval_id, act)


@router.post("/approvals/{approval_id}/take")
def take(request: Request, place: Here, by: Acting, approval_id: str, held_by: Typed = "") -> Response:
    def act() -> str:
        commands.run(commands.Take(approval_id, held_by or None), by)
        return "It is yours now."

    return _on_record(request, place, by, approval_id, act)


@router.post("/approvals/{approval_id}/procedure")
def procedure(
    request: Request,
    place: Here,
    by: Acting,
    approval_id: str,
    form: Annotated[ProcedureFields, Form()],
    arguments: Annotated[dict[str, str], Depends(_arguments)],
) -> Response:
    seen = form.seen or "unseen"
    wanted: dict[str, commands.ProcedureCommand] = {
        "start": commands.StartProcedure(
            approval_id, procedure=form.procedure, arguments=arguments, send=True, seen=seen
        ),
        "edit": commands.EditProcedure(approval_id, arguments=arguments, seen=seen),
        "approve": commands.ApproveProcedure(approval_id, send=True, seen=seen),
        "reject": commands.RejectProcedure(approval_id, reason=form.reason, send=True, seen=seen),
        "done": commands.MarkProcedureDone(approval_id, send=True, seen=seen),
    }

    def act() -> str:
        return procedures.receipt(commands.run(wanted[form.do], by).action, "The procedure")

    return _on_record(request, place, by, approval_id, act)


@router.post("/hand-back")
def hand_back(request: Request, place: Here, by: Acting, ticket_id: Typed) -> Response:
    commands.run(commands.HandBack(thread_of(by, ticket_id)), by)
    return redirect(
        request, place.to(ticket_id), "It is handed back. Further messages are answered as usual."
    )


@router.post("/reruns")
def rerun(request: Request, place: Here, by: Acting, ticket_id: Typed) -> Response:
    thread_id = thread_of(by, ticket_id)
    try:
        copy_id = run_again(by.store, ticket_id, by.name, "inbox")
    except CopilotError as refusal:
        return refused_in(request, place, by, thread_id, refusal)
    return redirect(
        request, place.to(copy_id), "The message is queued again, as a copy in this conversation."
    )


def _on_record(
    request: Request, place: Place, by: commands.Actor, approval_id: str, act: Callable[[], str]
) -> Response:
    record = record_named(by, approval_id)
    try:
        return redirect(request, place.to("", record.approval_id) + "#", act())
    except CopilotError as refusal:
        return refused_in(request, place, by, record.thread_id, refusal, record.approval_id)
