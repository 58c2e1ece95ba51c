"""Sends, edits or discards a drafted reply, and keeps the audit log and the thread's owner in step."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, update

from approvals.access import roles
from approvals.inputs import BadInput, optional_text, person_name
from approvals.reporting import audit
from approvals.wording import moment
from infra.errors import Refused
from infra.review import ReviewRules, Worded
from infra.store import Store, article_stops, deliveries, delivery_tables
from infra.store.conversation import set_owner
from infra.store.deliveries import Action, Reply
from infra.store.review_examples import note_review

DONE: dict[Action, str] = {
    "send": "queued",
    "retry": "queued again",
    "mark-sent": "marked as sent",
    "discard": "discarded",
    "restore": "a draft again",
}
_AUDITED: dict[Action, str] = {
    "send": "sent",
    "retry": "sent again",
    "mark-sent": "marked sent",
    "discard": "discarded",
    "restore": "restored",
}


def act(
    store: Store,
    rules: ReviewRules,
    reply_id: str,
    action: Action,
    *,
    reviewer: str,
    via: audit.Via,
    text: str | None = None,
    keep_thread: bool = False,
    seen: datetime | None = None,
) -> Reply:
    """Returns the reply as it then is. With `text`, that is what goes out in place of the draft's words.

    `keep_thread` makes the thread the reviewer's.
    """
    reviewer, words = person_name(reviewer), optional_text("reply", text)
    goes_out = action not in ("discard", "restore")
    if text is not None and not (words and goes_out):
        raise BadInput("the reply is empty" if goes_out else f"there is no text to give with {action}")

    def revise_and_log(connection: Connection, reply: Reply) -> None:
        roles.require(connection, reviewer)
        said, edited = Worded(deliveries.decision_of(connection, reply), reply.parts), is_edit(reply, words)
        if action in ("send", "retry") and not (words or seen):
            _refuse_if_stopped(connection, reply)
        if edited and not reply.editable:
            raise Refused(f"{reply.reply_id} may have been sent already, so its text cannot change")
        if edited or (reply.editable and action in ("send", "retry")):
            said = _revise(connection, rules, reply, said, words if edited else None, reviewer)
        if keep_thread and goes_out:
            set_owner(connection, reply.thread_id, reviewer)
        if not reply.approval_ids and reply.editable:  # a holding text says nothing about any article
            sent = said.parts if goes_out else ()
            note_review(connection, reply.ticket_id, sent=sent, reviewer=reviewer, now=store.now())
        done = f"edited and {_AUDITED[action]}" if edited else _AUDITED[action]
        audit.log_action(
            connection,
            done,
            said.decision,
            reviewer,
            via,
            store.now(),
            subject=reply.reply_id,
            reply=said.decision.reply,
        )

    return deliveries.act(store, reply_id, action, reviewer, seen, first=revise_and_log)


def set_paused(store: Store, paused: bool, reviewer: str) -> None:
    with store.read() as connection:
        roles.require(connection, reviewer)
    if paused:
        deliveries.pause(store, person_name(reviewer))
    else:
        deliveries.resume(store)


def is_edit(reply: Reply, text: str | None) -> bool:
    return text is not None and text.split() != reply.reply.split()


def warnings(connection: Connection, reply: Reply, now: datetime) -> Sequence[str]:
    """What a person should know before they send it."""
    if not reply.editable:
        return []
    found = ["This text has been reported as a bad answer."] if reply.reported else []
    found += filter(None, [article_stops.warning(connection, deliveries.decision_of(connection, reply))])
    problem = deliveries.offer_problem(connection, reply, now, renewable=True)
    return [*found, problem] if problem and problem != reply.note else found


def remarks(connection: Connection, reply: Reply, now: datetime) -> list[str]:
    """The reply's note, why it is still waiting, and its warnings."""
    waiting = None
    if reply.state == "queued" and deliveries.read_pause(connection):
        waiting = "Not sent yet. It goes out once sending is resumed."
    elif reply.next_try_at:
        waiting = f"Not sent yet. Next try: {moment(reply.next_try_at)}."
    return [*filter(None, (reply.note, waiting)), *warnings(connection, reply, now)]


def _refuse_if_stopped(connection: Connection, reply: Reply) -> None:
    if warning := article_stops.warning(connection, deliveries.decision_of(connection, reply)):
        raise Refused(f"{reply.reply_id} was not sent. {warning} Give its text, or send it from the inbox.")


def _revise(
    connection: Connection,
    rules: ReviewRules,
    reply: Reply,
    drafted: Worded,
    text: str | None,
    reviewer: str,
) -> Worded:
    revised = rules.revise(connection, drafted, text, author=reviewer)
    if revised is None:
        return drafted
    table = delivery_tables.deliveries
    moved = {"decision_id": revised.decision.id, "edited_from": reply.edited_from or drafted.decision.id}
    connection.execute(update(table).where(table.c.id == reply.id).values(moved))
    return revised
