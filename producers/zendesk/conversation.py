"""A Zendesk ticket with its comments, and who said what in it."""

import re
from dataclasses import dataclass
from datetime import datetime

from pydantic import AliasPath, BaseModel, Field, field_validator

_AUTOMATIC, _FILE_TOO_BIG = 4, 5
_OUR_LAST_LINE = re.compile(r"Reference: [0-9a-f]{24}\s*\Z")


class User(BaseModel):
    id: int | None = None
    name: str | None = None
    email: str | None = None
    role: str


class Attachment(BaseModel):
    file_name: str = ""


class Via(BaseModel):
    channel: str | int = ""
    address: str | None = Field(default=None, validation_alias=AliasPath("source", "from", "address"))

    @field_validator("address")
    @classmethod
    def _lower_case(cls, address: str | None) -> str | None:
        return address and address.lower()


class Comment(BaseModel):
    id: int
    author_id: int
    public: bool
    body: str
    created_at: datetime
    attachments: list[Attachment] = []
    via: Via = Via()
    flags: list[int] | None = Field(default=None, validation_alias=AliasPath("metadata", "flags"))

    @property
    def automatic(self) -> bool:
        return _AUTOMATIC in (self.flags or ())

    @property
    def doubted(self) -> bool:
        """Zendesk flags a stranger to the ticket, an author who was not signed in, and the like."""
        return any(flag != _FILE_TOO_BIG for flag in self.flags or ())


class ZendeskTicket(BaseModel):
    id: int
    subject: str | None = None
    priority: str | None = None
    requester_id: int | None = None
    assignee_id: int | None = None
    tags: list[str]
    updated_at: str


def with_reference(reply: str, reference: str) -> str:
    """Its last line is how we tell our public replies from those that the OAuth client's owner types."""
    return f"{reply}\n\nReference: {reference}"


@dataclass(frozen=True)
class Conversation:
    ticket: ZendeskTicket
    comments: list[Comment]
    """Oldest first."""
    authors: dict[int | None, User]
    """Zendesk itself, the author -1, is not among them."""

    def is_incoming(self, comment: Comment) -> bool:
        """Whether a customer may have written it. Only staff and the account's own triggers are ruled out."""
        return not self._by_staff(comment) and comment.via.channel != "rule"

    def is_staff_answer(self, comment: Comment) -> bool:
        return comment.public and self._by_staff(comment) and not _OUR_LAST_LINE.search(comment.body)

    def staff_answered(self, comment_id: str) -> bool:
        """Whether staff have replied since that comment, or at all if it has been deleted."""
        at = next((at for at, each in enumerate(self.comments) if str(each.id) == comment_id), 0)
        return any(map(self.is_staff_answer, self.comments[at:]))

    def _by_staff(self, comment: Comment) -> bool:
        return comment.author_id in self.authors and self.authors[comment.author_id].role != "end-user"
