"""The procedure forms on a record's page."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import BaseModel

from approvals.review import procedures
from approvals.web.auth import SignedIn
from approvals.web.rendering import redirect
from approvals.web.site import TheRules, TheStore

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
    store: TheStore,
    rules: TheRules,
    session: SignedIn,
    approval_id: str,
    form: Annotated[ProcedureFields, Form()],
    arguments: Annotated[dict[str, str], Depends(_arguments)],
) -> Response:
    commands: dict[str, procedures.Command] = {
        "start": procedures.Start(form.procedure, arguments),
        "edit": procedures.Edit(arguments),
        "approve": procedures.Approve(),
        "reject": procedures.Reject(form.reason),
        "done": procedures.MarkDone(),
    }
    seen = form.seen or "unseen"
    result = procedures.carry_out(
        store, rules, approval_id, commands[form.do], reviewer=session.name, via="inbox", send=True, seen=seen
    )
    return redirect(request, f"/approvals/{approval_id}", procedures.receipt(result.action))
