"""What has been written in a thread since somebody looked at it.

A thread's token names its last message and its last note. A record's or a reply's token ends in it, after
a dash.
"""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, func, select

from infra.conversations.log import Author
from infra.store.conversation_tables import messages
from infra.store.review_tables import thread_notes


@dataclass(frozen=True)
class News:
    kind: Author | Literal["note"]
    name: str | None
    text: str


def thread_token(connection: Connection, thread_id: str) -> str:
    message = connection.scalar(select(func.max(messages.c.id)).where(messages.c.thread_id == thread_id))
    note = connection.scalar(select(func.max(thread_notes.c.id)).where(thread_notes.c.thread_id == thread_id))
    return f"{message or 0}.{note or 0}"


def token_at(
    connection: Connection, thread_id: str, at: datetime, ticket_id: str, decision_id: int | None = None
) -> str:
    """The token as it was at this decision's message, or else at the ticket's."""
    wanted = messages.c.decision_id == decision_id if decision_id else messages.c.ticket_id == ticket_id
    message = connection.scalar(
        select(func.min(messages.c.id)).where(messages.c.thread_id == thread_id, wanted)
    )
    earlier = (thread_notes.c.thread_id == thread_id) & (thread_notes.c.created_at < at)
    return f"{message or 0}.{connection.scalar(select(func.max(thread_notes.c.id)).where(earlier)) or 0}"


def thread_part(token: str) -> str:
    return token.rpartition("-")[2]


def news_since(connection: Connection, thread_id: str, token: str) -> list[News]:
    """Messages, then notes. Of a token that we never gave, we cannot tell."""
    if not (last := re.fullmatch(r"([0-9]{1,18})\.([0-9]{1,18})", thread_part(token))):
        return []
    said = select(*messages.c["author", "name", "text"]).where(
        messages.c.thread_id == thread_id, messages.c.id > int(last[1])
    )
    noted = select(*thread_notes.c["author", "text"]).where(
        thread_notes.c.thread_id == thread_id, thread_notes.c.id > int(last[2])
    )
    return [
        *(News(*row) for row in connection.execute(said.order_by(messages.c.id))),
        *(News("note", *row) for row in connection.execute(noted.order_by(thread_notes.c.id))),
    ]
