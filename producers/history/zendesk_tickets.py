"""A Zendesk ticket as a past ticket, whether the API or the account's export gave it."""

from collections.abc import Callable, Mapping
from datetime import UTC
from typing import Any

from pydantic import BaseModel, ValidationError

from infra.contracts import Ticket
from infra.contracts.fields import explain, storable
from infra.contracts.ticket import MAX_BODY_LENGTH, MAX_SUBJECT_LENGTH
from infra.conversations.past import PastTicket, Said
from producers.zendesk.conversation import Comment, Conversation, User, ZendeskTicket

Fetch = Callable[[int], PastTicket]
"""Gets a ticket from the API by its number. Raises ValueError."""


class _Person(BaseModel):
    id: int
    name: str | None = None
    email: str | None = None
    role: str | None = None


class _Exported(BaseModel):
    id: int
    subject: str | None = None
    status: str = "solved"
    requester: _Person
    assignee: _Person | None = None
    submitter: _Person | None = None
    collaborator: list[_Person] = []
    collaborator_ids: list[int] = []
    comments: list[dict[str, Any]]


def past_ticket(conversation: Conversation) -> PastTicket:
    """The requester's and staff's public comments. Raises ValueError."""
    ticket, said = conversation.ticket, list[Said]()
    for comment in conversation.comments:
        author = conversation.authors.get(comment.author_id)
        text = str(storable(comment.body[:MAX_BODY_LENGTH]))
        name = str(storable(author.name)) if author and author.name else None
        at = comment.created_at.replace(tzinfo=comment.created_at.tzinfo or UTC)
        if comment.public and comment.author_id == ticket.requester_id:
            said.append(Said("customer", text, at, name))
        elif said and conversation.is_staff_answer(comment) and comment.via.channel != "rule":
            said.append(Said("staff", text, at, name))
    if not said:
        raise ValueError(f"ticket {ticket.id} has no public comment by its requester")
    requester = conversation.authors.get(ticket.requester_id)
    try:
        subject = (ticket.subject or "")[:MAX_SUBJECT_LENGTH]
        checked = Ticket(customer_email=requester and requester.email, subject=subject, body="")
    except ValidationError as error:
        raise ValueError(explain(error)) from None
    return PastTicket(f"ZD-{ticket.id}", checked.customer_email, checked.subject, tuple(said))


class ExportReader:
    """An export's comments name their authors only by number, so it remembers who is known to be staff."""

    def __init__(self, fetch: Fetch | None) -> None:
        self._fetch = fetch
        self._staff: dict[int, str | None] = {}

    @staticmethod
    def reads(values: Mapping[str, object]) -> bool:
        return isinstance(values.get("comments"), list) and "requester" in values and "reply" not in values

    def read(self, values: Mapping[str, object]) -> PastTicket | None:
        """None unless it is solved or closed. Raises ValueError."""
        try:
            exported = _Exported.model_validate(values)
            if exported.status not in ("solved", "closed"):
                return None
            if not any("error" in each for each in exported.comments):
                return past_ticket(self._conversation(exported))
        except ValidationError as error:
            raise ValueError(explain(error)) from None
        if self._fetch is None:
            cause = f"Zendesk left ticket {exported.id}'s comments out of the export"
            raise ValueError(f"{cause}; connect Zendesk and import the file again")
        return self._fetch(exported.id)

    def _conversation(self, exported: _Exported) -> Conversation:
        comments = sorted(
            map(Comment.model_validate, exported.comments), key=lambda c: c.created_at.timestamp()
        )
        requester, people = exported.requester, [*filter(None, [exported.submitter]), *exported.collaborator]
        staff = [each for each in people if each.role in ("agent", "admin")] + [
            *filter(None, [exported.assignee])
        ]
        self._staff |= {each.id: each.name for each in staff}
        outsiders = {*exported.collaborator_ids, *(each.id for each in people)} - self._staff.keys()
        # Anyone can mail into a ticket, but only its people and staff can write in it otherwise.
        inside = {c.author_id for c in comments if c.via.channel != "email" or c.author_id in self._staff}
        authors: dict[int | None, User] = {
            each: User(id=each, name=self._staff.get(each), role="agent")
            for each in inside - outsiders
            if each > 0
        }
        authors[requester.id] = User(**requester.model_dump(exclude={"role"}), role="end-user")
        ticket = ZendeskTicket(
            id=exported.id, subject=exported.subject, requester_id=requester.id, tags=[], updated_at=""
        )
        return Conversation(ticket, comments, authors)
