"""How the service is doing: what it resolves, why the rest needs a person, and what could be auto-sent."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Annotated, Literal, get_args

from fastapi import APIRouter, Form, Request, Response

from approvals.reporting.drafts import set_level
from approvals.reporting.summary import Summary, summarise
from approvals.reporting.trends import Figures, result_words, total
from approvals.web.auth import Admin
from approvals.web.pages import NavEntry
from approvals.web.plots import Plot, Series
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore
from approvals.wording import OUTCOMES
from infra.contracts import Intent, Outcome
from infra.privacy.retention import RetentionSettings

NAV = NavEntry("Dashboard", "/dashboard", 60)
router = APIRouter()

Period = Literal["7", "30", "90"]

_INTENT_COLOURS: dict[Intent, str] = {
    "refund": "indigo",
    "shipping": "teal",
    "account": "sky",
    "other": "grey",
}
_OUTCOME_COLOURS: dict[Outcome, str] = {
    "await_approval": "amber",
    "hand_over": "rose",
    "ask_customer": "sky",
    "answer": "teal",
    "no_reply": "grey",
}
_MINUTE_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440)


@router.get("/dashboard")
def dashboard(request: Request, store: TheStore, days: Period = "30") -> Response:
    with store.read() as connection:
        summary, by_day = summarise(connection, store.now(), int(days))
    dates, figures = list(by_day), list(by_day.values())
    whole = total(figures)
    kept_days = RetentionSettings.load().retention_days
    return render(
        request,
        "dashboard.html",
        days=days,
        periods=get_args(Period),
        quiet=not (whole.tickets or whole.waits),
        kept_days=kept_days if kept_days and kept_days < int(days) else None,
        summary=summary,
        headlines=_headlines(summary),
        result_words=result_words,
        percent=_percent,
        plots=[plot(dates, figures, whole) for plot in (_volume, _outcomes, _wait, _drafts)],
    )


@router.post("/dashboard/level")
def change_level(request: Request, store: TheStore, admin: Admin, level: Annotated[int, Form()]) -> Response:
    set_level(store, level, admin.name)
    return redirect(
        request, "/dashboard", f"Auto-send is now recommended from {level}%. Nothing was switched on."
    )


def _headlines(summary: Summary) -> list[tuple[str, str, str, str]]:
    """Each one's label, figure, detail and link."""
    tickets, needed = f"/decisions?days={summary.days}", summary.tickets - summary.needed_no_reply
    sent, unedited = summary.drafts_sent, summary.drafts_unedited
    return [
        (
            "Resolved without a person",
            _percent(summary.resolved_share),
            f"{_number(summary.resolved)} of {_number(needed)} that needed a reply",
            f"{tickets}&result=resolved",
        ),
        (
            "Tickets decided",
            _number(summary.tickets),
            f"{_number(summary.needed_no_reply)} needed no reply",
            tickets,
        ),
        (
            "Median wait",
            _duration(summary.median_wait_minutes),
            f"Verdicts given: {_number(summary.verdicts)}",
            "/?status=settled",
        ),
        (
            "Drafts sent unedited",
            _percent(unedited / sent if sent else None),
            f"{_number(unedited)} of {_number(sent)} sent",
            "/replies?view=done",
        ),
    ]


def _volume(dates: Sequence[date], days: Sequence[Figures], whole: Figures) -> Plot:
    series = [
        Series(
            intent.capitalize(),
            colour,
            [day.intents[intent] for day in days],
            _number(whole.intents[intent]),
            f"intent={intent}",
        )
        for intent, colour in _INTENT_COLOURS.items()
    ]
    caption = "Tickets decided each day, by intent."
    return Plot("Volume", caption, "", dates, series, _number, stacked=True)


def _outcomes(dates: Sequence[date], days: Sequence[Figures], whole: Figures) -> Plot:
    def share(figures: Figures, outcome: Outcome) -> float | None:
        return figures.outcomes[outcome] / figures.tickets if figures.tickets else None

    series = [
        Series(
            OUTCOMES[outcome],
            colour,
            [share(day, outcome) for day in days],
            _percent(share(whole, outcome)),
            f"outcome={outcome}",
        )
        for outcome, colour in _OUTCOME_COLOURS.items()
    ]
    caption = "Each ticket’s first decision, as a share of its day."
    return Plot(
        "Outcomes", caption, "No ticket was decided.", dates, series, _percent, stacked=True, ceiling=1
    )


def _wait(dates: Sequence[date], days: Sequence[Figures], whole: Figures) -> Plot:
    series = [
        Series(
            label, colour, [_minutes(day.wait(share)) for day in days], _duration(_minutes(whole.wait(share)))
        )
        for label, colour, share in (("Median", "indigo", 0.5), ("9 in 10 within", "amber", 0.9))
    ]
    caption = "From a record’s opening to its verdict, by the day of the verdict."
    return Plot("Approval wait", caption, "No record was settled.", dates, series, _duration, _MINUTE_STEPS)


def _drafts(dates: Sequence[date], days: Sequence[Figures], whole: Figures) -> Plot:
    series = [
        Series("Sent unedited", "teal", [day.unedited_share for day in days], _percent(whole.unedited_share))
    ]
    caption = "Of the drafted replies that a person sent, rewrote or answered by hand."
    when_empty = "Nobody has sent a drafted reply."
    return Plot("Drafts sent unedited", caption, when_empty, dates, series, _percent, ceiling=1)


def _number(value: float) -> str:
    return f"{value:,.0f}"


def _percent(share: float | None) -> str:
    if share is None:
        return "–"
    # Rounding must not turn a few into none, or nearly all into all.
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _minutes(wait: timedelta | None) -> float | None:
    return None if wait is None else wait / timedelta(minutes=1)


def _duration(minutes: float | None) -> str:
    if minutes is None:
        return "–"
    if minutes < 120:
        return "<1 min" if 0 < minutes < 1 else f"{minutes:.0f} min"
    hours = minutes / 60
    return f"{round(hours, 1):g} h" if hours < 48 else f"{round(hours / 24, 1):g} days"
