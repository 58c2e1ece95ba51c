"""The procedure forms on a record's page."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import BaseModel

from approvals import commands
from approvals.review import procedures
from approvals.web.acting import Acting
from approvals.web.rendering import redirect

router = APIRouter()

_ARGUMENT = "argument."


class ProcedureFields(BaseModel):
    do: Literal["start", "edit", "approve", "reject", "done"]
    procedure: str = ""
    reason: str = ""
    seen: str = ""


async def _arguments(request: Request) -> dict[str, str]:
    form = await request.form()
    return {name.removeprefix(_ARGUMENT): str(form[name]) for name in form if name.startswith(_ARGUMENT)}


@router.post("/approvals/{approval_id}/procedure")
def act(
    request: Request,
    by: Acting,
    approval_id: str,
    form: Annotated[ProcedureFields, Form()],
    arguments: Annotated[dict[str, str], Depends(_arguments)],
) -> Response:
    seen = form.seen or "unseen"
    named: dict[str, commands.ProcedureCommand] = {
        "start": commands.StartProcedure(approval_id, form.procedure, arguments, send=True, seen=seen),
        "edit": commands.EditProcedure(approval_id, arguments, seen=seen),
        "approve": commands.ApproveProcedure(approval_id, send=True, seen=seen),
        "reject": commands.RejectProcedure(approval_id, form.reason, send=True, seen=seen),
        "done": commands.MarkProcedureDone(approval_id, send=True, seen=seen),
    }
    result = commands.run(named[form.do], by)
    return redirect(request, f"/approvals/{approval_id}", procedures.receipt(result.action))
