"""The records that wait for a person."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import Connection

from approvals.review.assignment import reviewer_names, visitors
from approvals.review.listing import NOBODY, Filters, Status, count_pending, list_records, teams_and_tags
from approvals.web.auth import SignedIn
from approvals.web.pages import NavEntry
from approvals.web.rendering import render
from approvals.web.site import TheStore
from infra.observability.status import queue_status
from infra.queues.names import TICKETS
from infra.store.channel_trouble import read_trouble
from infra.store.deliveries import IN_TROUBLE, count_replies
from infra.store.pausing import read_pause
from infra.store.payment_trouble import payment_trouble

NAV = NavEntry("Inbox", "/", 10)
router = APIRouter()

_STALLED_SECONDS = 10


@router.get("/")
def inbox(
    request: Request,
    store: TheStore,
    session: SignedIn,
    filters: Annotated[Filters, Depends()],
    status: Status = "pending",
    after: str | None = None,
) -> Response:
    with store.read() as connection:
        page = list_records(connection, status, filters.seen_by(session.name), after)
        counts = count_pending(connection, store.now())
        alerts = _alerts(connection, store.now())
        teams, tags = teams_and_tags(connection)
        others = [name for name in reviewer_names(connection) if name != session.name]
        open_by = visitors(connection, store.now(), session.name)
    choices = {
        "assignee": {"me": "Mine", NOBODY: "Nobody’s", **_named(others, filters.assignee, "me", NOBODY)},
        "team": _named(teams, filters.team),
        "tag": _named(tags, filters.tag),
    }
    return render(
        request,
        "inbox.html",
        page=page,
        counts=counts,
        filters=filters,
        filtered=filters != Filters(),
        choices=choices,
        open_by=open_by,
        status=status,
        alerts=alerts,
    )


def _named(names: list[str], chosen: str, *apart_from: str) -> dict[str, str]:
    """The chosen value stays in its list after its last record has gone."""
    return {name: name for name in (*names, chosen) if name and name not in apart_from}


def _alerts(connection: Connection, now: datetime) -> dict[str, object]:
    """Whatever could make an empty inbox pass for a quiet day."""
    queue = queue_status(connection, TICKETS, now)
    return {
        "no_worker": not queue.has_worker and queue.oldest_seconds > _STALLED_SECONDS,
        "broken_channels": sorted(read_trouble(connection, now)),
        "failed_replies": count_replies(connection, IN_TROUBLE, most=1),
        "payments": payment_trouble(connection),
        "drafts": count_replies(connection, ["draft"], most=1, holding=False),
        "paused": read_pause(connection),
    }
