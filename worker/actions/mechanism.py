"""Takes an action from a consent to its effect, with its kind's checks on the way."""

from sqlalchemy import Connection

from infra.actions.consent import Consenter, ConsentRefused, Reviewer, consent
from infra.actions.model import Action
from infra.actions.procedures import emit_action_event
from infra.actions.store import load_action, propose, queue_run, save_action
from worker.actions.kind import StoreKind
from worker.actions.kinds import KINDS
from worker.actions.stored_facts import Records


def agree(
    connection: Connection,
    shown: Action,
    by: Consenter,
    records: Records,
    thread_id: str,
    *,
    doubted: bool = False,
) -> Action:
    """Gives consent to the action as it was `shown`, and starts it if that was the last one needed.

    A customer's yes that is `doubted`, by the caller or by the kind's check, also takes a reviewer's from
    now on. `thread_id` is where it is given: lock that first. Raises ConsentRefused.
    """
    kind, now = KINDS[shown.kind], records.stored.now
    checked = kind.check(shown, records)
    if checked.refusal:
        raise ConsentRefused(checked.refusal.note)
    if (
        (doubted or checked.doubts)
        and not isinstance(by, Reviewer)
        and (stored := load_action(connection, shown.id))
    ):
        save_action(connection, stored.needing("reviewer").without_consent("reviewer"))
    action = consent(connection, shown.id, shown.digest, by, now, queue=False)
    if action.state != "ready":
        return action
    if isinstance(kind, StoreKind):
        return run_in_store(connection, kind, action, records, thread_id)
    if not isinstance(by, Reviewer):  # the resume queues it, so that the verdict's reply comes first
        queue_run(connection, action, now)
    return action


def run_in_store(
    connection: Connection, kind: StoreKind, action: Action, records: Records, thread_id: str
) -> Action:
    """What follows from it is proposed in `thread_id`, where the consent was given."""
    now = records.stored.now
    for following in kind.run(action, records, connection):
        saved = propose(connection, following.but(thread_id=thread_id))
        if saved.state == "ready":
            emit_action_event(connection, "action.requested", saved, now)
            queue_run(connection, saved, now)
    return save_action(connection, action.but(state="done", started_at=now, finished_at=now))
