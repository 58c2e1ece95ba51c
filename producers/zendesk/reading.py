"""Turns a customer's comments into tickets, and logs staff's replies. A job reads them from the API."""

from collections.abc import Collection
from datetime import datetime

from pydantic import ValidationError
from sqlalchemy import Connection, select

from infra.arrival import Arrival
from infra.contracts import Ticket
from infra.contracts.fields import explain, storable
from infra.conversations.log import Message, add_message
from infra.queues import outbox
from infra.queues.consumer import Consumer
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.channel_trouble import report_trouble
from infra.store.outcomes import mark_changed
from infra.store.tables import threads
from producers.channels import ChannelFailure
from producers.intake.accepting import TicketConflict, accept, digest, first_sight, join_thread, park
from producers.sending.sender import next_try
from producers.zendesk.api import NotInZendesk, ZendeskApi
from producers.zendesk.conversation import Comment, Conversation

CHANNEL = "zendesk"
READ_COMMENTS = "deliveries.read_zendesk"
"""Subject: a Zendesk ticket's id and, after a colon, the id of the comment that was announced, or 0.

From the poller, a further colon and a Unix time follow. Every comment since then counts as announced.
"""

# An event can be ahead of the API.
_TRIES_TO_FIND = 5


def queue_reading(connection: Connection, ticket_id: int, comment_id: int, now: datetime) -> None:
    outbox.add(connection, READ_COMMENTS, f"{ticket_id}:{comment_id}", now, lane=f"zendesk:{ticket_id}")


def queue_catching_up(connection: Connection, ticket_id: int, since: datetime, now: datetime) -> None:
    subject = f"{ticket_id}:0:{int(since.timestamp())}"
    outbox.add(connection, READ_COMMENTS, subject, now, lane=f"zendesk:{ticket_id}")


class CommentReader:
    def __init__(
        self, store: Store, consumer: Consumer, api: ZendeskApi, verified_via: Collection[str]
    ) -> None:
        self._verified_via = verified_via
        self._store = store
        self._consumer = consumer
        self._api = api

    def __call__(self, job: Job) -> None:
        ticket_id, comment_id, *polled = map(int, job.subject.split(":"))
        try:
            conversation = self._api.conversation(ticket_id)
        except NotInZendesk:
            conversation = None
        except ChannelFailure as failure:
            # The webhook was answered, so the job stays for as long as it takes.
            report_trouble(self._store, "Zendesk", str(failure))
            self._later(job, failure.retry_after)
            return
        report_trouble(self._store, "Zendesk", None)
        found = polled or (conversation and comment_id in (0, *(c.id for c in conversation.comments)))
        if not found and job.retries < _TRIES_TO_FIND:
            self._later(job)
            return
        with self._store.write() as connection:
            outbox.finish(connection, job)
            if not found:
                cause = "Zendesk announced a comment that its API does not have; it may have been deleted"
                park(connection, f"Zendesk ticket {ticket_id}", job.subject, cause, self._store.now())
            if conversation:
                self._take(connection, conversation, _to_import(conversation, comment_id, *polled))

    def _later(self, job: Job, retry_after: float = 0) -> None:
        with self._store.write() as connection:
            outbox.retry(connection, job, next_try(self._consumer, job.retries, retry_after))

    def _take(self, connection: Connection, conversation: Conversation, incoming: list[Comment]) -> None:
        """In the order in which they were written, so that the log shows what a yes came after."""
        ticket = conversation.ticket
        new = [each for each in incoming if first_sight(connection, digest(CHANNEL, ticket.id, each.id))]
        thread_id = _requesters_thread(connection, conversation, new, self._store.now())
        for comment in conversation.comments:
            if comment in new:
                self._import(connection, conversation, comment)
            elif thread_id and conversation.is_staff_answer(comment):
                _log_staff_answer(connection, thread_id, conversation, comment)

    def _import(self, connection: Connection, conversation: Conversation, comment: Comment) -> None:
        number, now = conversation.ticket.id, self._store.now()
        author = conversation.authors.get(comment.author_id)
        fields = {
            "ticket_id": f"ZD-{number}-{comment.id}",
            "thread_id": f"ZD-{number}",
            "customer_email": author.email if author else None,
            "subject": conversation.ticket.subject,
            "body": comment.body,
            "received_at": comment.created_at,
            "sender_verified": self._is_verified(conversation, comment),
        }
        arrival = Arrival(
            channel=CHANNEL,
            route={"ticket": number, "author": comment.author_id, "public": comment.public},
            outside_id=str(comment.id),
            auto_header=comment.automatic,
            customer_unknown=author is None,
            attachments=tuple(attachment.file_name for attachment in comment.attachments),
            sender_name=author.name if author else None,
        )
        try:
            accept(connection, Ticket.model_validate(fields), now, arrival)
        except (ValidationError, TicketConflict) as error:
            cause = explain(error) if isinstance(error, ValidationError) else str(error)
            raw = f"From: {fields['customer_email']}\n\n{comment.body}"
            park(connection, f"Zendesk ticket {number}", raw, cause, now)

    def _is_verified(self, conversation: Conversation, comment: Comment) -> bool:
        """Whether a yes in this comment may confirm an offer with no person checking it."""
        author = conversation.authors.get(comment.author_id)
        if not (author and author.email and comment.via.channel in self._verified_via):
            return False
        if comment.via.channel == "email" and comment.via.address != author.email.lower():
            return False
        return comment.public and not comment.doubted


def _requesters_thread(
    connection: Connection, conversation: Conversation, new: list[Comment], now: datetime
) -> str | None:
    """None unless the requester has a message here or is about to, so that an erased one stays erased."""
    requester, named = (
        conversation.authors.get(conversation.ticket.requester_id),
        f"ZD-{conversation.ticket.id}",
    )
    if requester is None or requester.email is None:
        return None
    email = requester.email.lower()
    theirs = select(threads.c.id).where(threads.c.customer_email == email)
    has_one = any(found.partition("~")[0] == named for found in connection.scalars(theirs).all())
    writes = any(comment.author_id == requester.id for comment in new)
    return join_thread(connection, named, email, now) if has_one or writes else None


def _log_staff_answer(
    connection: Connection, thread_id: str, conversation: Conversation, comment: Comment
) -> None:
    if first_sight(connection, digest(CHANNEL, conversation.ticket.id, comment.id)):
        message = Message(
            thread_id=thread_id,
            author="staff",
            name=storable(conversation.authors[comment.author_id].name),
            text=storable(comment.body),
            channel=CHANNEL,
            outside_id=str(comment.id),
            written_at=comment.created_at,
            delivered_at=comment.created_at,
        )
        add_message(connection, message)
        mark_changed(connection, thread_id)


def _to_import(conversation: Conversation, announced: int, since: int | None = None) -> list[Comment]:
    """The announced comments, and all since staff last answered: events get lost, and come in any order."""
    comments = conversation.comments
    if since is not None:
        # A new tag also counts as a change, and must not bring an old ticket's comments in.
        return [c for c in comments if conversation.is_incoming(c) and c.created_at.timestamp() >= since]
    answered = max((index for index, c in enumerate(comments) if conversation.is_staff_answer(c)), default=-1)
    return [
        comment
        for index, comment in enumerate(comments)
        if conversation.is_incoming(comment) and (index > answered or comment.id == announced)
    ]
