"""Whether customers were helped, the conversations behind each figure, and what could be auto-sent."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, Request, Response

from approvals.reporting.advice import set_level
from approvals.reporting.conversations import Wanted, list_conversations, result_words
from approvals.reporting.features import wanted_features
from approvals.reporting.spreadsheets import conversations_csv, figures_csv
from approvals.reporting.summary import Summary, current_summary
from approvals.web.auth import Admin
from approvals.web.pages import After, NavEntry
from approvals.web.plots import Period, Plot, Series, number, percent
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore, help_centre_of
from infra.outcomes.figures import Figure
from infra.privacy.retention import RetentionSettings
from infra.store import article_stops

NAV = NavEntry("Reports", "/dashboard", 60)
router = APIRouter()

_PLOTS: dict[str, list[tuple[Figure, str, str]]] = {
    "Resolved without a person": [("confirmed", "Confirmed", "teal"), ("assumed", "Assumed", "sky")],
    "Reopenings and ratings": [
        ("reopened", "Reopened", "amber"),
        ("rated_yes", "Rated yes", "teal"),
        ("rated_no", "Rated no", "rose"),
    ],
}


@router.get("/dashboard")
def dashboard(request: Request, store: TheStore, days: Period = "30") -> Response:
    summary = current_summary(store, int(days))
    with store.read() as connection:
        stops = article_stops.stops(connection)
    kept_days = RetentionSettings.load().retention_days

    def link(**wanted: Any) -> str:
        return Wanted(summary.days, **wanted).link

    return render(
        request,
        "dashboard.html",
        days=summary.days,
        kept_days=kept_days if kept_days and kept_days < summary.days else None,
        summary=summary,
        stops=stops,
        link=link,
        result_words=result_words,
        percent=percent,
        plots=list(_plots(summary)),
    )


@router.get("/dashboard/conversations")
def conversations(
    request: Request, store: TheStore, wanted: Annotated[Wanted, Depends()], after: After = 0
) -> Response:
    with store.read() as connection:
        page, count = list_conversations(connection, wanted, store.now(), after)
    return render(
        request, "outcome_list.html", page=page, count=count, wanted=wanted, result_words=result_words
    )


@router.get("/dashboard/features")
def features(request: Request, store: TheStore, days: Period = "30") -> Response:
    found = wanted_features(store, help_centre_of(request), int(days))
    return render(request, "features.html", days=int(days), features=found)


@router.get("/dashboard.csv")
def export_figures(store: TheStore, days: Annotated[int, Query(ge=1, le=90)] = 30) -> Response:
    """The figures for the whole period, for each day, and by category, article, procedure and team."""
    return _download(figures_csv(current_summary(store, days)), f"outcomes-{store.now():%Y-%m-%d}")


@router.get("/dashboard/conversations.csv")
def export_conversations(store: TheStore, wanted: Annotated[Wanted, Depends()]) -> Response:
    """The conversations behind a figure."""
    return _download(conversations_csv(store, wanted), f"conversations-{store.now():%Y-%m-%d}")


@router.post("/dashboard/level")
def change_level(request: Request, store: TheStore, admin: Admin, level: Annotated[int, Form()]) -> Response:
    set_level(store, level, admin.name)
    return redirect(
        request, "/dashboard", f"Auto-send is now recommended from {level}%. Nothing was switched on."
    )


def _download(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(content, media_type="text/csv", headers=headers)


def _plots(summary: Summary) -> Iterator[Plot]:
    dates, caption = list(map(date.fromisoformat, summary.by_day)), "Conversations, by the day they began."
    for title, lines in _PLOTS.items():
        series = [
            Series(
                label,
                colour,
                [getattr(day, figure) for day in summary.by_day.values()],
                number(getattr(summary.outcomes, figure)),
                Wanted(summary.days, figure).link,
            )
            for figure, label, colour in lines
        ]
        yield Plot(
            title, caption, "", dates, series, number, stacked=lines[0][0] == "confirmed", links_days=True
        )
