"""Everything that a reviewer can do, as one type each.

The pages, the API and the command line only parse their input into one of these and call `run`, so they
cannot disagree. A new operation is a `Command` in the file of its subject.
"""

from typing import overload

from approvals.commands import verdicts
from approvals.commands.base import Actor, Command, Previewed, Result, Shown
from approvals.commands.outages import (
    AddToOutage,
    DismissOutage,
    OpenOutage,
    RemoveFromOutage,
    ResolveOutage,
    SendNotice,
)
from approvals.commands.procedures import (
    ApproveProcedure,
    EditProcedure,
    MarkProcedureDone,
    ProcedureCommand,
    ProcedureResult,
    RejectProcedure,
    StartProcedure,
)
from approvals.commands.refunds import MarkNotOurs, MarkPaid
from approvals.commands.replies import (
    DiscardReply,
    EachReply,
    MarkSent,
    RestoreReply,
    RetryReply,
    SendReply,
    reply_command,
)
from approvals.commands.sending import PauseSending, ResumeSending, RetryWebhook
from approvals.commands.threads import AddNote, Assign, HandBack, Take, Write
from approvals.commands.verdicts import approval
from approvals.review.details import RecordDetails
from infra.review import Consequence
from infra.verdicts import Approve, Close, RecordYes, Reject, Verdict

__all__ = [
    "Actor", "AddNote", "AddToOutage", "Approve", "ApproveProcedure", "Assign", "Close", "Command",
    "DiscardReply", "DismissOutage", "EachReply", "EditProcedure", "HandBack", "MarkNotOurs", "MarkPaid",
    "MarkProcedureDone", "MarkSent", "OpenOutage", "PauseSending", "ProcedureCommand", "ProcedureResult",
    "RecordYes", "Reject", "RejectProcedure", "RemoveFromOutage", "ResolveOutage", "RestoreReply",
    "ResumeSending", "RetryReply", "RetryWebhook", "SendNotice", "SendReply", "StartProcedure", "Take",
    "Verdict", "Write", "approval", "preview", "reply_command", "run",
]  # fmt: skip


@overload
def run(command: Verdict, by: Actor) -> Consequence: ...
@overload
def run(command: Command[Result], by: Actor) -> Result: ...
def run(command: Verdict | Command[Result], by: Actor) -> Consequence | Result:
    """Checks the actor's role, and makes the change with its audit entry. Raises Invalid or Refused."""
    with by.store.read() as connection:
        by.account(connection).require("act")
    return command.carry_out(by) if isinstance(command, Command) else verdicts.give(command, by)


@overload
def preview(command: Verdict, by: Actor, details: RecordDetails | None = None) -> Consequence: ...
@overload
def preview(command: Previewed[Shown], by: Actor, details: RecordDetails | None = None) -> Shown: ...
def preview(
    command: Verdict | Previewed[Shown], by: Actor, details: RecordDetails | None = None
) -> Consequence | Shown:
    """What `run` would say and do, or why it would refuse. It changes nothing, so any role may ask.

    `details` saves loading the record again.
    """
    if isinstance(command, Verdict):
        return verdicts.preview(command, by, *verdicts.shown_facts(by, command.approval_id, details))
    return command.preview(by, details)
