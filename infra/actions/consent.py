"""The one way in which anybody agrees to an action, or ends it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from infra.actions.model import Action, Consent, Party
from infra.actions.procedures import emit_action_event
from infra.actions.store import load_action, queue_run, save_action
from infra.conversations.log import Message, last_delivered, thread_messages
from infra.errors import Refused

YesDoubt = Literal["too_early", "staff_asked"]


class ConsentRefused(Refused):
    """Nothing has changed."""


@dataclass(frozen=True)
class Reviewer:
    name: str
    heard_yes: bool = False
    """They also record the customer's yes, given in words that only a person took."""


@dataclass(frozen=True)
class SignedLink:
    """The customer pressed the button on the page that a signed link leads to."""


Consenter = Message | Reviewer | SignedLink
"""A message is one that the floor has read as a strict yes."""


def doubt_about_yes(log: Sequence[Message], yes: Message) -> YesDoubt | None:
    """Why this message may not be an answer to whatever our last delivered one offers."""
    last = last_delivered(log)
    if last and not yes.came_after(last):
        return "too_early"
    return "staff_asked" if last and last.may_ask else None


def consent(
    connection: Connection, action_id: int, digest: str, by: Consenter, now: datetime, *, queue: bool = True
) -> Action:
    """Records consent to exactly what `digest` stands for. Lock the thread first. Raises ConsentRefused.

    An action that then lacks nobody's is ready, and is queued for the executor unless the caller runs it.
    """
    action = load_action(connection, action_id)
    if action is None or action.as_of(now).state != "waiting":
        raise ConsentRefused("this no longer waits for an answer")
    if action.digest != digest:
        raise ConsentRefused("this has changed since it was shown")
    if isinstance(by, Message):
        log = thread_messages(connection, by.thread_id)
        last = last_delivered(log)
        if not (last and last.holds_offer(action_id, digest)) or doubt_about_yes(log, by):
            raise ConsentRefused("the yes does not follow a delivered message that holds this offer")
    action = save_action(connection, with_consent(action, by, now))
    if action.state == "ready":
        emit_action_event(connection, "action.requested", action, now)
    if action.state == "ready" and queue:
        queue_run(connection, action, now)
    return action


def with_consent(action: Action, by: Consenter, now: datetime) -> Action:
    """The action as this consent would leave it."""
    given: dict[Party, Consent]
    if isinstance(by, Reviewer):
        parties: list[Party] = ["reviewer", "customer"] if by.heard_yes else ["reviewer"]
        given = dict.fromkeys(parties, Consent(via="reviewer", name=by.name, at=now))
    elif isinstance(by, Message):
        given = {"customer": Consent(via="message", name=by.ticket_id, at=now)}
    else:
        given = {"customer": Consent(via="link", at=now)}
    action = action.but(consents=action.consents | given)
    if "customer" in given:
        action = action.but(expires_at=None)
    return action if action.lacks else action.but(state="ready")


def close(connection: Connection, action_id: int, now: datetime) -> None:
    """For a no, or a reviewer's rejection. What has started stays as it is."""
    action = load_action(connection, action_id)
    if action and action.state in ("waiting", "ready"):
        save_action(connection, action.but(state="closed", finished_at=now))
