"""The JSON API for procedures."""

from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from approvals import commands
from approvals.api.common import ActorBody, KeepThread, Named, SendNow, new_router, problems
from approvals.web.site import TheRules
from infra.actions.procedures import summary_of
from infra.contracts import ActionSummary
from infra.review import ProcedureForm


def _as_typed(arguments: dict[str, object]) -> dict[str, object]:
    return {name: str(value) if isinstance(value, Decimal) else value for name, value in arguments.items()}


Arguments = Annotated[dict[str, object], AfterValidator(_as_typed)]


class SeenBody(ActorBody):
    seen: str | None = Field(default=None, description="The record's `seen`.")


class EditBody(SeenBody):
    arguments: Arguments = Field(description="One that is left out stays as it is.")


class VerdictBody(SeenBody):
    reply: str | None = Field(default=None, description="Your own words. An offer stays beside them.")
    send: SendNow = False
    keep_thread: KeepThread = None


class StartBody(VerdictBody):
    procedure: str
    arguments: Arguments = Field(default={})


class RejectBody(VerdictBody):
    reason: str = Field(description="For the audit log only.")


class ProcedureList(BaseModel):
    procedures: list[ProcedureForm]


class ProcedureResult(BaseModel):
    action: ActionSummary | None
    reply: str = Field(description="What the customer is told. Empty while the record stays pending.")


router = new_router()
_PROBLEMS = problems(
    missing="There is no such record.", conflict="It is settled, or has changed since `seen`."
)


@router.get("/procedures", tags=["procedures"])
def list_procedures(rules: TheRules) -> ProcedureList:
    """The procedures that a reviewer can start."""
    return ProcedureList(procedures=rules.procedures.forms())


@router.post("/approvals/{approval_id}/procedure/start", tags=["procedures"], responses=_PROBLEMS)
def start_procedure(named: Named, approval_id: str, body: StartBody) -> ProcedureResult:
    """Offer a procedure to the record's customer, or run one that does not need their consent."""
    return _run(commands.StartProcedure, named, approval_id, body)


@router.post("/approvals/{approval_id}/procedure/edit", tags=["procedures"], responses=_PROBLEMS)
def edit_procedure(named: Named, approval_id: str, body: EditBody) -> ProcedureResult:
    """Change its arguments, which voids every consent. The record stays pending."""
    return _run(commands.EditProcedure, named, approval_id, body)


@router.post("/approvals/{approval_id}/procedure/approve", tags=["procedures"], responses=_PROBLEMS)
def approve_procedure(named: Named, approval_id: str, body: VerdictBody) -> ProcedureResult:
    """It runs if the customer has agreed or need not, and is otherwise offered to them."""
    return _run(commands.ApproveProcedure, named, approval_id, body)


@router.post("/approvals/{approval_id}/procedure/reject", tags=["procedures"], responses=_PROBLEMS)
def reject_procedure(named: Named, approval_id: str, body: RejectBody) -> ProcedureResult:
    """Turn it down."""
    return _run(commands.RejectProcedure, named, approval_id, body)


@router.post("/approvals/{approval_id}/procedure/done", tags=["procedures"], responses=_PROBLEMS)
def mark_procedure_done(named: Named, approval_id: str, body: VerdictBody) -> ProcedureResult:
    """Say that you have done one that has no `run`."""
    return _run(commands.MarkProcedureDone, named, approval_id, body)


def _run(
    kind: type[commands.ProcedureCommand], named: Named, approval_id: str, body: SeenBody
) -> ProcedureResult:
    result = commands.run(kind(approval_id, **body.fields), named(body.reviewer))
    return ProcedureResult(action=summary_of(result.action), reply=result.reply)
