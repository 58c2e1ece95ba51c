"""Sends, edits or discards a reply that waits."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from sqlalchemy import Connection, update

from approvals.commands.base import Actor, Command, required
from approvals.inputs import BadInput
from approvals.review.conflicts import ThreadChanged, in_words
from approvals.review.replies import news_for, stamp_of
from infra.conversations.news import news_since, thread_token
from infra.errors import Refused
from infra.review import Worded
from infra.store import article_stops, deliveries, delivery_tables
from infra.store.conversation import lock_thread
from infra.store.deliveries import Action, Reply, ReplyRefused
from infra.store.review_examples import note_review


@dataclass(frozen=True)
class ReplyCommand(Command[Reply]):
    """Returns the reply as it then is."""

    action: ClassVar[Action]
    audited_as: ClassVar[str]
    reply_id: str
    _: KW_ONLY
    seen: str | None = None
    """The reply's token, so that a stale page cannot send a second copy."""

    def carry_out(self, by: Actor) -> Reply:
        with by.store.write() as connection:
            deliveries.lock_replies(by.store, connection)
            reply = deliveries.load_reply(connection, self.reply_id)
            reply.require(self.action)
            if self.seen is not None and self.seen.partition("-")[0] != stamp_of(reply.changed_at):
                raise ReplyRefused(f"{reply.reply_id} has changed since you looked, and {reply.in_words}")
            lock_thread(connection, reply.thread_id)
            sent = self.words_that_go(connection, by, reply)
            if not reply.approval_ids and reply.editable:  # a holding text says nothing about any article
                parts = sent.parts if sent else ()
                note_review(connection, reply.ticket_id, sent=parts, reviewer=by.name, now=by.store.now())
            done = deliveries.move(connection, reply.reply_id, self.action, by.name, by.store.now())
            did = f"edited and {self.audited_as}" if self.edits(reply) else self.audited_as
            about = done.model_dump(include={"thread_id", "ticket_id", "reply"})
            by.log(connection, did, done.reply_id, "reply", **about)
        return done

    def edits(self, reply: Reply) -> bool:
        return False

    def words_that_go(self, connection: Connection, by: Actor, reply: Reply) -> Worded | None:
        return None


class DiscardReply(ReplyCommand):
    action, audited_as = "discard", "discarded"


class RestoreReply(ReplyCommand):
    action, audited_as = "restore", "restored"


@dataclass(frozen=True, kw_only=True)
class _GoesOut(ReplyCommand):
    text: str | None = None
    """What goes out in place of the draft's words."""
    keep_thread: bool | None = None

    def edits(self, reply: Reply) -> bool:
        return self.text is not None and required("reply", self.text) != reply.reply.strip()

    def words_that_go(self, connection: Connection, by: Actor, reply: Reply) -> Worded:
        said = drafted = Worded(deliveries.decision_of(connection, reply), reply.parts)
        edited, queues = self.edits(reply), self.action != "mark-sent"
        if edited and not reply.editable:
            raise Refused(f"{reply.reply_id} may have been sent already, so its text cannot change")
        if queues:
            self._check_seen(connection, reply, drafted)
        text = required("reply", self.text) if edited else None
        if edited or (reply.editable and queues):
            said = by.rules.revise(connection, drafted, text, author=by.name) or drafted
        if said is not drafted:
            table = delivery_tables.deliveries
            moved = {"decision_id": said.decision.id, "edited_from": reply.edited_from or reply.decision_id}
            connection.execute(update(table).where(table.c.id == reply.id).values(moved))
        own_words = text is not None and text.split() != reply.reply.split()
        by.wrote_in(connection, reply.thread_id, own_words, self.keep_thread)
        return said

    def _check_seen(self, connection: Connection, reply: Reply, drafted: Worded) -> None:
        not_sent, thread_seen = f"{reply.reply_id} was not sent", (self.seen or "").partition("-")[2]
        if thread_seen:
            if thread_seen != thread_token(connection, reply.thread_id):
                raise ThreadChanged(in_words(news_since(connection, reply.thread_id, thread_seen)), not_sent)
        elif self.text is None:  # whoever gives no sign of having looked has seen no warning either
            if news := news_for(connection, reply):
                raise ThreadChanged(in_words(news), not_sent)
            if not self.seen and (stop := article_stops.warning(connection, drafted.decision)):
                raise Refused(f"{not_sent}. {stop} Give its text, or send it from the inbox.")


class SendReply(_GoesOut):
    action, audited_as = "send", "sent"


class RetryReply(_GoesOut):
    action, audited_as = "retry", "sent again"


class MarkSent(_GoesOut):
    """Records that it reached the customer some other way, and sends nothing."""

    action, audited_as = "mark-sent", "marked sent"


@dataclass(frozen=True)
class EachReply(Command[dict[str, Reply | Refused]]):
    """Several at once. One that is refused does not stop the rest."""

    commands: Sequence[ReplyCommand]

    def carry_out(self, by: Actor) -> dict[str, Reply | Refused]:
        results: dict[str, Reply | Refused] = {}
        for reply_id, command in {each.reply_id: each for each in self.commands}.items():
            try:
                results[reply_id] = command.carry_out(by)
            except Refused as refusal:
                results[reply_id] = refusal
        return results


def reply_command(
    action: Action,
    reply_id: str,
    *,
    seen: str | None = None,
    text: str | None = None,
    keep_thread: bool | None = None,
) -> ReplyCommand:
    """The command for an action that came by name."""
    for kind in (SendReply, RetryReply, MarkSent):
        if kind.action == action:
            return kind(reply_id, seen=seen, text=text, keep_thread=keep_thread)
    if text is not None:
        raise BadInput(f"there is no text to give with {action}")
    return (DiscardReply if action == "discard" else RestoreReply)(reply_id, seen=seen)
