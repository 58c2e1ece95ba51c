"""The frame of every page in the inbox: the queues with their counts, and one queue's list."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Request, Response
from sqlalchemy import Connection

from approvals.reporting.conversations import result_words
from approvals.reporting.history import Search
from approvals.review.assignment import reviewer_names, visitors
from approvals.review.listing import Filters, teams_and_tags
from approvals.review.outage_views import list_outages
from approvals.review.queues import MOST_COUNTED, OF_RECORDS, Listing, Queue, count_queues, list_queue
from approvals.web.filters import ticket_url
from approvals.web.rendering import render
from approvals.web.site import site_of
from infra.observability.status import queue_status
from infra.queues.names import TICKETS
from infra.store.channel_trouble import read_trouble
from infra.store.pausing import read_pause
from infra.store.payment_trouble import payment_trouble
from infra.store.search import catch_up
from infra.store.webhook_cursor import read_cursor

_STALLED_SECONDS = 10
_OF_ONE_PAGE = ("led", "past", "id", "draft", "open", "seen")


@dataclass(frozen=True)
class Place:
    """The list that a reviewer works from. It stays on as they move from one conversation to the next."""

    queue: Queue
    filters: Filters
    search: Search
    after: str | None
    parameters: dict[str, str]

    def link(self, path: str, **changes: object) -> str:
        query = urlencode({name: value for name, value in (self.parameters | changes).items() if value})
        return f"{path}{'&' if '?' in path else '?'}{query}" if query else path

    def to(self, ticket_id: str, approval_id: str = "", **changes: object) -> str:
        """A conversation's address."""
        return self.link(f"/approvals/{approval_id}" if approval_id else ticket_url(ticket_id), **changes)

    def within(self, queue: Queue) -> "Place":
        return self if queue == self.queue else Place(queue, Filters(), Search(), None, {"queue": queue})


def _place(
    request: Request,
    filters: Annotated[Filters, Depends()],
    search: Annotated[Search, Depends()],
    queue: Queue = "open",
    after: str | None = None,
) -> Place:
    kept = {name: value for name, value in request.query_params.items() if name not in _OF_ONE_PAGE}
    return Place(queue, filters, search, after or None, kept)


Here = Annotated[Place, Depends(_place)]


def render_workspace(
    request: Request, place: Place, template: str, *, status_code: int = 200, **values: object
) -> Response:
    """`current`, among the values, is the thread or outage that is open."""
    return render(request, template, status_code=status_code, **{**frame_of(request, place), **values})


def frame_of(request: Request, place: Place) -> dict[str, object]:
    store, account = site_of(request).store, request.state.session.account
    indexed, now = not (place.queue == "all" and place.search.q) or catch_up(store), store.now()
    with store.read() as connection:
        listing, outages = Listing({}), []
        if place.queue == "outages":
            outages = list_outages(connection, now)
        else:
            listing = list_queue(
                connection, place.queue, account, now, place.filters, place.search, place.after
            )
        return {
            "place": place,
            "current": None,
            "counts": count_queues(connection, account),
            "most_counted": MOST_COUNTED,
            "my_teams": account.teams,
            "listing": listing,
            "outages": outages,
            "of_records": place.queue in OF_RECORDS,
            "choices": _choices(connection, place.filters) if place.queue in OF_RECORDS else {},
            "narrowed_to": _narrowed_to(place.search),
            "indexed": indexed,
            "open_by": visitors(connection, now, account.name),
            "alerts": _alerts(connection, now),
        }


def _choices(connection: Connection, filters: Filters) -> dict[str, dict[str, str]]:
    """A chosen value stays on offer after its last record has gone."""
    teams, tags = teams_and_tags(connection)
    known = {"assignee": reviewer_names(connection), "team": teams, "tag": tags}
    return {
        name: {value: value for value in (*values, getattr(filters, name)) if value}
        for name, values in known.items()
    }


def _narrowed_to(search: Search) -> list[str]:
    """What a report's figure has asked for, in words."""
    named = (search.outcome.replace("_", " "), search.intent, search.result and result_words(search.result))
    return [*filter(None, named), *([f"the last {search.days} days"] if search.days else [])]


def _alerts(connection: Connection, now: datetime) -> dict[str, object]:
    """Whatever could make an empty inbox pass for a quiet day."""
    queue, webhook = queue_status(connection, TICKETS, now), read_cursor(connection)
    return {
        "no_worker": not queue.has_worker and queue.oldest_seconds > _STALLED_SECONDS,
        "channels": read_trouble(connection, now),
        "payments": payment_trouble(connection),
        "pause": read_pause(connection),
        "webhook": webhook if webhook and webhook.error else None,
    }
