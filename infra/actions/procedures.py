"""A procedure as an action: what it keeps, and its events."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import Connection

from infra.actions.model import Action
from infra.contracts import ActionData, ActionEvent, ActionSummary, Argument
from infra.store.events import emit, new_event_id

PROCEDURE = "procedure"


class Terms(BaseModel):
    """A procedure's `Action.arguments`. Consent is to all of it."""

    procedure: str
    version: str
    """A digest of the file's rules and offer."""
    arguments: dict[str, Argument] = {}
    added: dict[str, Argument] = {}
    """By the runner's preview, such as a price."""
    fields: dict[str, Argument] = {}
    """Those of the lookup's answer that a template names."""
    by_hand: bool = False
    """It has no `run`, so the verdict that follows the customer's consent says that a person has done it."""

    @classmethod
    def of(cls, action: Action) -> "Terms":
        return cls.model_validate(action.arguments)


def summary_of(action: Action | None) -> ActionSummary | None:
    """None for any other kind of action."""
    if action is None or action.kind != PROCEDURE:
        return None
    terms = Terms.of(action)
    arguments = terms.arguments | terms.added
    return ActionSummary(
        id=action.action_id, procedure=terms.procedure, arguments=arguments, state=action.state
    )


def emit_action_event(
    connection: Connection,
    event_type: Literal["action.requested", "action.done", "action.failed"],
    action: Action,
    now: datetime,
) -> None:
    """Other kinds of action have events of their own."""
    if summary := summary_of(action):
        data = ActionData(**dict(summary), ticket_id=action.ticket_id, thread_id=action.thread_id)
        event = ActionEvent(id=new_event_id(), type=event_type, subject=action.ticket_id, time=now, data=data)
        emit(connection, event)
