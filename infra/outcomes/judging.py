"""Works out a conversation's outcome from its log. It is pure, so it can be done again at any time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from heapq import merge
from typing import Any, get_args

from pydantic_core import from_json
from sqlalchemy import Row

from infra.contracts import Intent, ReopenCause
from infra.outcomes.threads import Thread
from infra.store.conversation import StoredDecision
from infra.store.deliveries import LOST, Fate, fate_of

QUIET = timedelta(days=3)
RESOLVED = ("confirmed", "assumed")

_SAYS_TO_WAIT = {"action_agreed", "refund_postponed"}


@dataclass(frozen=True)
class Outcome:
    day: str
    """When its first message arrived, in UTC. Every figure counts it there."""
    started_at: datetime
    ticket_id: str
    result: str
    """A key of figures.RESULTS, or the first reason why a person got it."""
    category: str | None
    article: str | None
    """The one whose answer failed, or else the first that the customer got."""
    procedure: str | None
    team: str | None
    first_reply_seconds: int | None
    """A holding text is no reply."""
    resolution_seconds: int | None
    """Until the answer that resolved it, without the wait for silence."""
    reopenings: int
    reopened: bool
    helped: bool | None
    """Its rating. One no outweighs any yes."""
    reported: bool
    failed: bool
    """An answer was reported, rated no, or said not to have helped."""
    draft: Fate | None
    """What became of our drafts: of the first that a person changed or discarded, or else of the first."""
    pair: str | None
    """What the auto-send setting calls that draft's category and origin."""
    missed: bool
    """It counts against auto-send."""
    feature_ticket_id: str | None
    due_at: datetime | None
    """When the clock alone could change it."""
    cause: ReopenCause | None
    """Of its latest reopening. It is not stored."""


@dataclass
class _Course:
    """How things stand, as the log is played from its start."""

    answer: Row[Any] | None = None
    """Our last delivered message, while it is an answer that the customer has not gone on from."""
    confirmed: bool = False
    bounced: bool = False
    reopenings: list[ReopenCause] = field(default_factory=list)
    failed: set[int] = field(default_factory=set)
    """The decisions whose answers did not help."""

    def resolved_by(self, moment: datetime) -> bool:
        return self.answer is not None and (self.confirmed or moment - self.answer.delivered_at >= QUIET)

    def stands_on(self, answer: Row[Any] | None) -> None:
        self.answer, self.confirmed = answer, False

    def fail(self, decision_id: int, cause: ReopenCause) -> None:
        if decision_id not in self.failed:
            self.failed.add(decision_id)
            self.reopenings.append(cause)


def is_answer(decision: StoredDecision | Row[Any]) -> bool:
    """Whether it is ours, and leaves nothing to wait for: no question, offer or person."""
    waits = decision.approval_ids or not _SAYS_TO_WAIT.isdisjoint(decision.reasons)
    return decision.outcome == "answer" and decision.reply_origin != "reviewer" and not waits


def pair_name(category: str, origin: str) -> str:
    """A name that is also an intent's means the intent, unless it is marked."""
    return f"{'category=' * (category in get_args(Intent))}{category}:{origin}"


def judge(thread: Thread, now: datetime) -> Outcome | None:
    """None if no customer's message is in its log."""
    written = [each for each in thread.messages if each.author == "customer" and each.ticket_id]
    if not written:
        return None
    by_id = {each.id: each for each in thread.decisions}
    firsts = {each.ticket_id: each for each in thread.decisions if each.revision == 1}
    # A message that has yet to be read stops the clock. Its decision brings us back here.
    unread = [each.delivered_at for each in written if each.ticket_id not in firsts]
    course, start = _play(thread, by_id, firsts), written[0].delivered_at
    reported = {
        each.id
        for each in thread.decisions
        for report in thread.reports
        if (each.ticket_id, each.revision) == (report.ticket_id, report.revision)
    }
    result, due_at = _result(thread, by_id, course, min([now, *unread]))
    delivered = [each for each in thread.messages if each.author != "customer" and each.delivered_at]
    replies = [each for each in delivered if not (each.decision_id and by_id[each.decision_id].holding)]
    failed = course.failed | reported
    worst_first = sorted(delivered, key=lambda each: each.decision_id not in failed)
    citing = (each for each in worst_first if each.author == "copilot" and '"page"' in each.parts_json)
    pages = (part["page"] for each in citing for part in from_json(each.parts_json) if "page" in part)
    drafts = list(_drafts(thread, by_id))
    changed = [each for each in drafts if each[0] not in ("unedited", "automatic")]
    draft, pair = next(iter(changed or drafts), (None, None))
    categories = [each.category for each in thread.decisions if each.category]
    wishes = (d for d in firsts.values() if d.category == "feature" or "feature_noted" in d.reasons)
    return Outcome(
        day=start.date().isoformat(),
        started_at=start,
        ticket_id=written[0].ticket_id,
        result=result,
        category=next((each for each in categories if each != "other"), "other" if categories else None),
        article=next(pages, None),
        procedure=next((each.action["procedure"] for each in thread.decisions if each.action), None),
        team=next((each.team for each in thread.decisions if each.team), None),
        first_reply_seconds=_seconds(start, replies[0]) if replies else None,
        resolution_seconds=_seconds(start, course.answer) if course.answer and result in RESOLVED else None,
        reopenings=len(course.reopenings),
        reopened=bool(course.reopenings),
        helped=all(each.helped for each in thread.ratings) if thread.ratings else None,
        reported=bool(reported),
        failed=bool(failed),
        draft=draft,
        pair=pair,
        missed=bool(changed or failed or course.reopenings),
        feature_ticket_id=next((each.ticket_id for each in wishes), None),
        due_at=None if unread else due_at,
        cause=course.reopenings[-1] if course.reopenings else None,
    )


