"""Sends a queued reply. "Sending" is committed before the call, so a crash can never cause a second copy."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, insert, update

from infra.actions.links import with_links
from infra.contracts.fields import storable
from infra.outcomes.ratings import with_rating_link
from infra.queues import outbox
from infra.queues.consumer import Consumer
from infra.queues.outbox import Job, LeaseLost
from infra.store import Store, article_stops
from infra.store.conversation import thread_tickets
from infra.store.deliveries import (
    ON_THE_WAY,
    Reply,
    State,
    decision_of,
    list_replies,
    lock_replies,
    offer_problem,
    set_reply_state,
)
from infra.store.delivery_tables import delivery_attempts
from infra.store.pausing import read_pause
from producers.channels import (
    Channel,
    ChannelFailure,
    FateUnknown,
    LeftAsNote,
    LimitReached,
    Outgoing,
    Withheld,
)

log = logging.getLogger(__name__)

MAX_TRIES = 8
_LONGEST_RETRY_AFTER = 24 * 3600
_INTERRUPTED = "The worker stopped while it was sending."


@dataclass(frozen=True)
class _Ending:
    result: str
    state: State
    note: str | None = None
    retry_after: float = 0
    counts_as_try: bool = True
    left_as_note: bool = False


def next_try(consumer: Consumer, failures: int, retry_after: float) -> datetime:
    """The usual back-off, or the longer wait that the other side asked for."""
    asked = consumer.store.now() + timedelta(seconds=min(retry_after, _LONGEST_RETRY_AFTER))
    return max(consumer.next_try(failures), asked)


class Sender:
    def __init__(self, store: Store, consumer: Consumer, channels: Mapping[str, Channel]) -> None:
        self._store = store
        self._consumer = consumer
        self._channels = channels

    def __call__(self, job: Job) -> None:
        with self._store.write() as connection:
            lock_replies(self._store, connection)
            reply = self._next_reply(connection, job.subject)
            if reply is None:
                outbox.finish(connection, job)
                return
            outgoing, attempt = self._begin(connection, reply)
        ending = self._send(outgoing)
        try:
            with self._store.write() as connection:
                lock_replies(self._store, connection)
                due = None
                if ending.state == "queued":
                    due = next_try(self._consumer, reply.tries, ending.retry_after)
                    outbox.retry(connection, job, due)
                else:
                    outbox.finish(connection, job)
                self._record(connection, reply, attempt, ending, due)
        except LeaseLost:
            # Whoever took the job over could only call the fate unknown. We know better.
            if ending.state == "sent":
                with self._store.write() as connection:
                    lock_replies(self._store, connection)
                    self._record(connection, reply, attempt, ending)
            raise
        # A server's answer may repeat the customer's address, so the note stays out of the log.
        about = {"reply_id": reply.reply_id, "ticket_id": reply.ticket_id, "result": ending.result}
        if ending.state in ("sent", "discarded"):
            log.info("Dealt with a reply", extra=about)
        else:
            log.warning("A reply did not go through; `replies list` says why", extra=about)

    def _next_reply(self, connection: Connection, thread_id: str) -> Reply | None:
        for reply in list_replies(connection, ON_THE_WAY, thread_id=thread_id):
            if reply.state == "sending" and not self._recover(connection, reply):
                continue
            if problem := offer_problem(connection, reply, self._store.now()):
                set_reply_state(connection, reply.id, "draft", self._store.now(), problem, automatic=False)
                continue
            is_unread = reply.automatic and not reply.private
            if is_unread and article_stops.warning(connection, decision_of(connection, reply)):
                set_reply_state(connection, reply.id, "draft", self._store.now(), automatic=False)
                continue
            return None if read_pause(connection) else reply
        return None

    def _recover(self, connection: Connection, reply: Reply) -> bool:
        """For a reply that a worker never finished with. Returns whether it may be sent again."""
        ending = self._after_no_answer(reply.channel, reply.tries, _INTERRUPTED)
        unfinished = (delivery_attempts.c.delivery_id == reply.id) & (delivery_attempts.c.result == "sending")
        connection.execute(
            update(delivery_attempts).where(unfinished).values(result=ending.result, error=ending.note)
        )
        set_reply_state(connection, reply.id, ending.state, self._store.now(), ending.note)
        log.warning("A send was interrupted", extra={"reply_id": reply.reply_id})
        return ending.state == "queued"

    def _begin(self, connection: Connection, reply: Reply) -> tuple[Outgoing, int]:
        now = self._store.now()
        channel = self._channels.get(reply.channel)
        private = reply.private or (channel is not None and not channel.reaches_customer)
        set_reply_state(connection, reply.id, "sending", now, tries=reply.tries + 1, private=private)
        attempt = insert(delivery_attempts).values(
            delivery_id=reply.id, thread_id=reply.thread_id, started_at=now, result="sending"
        )
        messages = [
            ticket
            for ticket in thread_tickets(connection, reply.thread_id)
            if ticket.id == reply.ticket_id
            or (ticket.arrival.channel == reply.channel and not ticket.arrival.machine)
        ]
        attempt_id = connection.execute(attempt.returning(delivery_attempts.c.id)).scalar_one()
        linked = with_links(connection, reply.reply, reply.parts, messages[-1])
        answered = next(ticket for ticket in messages if ticket.id == reply.ticket_id)
        if not messages[-1].arrival.customer_unknown:
            linked = with_rating_link(connection, linked, reply.parts, answered, reply.revision)
        if linked != reply.reply and channel and channel.to_customer_alone:
            reply = reply.model_copy(update={"reply": linked})
        return Outgoing(reply, messages[-1], decision_of(connection, reply), private), attempt_id

    def _send(self, outgoing: Outgoing) -> _Ending:
        name, tries = outgoing.reply.channel, outgoing.reply.tries + 1
        if name not in self._channels:
            return _Ending("failed", "failed", f"The worker has no settings for {name}; see docs/{name}.md.")
        try:
            sent = self._channels[name].send(outgoing)
        except LimitReached as limit:
            return _Ending("failed", "queued", str(limit), limit.retry_after, counts_as_try=False)
        except ChannelFailure as failure:
            state: State = "queued" if failure.transient and tries < MAX_TRIES else "failed"
            return _Ending("failed", state, str(failure), failure.retry_after)
        except FateUnknown as doubt:
            return self._after_no_answer(name, tries, str(doubt))
        except Withheld as reason:
            return _Ending("withheld", "discarded", str(reason))
        if isinstance(sent, LeftAsNote):
            return _Ending("sent", "sent", sent.reason, left_as_note=True)
        return _Ending("sent", "sent")

    def _after_no_answer(self, name: str, tries: int, note: str) -> _Ending:
        may_repeat = name in self._channels and self._channels[name].safe_to_repeat and tries < MAX_TRIES
        return _Ending("unknown", "queued" if may_repeat else "unknown", note)

    def _record(
        self, connection: Connection, reply: Reply, attempt: int, ending: _Ending, due: datetime | None = None
    ) -> None:
        note = ending.note and str(storable(ending.note))
        connection.execute(
            update(delivery_attempts)
            .where(delivery_attempts.c.id == attempt)
            .values(result=ending.result, error=note)
        )
        more: dict[str, object] = {"private": True} if ending.left_as_note else {}
        if not ending.counts_as_try:
            more["tries"] = reply.tries
        set_reply_state(connection, reply.id, ending.state, self._store.now(), note, next_try_at=due, **more)
