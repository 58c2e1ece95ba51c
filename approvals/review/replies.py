"""What a person should know about a reply that waits."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection

from approvals.review.conflicts import in_words
from approvals.wording import moment
from infra.conversations.news import News, news_since, thread_token, token_at
from infra.store import article_stops, deliveries
from infra.store.deliveries import Reply
from infra.store.pausing import read_pause


def token_of(connection: Connection, reply: Reply) -> str:
    """Changes with the reply's state, and with any new message or note. Take it before you read those."""
    return f"{stamp_of(reply.changed_at)}-{thread_token(connection, reply.thread_id)}"


def stamp_of(changed_at: datetime) -> str:
    return f"{round(changed_at.timestamp() * 1_000_000):x}"


def news_for(connection: Connection, reply: Reply) -> list[News]:
    """What people have written in the thread that the reply's author had not read."""
    by_reviewer = reply.decision_id if reply.revision > 1 else None
    then = token_at(connection, reply.thread_id, reply.created_at, reply.ticket_id, by_reviewer)
    return [each for each in news_since(connection, reply.thread_id, then) if each.kind != "copilot"]


def warnings(connection: Connection, reply: Reply, now: datetime) -> Sequence[str]:
    """What a person should know before they send it."""
    if reply.state not in ("draft", *deliveries.IN_TROUBLE):
        return []
    found = [f"Since this was written: {each}" for each in in_words(news_for(connection, reply))]
    if deliveries.may_have_arrived(connection, reply):
        found.append("The customer may have had this already, so sending it may bring a second copy.")
    if not reply.editable:
        return found
    if reply.reported:
        found.append("This text has been reported as a bad answer.")
    found += filter(None, [article_stops.warning(connection, deliveries.decision_of(connection, reply))])
    problem = deliveries.offer_problem(connection, reply, now, renewable=True)
    return [*found, problem] if problem and problem != reply.note else found


def remarks(connection: Connection, reply: Reply, now: datetime) -> list[str]:
    """The reply's note, why it is still waiting, and its warnings."""
    waiting = None
    if reply.state == "queued" and read_pause(connection):
        waiting = "Not sent yet. It goes out once sending is resumed."
    elif reply.next_try_at:
        waiting = f"Not sent yet. Next try: {moment(reply.next_try_at)}."
    return [*filter(None, (reply.note, waiting)), *warnings(connection, reply, now)]
