"""The team's workload: tickets, first decisions, the wait for a verdict, and drafts."""

from collections.abc import Sequence
from datetime import date, timedelta

from fastapi import APIRouter, Request, Response

from approvals.reporting.trends import Figures, total, workload
from approvals.web.plots import Period, Plot, Series, number, percent
from approvals.web.rendering import render
from approvals.web.site import TheStore
from approvals.wording import OUTCOMES
from infra.contracts import Intent, Outcome

router = APIRouter()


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


@router.get("/dashboard/workload")
def show(request: Request, store: TheStore, days: Period = "30") -> Response:
    with store.read() as connection:
        summary, by_day = workload(connection, store.now(), int(days))
    dates, figures = list(by_day), list(by_day.values())
    whole = total(figures)
    plots = [plot(dates, figures, whole) for plot in (_volume, _outcomes, _wait, _drafts)]
    return render(request, "workload.html", days=int(days), summary=summary, plots=plots)


def _volume(dates: Sequence[date], days: Sequence[Figures], whole: Figures) -> Plot:
    series = [
        Series(
            intent.capitalize(),
            colour,
            [day.intents[intent] for day in days],
            number(whole.intents[intent]),
            f"/decisions?days={len(dates)}&intent={intent}",
        )
        for intent, colour in _INTENT_COLOURS.items()
    ]
    caption = "Tickets decided each day, by intent."
    return Plot("Volume", caption, "", dates, series, number, stacked=True)


def _outcomes(dates: Sequence[date], days: Sequence[Figures], whole: Figures) -> Plot:
    def share(figures: Figures, outcome: Outcome) -> float | None:
        return figures.outcomes[outcome] / figures.tickets if figures.tickets else None

    series = [
        Series(
            OUTCOMES[outcome],
            colour,
            [share(day, outcome) for day in days],
            percent(share(whole, outcome)),
            f"/decisions?days={len(dates)}&outcome={outcome}",
        )
        for outcome, colour in _OUTCOME_COLOURS.items()
    ]
    caption = "Each ticket’s first decision, as a share of its day."
    return Plot(
        "First decisions", caption, "No ticket was decided.", dates, series, percent, stacked=True, ceiling=1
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
        Series("Sent unedited", "teal", [day.unedited_share for day in days], percent(whole.unedited_share))
    ]
    caption = "Of the drafted replies that a person sent, rewrote or answered by hand."
    when_empty = "Nobody has sent a drafted reply."
    return Plot("Drafts sent unedited", caption, when_empty, dates, series, percent, ceiling=1)


def _minutes(wait: timedelta | None) -> float | None:
    return None if wait is None else wait / timedelta(minutes=1)


def _duration(minutes: float | None) -> str:
    if minutes is None:
        return "–"
    if minutes < 120:
        return "<1 min" if 0 < minutes < 1 else f"{minutes:.0f} min"
    hours = minutes / 60
    return f"{round(hours, 1):g} h" if hours < 48 else f"{round(hours / 24, 1):g} days"