def _play(thread: Thread, by_id: dict[int, Row[Any]], firsts: dict[str, Row[Any]]) -> _Course:
    course = _Course()
    lost = {each.decision_id for each in thread.deliveries if each.state in LOST}
    said = [each for each in thread.messages if each.delivered_at and each.decision_id not in lost]
    steps = merge(
        ((each.delivered_at, "message", each) for each in said),
        ((each.rated_at, "rating", each) for each in thread.ratings),
        key=lambda step: step[0],
    )
    for moment, kind, step in steps:
        if kind == "rating" and not step.helped:
            course.fail(step.decision_id, "bad_rating")
            course.stands_on(None)
        elif kind == "rating":
            course.confirmed |= course.answer is not None and course.answer.decision_id == step.decision_id
        elif step.author != "customer":
            course.stands_on(step if step.decision_id and is_answer(by_id[step.decision_id]) else None)
            course.bounced = False
        elif decision := firsts.get(step.ticket_id):
            _hear(course, decision, moment)
    return course


def _hear(course: _Course, decision: Row[Any], moment: datetime) -> None:
    """Takes in a customer's message, by what was decided about it."""
    if decision.outcome == "no_reply":
        course.confirmed |= course.answer is not None and "thanks" in decision.reasons
        course.bounced |= "bounce" in decision.reasons
        return
    if course.answer and not {"not_helped", "repeated_reply"}.isdisjoint(decision.reasons):
        course.fail(course.answer.decision_id, "not_helped")
    elif course.resolved_by(moment) and "maybe_thanks" not in decision.reasons:
        course.reopenings.append("wrote_again")
    course.stands_on(None)


def _result(
    thread: Thread, by_id: dict[int, Row[Any]], course: _Course, now: datetime
) -> tuple[str, datetime | None]:
    by_staff = [each for each in thread.messages if each.author == "staff"]
    replies = [each for each in thread.deliveries if not by_id[each.decision_id].holding]
    lost = [each for each in replies if each.state in LOST]
    lost_ids = {each.decision_id for each in lost}
    made_good = [each.delivered_at for each in by_staff if each.decision_id not in lost_ids]
    still_lost = (not any(at and at >= each.changed_at for at in made_good) for each in lost)
    ours = [each for each in thread.messages if each.author == "copilot"]
    if any(still_lost) or (course.bounced and ours):
        return "undelivered", None
    if thread.records:
        return next(iter(thread.records[0].reasons), "follow_up"), None
    if by_staff:
        return "corrected" if any(each.edited_from for each in replies) else "staff_wrote", None
    if thread.reports:
        return "reported", None
    if not ours:
        return "silent", None
    replaced = {each.edited_from for each in thread.deliveries}
    replaced |= {each.decision_id for each in thread.deliveries if each.state == "superseded"}
    if any(not each.delivered_at and each.decision_id not in replaced for each in ours):
        return "unsent", None
    ends = [each.expires_at if each.state == "waiting" else None for each in thread.open_actions]
    if course.answer is None or None in ends:
        return "asked", None
    if open_until := [end for end in ends if end and end > now]:
        return "asked", max(open_until)
    if course.resolved_by(now):
        return "confirmed" if course.confirmed else "assumed", None
    return "answered", course.answer.delivered_at + QUIET


def _drafts(thread: Thread, by_id: dict[int, Row[Any]]) -> Iterator[tuple[Fate, str]]:
    """Those that auto-send would have sent, or did. A verdict always needs a person, so it is left out."""
    for each in thread.deliveries:
        drafted = by_id[each.edited_from or each.decision_id]
        if drafted.revision > 1 or drafted.holding or each.private or not drafted.category:
            continue
        untouched = by_id[each.decision_id].reply_origin != "reviewer"
        fate = fate_of(each.state, each.note, each.tried, untouched)
        if each.automatic and fate == "unedited":
            yield "automatic", pair_name(drafted.category, drafted.reply_origin)
        elif fate and each.actor:
            yield fate, pair_name(drafted.category, drafted.reply_origin)


def _seconds(start: datetime, message: Row[Any]) -> int:
    return max(0, int((message.delivered_at - start).total_seconds()))
