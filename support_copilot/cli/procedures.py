"""Commands for writing a procedure, and for settling one on a record."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.acting import acting
from support_copilot.cli.approvals import Preview, RecordId, Reply, Reviewer, Seen, SendNow
from support_copilot.cli.terminal import BAD_INPUT, AsJson, fail, open_runtime, print_table, printable

if TYPE_CHECKING:
    from approvals.commands import ProcedureCommand
    from worker.procedures.procedure import Procedure

app = typer.Typer(help="Actions and answers that your own API carries out.", no_args_is_help=True)

Arguments = Annotated[
    list[str] | None, typer.Option("--argument", "-a", metavar="NAME=VALUE", help="Once for each argument.")
]


def as_arguments(pairs: list[str] | None) -> dict[str, str]:
    if odd := next((pair for pair in pairs or () if "=" not in pair), None):
        fail(f"write an argument as NAME=VALUE, not {odd}", BAD_INPUT)
    return dict(pair.split("=", 1) for pair in pairs or ())


@app.command("list")
def list_procedures(as_json: AsJson = False) -> None:
    """List the procedures of the policy in use."""
    with open_runtime() as runtime:
        procedures = runtime.policy.on(runtime.store.now().date()).procedures.values()
    if as_json:
        for each in procedures:
            shown = {key: getattr(each, key) for key in ("name", "title", "when", "arguments", "digest")}
            print(json.dumps({**shown, "needs": sorted(each.needs), "read_only": bool(each.answer)}))
    elif procedures:
        rows = [(p.name, p.title, ", ".join(p.arguments), _needs(p), _done_by(p)) for p in procedures]
        print_table(["Name", "Title", "Arguments", "Needs", "Done by"], rows)
    else:
        print("The policy has no procedures. Add one as procedures/NAME.yaml in its folder.")


@app.command("try")
def try_procedure(
    name: str,
    customer: Annotated[str, typer.Option(metavar="ADDRESS", help="Whose account to look up.")],
    argument: Arguments = None,
    language: Annotated[str, typer.Option(metavar="CODE")] = "en",
) -> None:
    """Run the lookup and print the offer or the answer. Changes nothing.

    An argument that is left out stays a placeholder. Exits 1 if a person would get the ticket.
    """
    from pydantic import TypeAdapter, ValidationError

    from infra.contracts.fields import Email
    from worker.billing.stored import stored_orders
    from worker.procedures.runners import Request
    from worker.procedures.schemas import checked_arguments

    try:
        email = TypeAdapter(Email).validate_python(customer)
    except ValidationError:
        fail("--customer must be an email address", BAD_INPUT)
    with open_runtime() as runtime:
        procedure = runtime.policy.on(runtime.store.now().date()).procedure(name)
        given = as_arguments(argument)
        left_out = {key: f"{{{key}}}" for key in procedure.arguments if key not in given}
        schemas = {key: schema for key, schema in procedure.arguments.items() if key not in left_out}
        arguments = checked_arguments(schemas, given)
        if not procedure.lookup:
            with runtime.store.read() as connection:
                live = runtime.live_orders
                if not (live.for_customer(email) if live else stored_orders(connection, email)):
                    fail("a person would get this. It has no lookup, and the address has no billing records.")
        checked = runtime.procedure_calls.look_up(procedure, Request(name, email, arguments))
    if checked.problem:
        fail(f"a person would get this. {checked.problem}")
    for wording in filter(None, (procedure.offer, procedure.answer)):
        print(
            printable(wording.filled(language, {**left_out, **arguments, **checked.added, **checked.fields}))
        )
    if procedure.offer:
        print(f"\nNeeds: {_needs(procedure)}. Done by: {_done_by(procedure)}. Nothing was changed.")


def _needs(procedure: "Procedure") -> str:
    return " and ".join(sorted(procedure.needs)) or "nobody"


def _done_by(procedure: "Procedure") -> str:
    from urllib.parse import urlsplit

    if procedure.run:
        return urlsplit(procedure.run).hostname or procedure.run
    return "(only reads)" if procedure.answer else "a person"


@app.command()
def start(
    approval_id: RecordId,
    name: str,
    reviewer: Reviewer,
    argument: Arguments = None,
    reply: Reply = None,
    send: SendNow = False,
    seen: Seen = None,
    preview: Preview = False,
) -> None:
    """Offer a procedure to a record's customer, or run one that does not need their consent."""
    from approvals.commands import StartProcedure

    _run(
        StartProcedure(approval_id, name, as_arguments(argument), reply=reply, send=send, seen=seen),
        reviewer,
        preview,
    )


@app.command()
def edit(approval_id: RecordId, reviewer: Reviewer, argument: Arguments = None, seen: Seen = None) -> None:
    """Change the arguments of a record's procedure, which voids every consent. The record stays pending."""
    from approvals.commands import EditProcedure

    _run(EditProcedure(approval_id, as_arguments(argument), seen=seen), reviewer)


@app.command()
def approve(
    approval_id: RecordId,
    reviewer: Reviewer,
    reply: Reply = None,
    send: SendNow = False,
    seen: Seen = None,
    preview: Preview = False,
) -> None:
    """Approve a record's procedure. It runs, or is first offered to the customer."""
    from approvals.commands import ApproveProcedure

    _run(ApproveProcedure(approval_id, reply=reply, send=send, seen=seen), reviewer, preview)


@app.command()
def reject(
    approval_id: RecordId,
    reviewer: Reviewer,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="For the audit log only.")],
    reply: Reply = None,
    send: SendNow = False,
    seen: Seen = None,
    preview: Preview = False,
) -> None:
    """Turn a record's procedure down."""
    from approvals.commands import RejectProcedure

    _run(RejectProcedure(approval_id, reason, reply=reply, send=send, seen=seen), reviewer, preview)


@app.command()
def done(
    approval_id: RecordId,
    reviewer: Reviewer,
    reply: Reply = None,
    send: SendNow = False,
    seen: Seen = None,
    preview: Preview = False,
) -> None:
    """Say that you have done a record's procedure, if it has no `run`."""
    from approvals.commands import MarkProcedureDone

    _run(MarkProcedureDone(approval_id, reply=reply, send=send, seen=seen), reviewer, preview)


def _run(command: "ProcedureCommand", reviewer: str, preview: bool = False) -> None:
    from approvals import commands
    from approvals.review.procedures import receipt
    from support_copilot.cli.records import describe_consequence

    with acting(reviewer) as by:
        if preview:
            shown = commands.preview(command, by)
            lines = ["Nothing was changed.", *(describe_consequence(shown) if shown else ())]
        else:
            result = commands.run(command, by)
            lines = [receipt(result.action), result.reply]
    print(printable("\n\n".join(filter(None, lines))))
