"""Setting up: what is done and what is next, and a page for each step."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse

from approvals.access.sessions import find_session
from approvals.inputs import NotFound
from approvals.reporting.audit import log_setup
from approvals.setup import runs, steps
from approvals.setup.lines import WAYS, chosen_way
from approvals.setup.steps import PAGES, TASKS
from approvals.setup.uploads import MOST_BYTES, MOST_FILES
from approvals.web.auth import Admin, SignedIn
from approvals.web.pages import NavEntry
from approvals.web.rendering import redirect, render
from approvals.web.site import Site, TheStore, setup_of, site_of
from infra.setup import Part
from infra.store import articles
from infra.store.setup_runs import DETAILS_KEPT_DAYS
from infra.wording import counted

NAV = NavEntry("Settings", "/settings", 90)
router = APIRouter()

StepName = Literal["articles", "billing", "model", "channel", "backtest"]
_Field = Annotated[str, Form()]
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


@router.get("/settings")
def overview(request: Request, store: TheStore, session: SignedIn) -> Response:
    if not session.account.may("administer"):
        return redirect(request, "/settings/account")
    setup = site_of(request).setup
    return render(request, "settings/setup.html", steps=steps.read_steps(store, setup) if setup else [])


@router.get(PAGES + "/{name}")
def show_step(request: Request, _admin: Admin, name: StepName, way: str = "") -> Response:
    return step_page(request, name, way)


@router.post(PAGES + "/{part}/check")
def check(request: Request, store: TheStore, session: Admin, part: Part, way: _Field = "") -> Response:
    setup, own_runs = setup_of(request)
    settings = setup.settings(part)
    way = chosen_way(part, way, settings.saved)
    page = f"{PAGES}/{part}?way={way}"
    if way == "gateway":
        with store.read() as connection:
            has_sent = "gateway" in steps.ways_in(connection)
        if has_sent:
            return redirect(request, page, "Tickets have come in from your gateway.")
        return step_page(
            request, part, way, "no ticket has come from a gateway lately; send one, and check again"
        )
    if WAYS[part][way].service not in (settings.saved or ""):
        problem = (
            f"Nothing for {WAYS[part][way].label} is set. Add the lines to {setup.env_file}, and save it"
        )
        return step_page(request, part, way, settings.mistake or problem)
    own_runs.start(f"{part} check", session.name, partial(setup.check, part), stamp=settings.stamp)
    return redirect(request, page)


@router.post(PAGES + "/{name}/answer")
def answer(
    request: Request,
    store: TheStore,
    session: Admin,
    name: StepName,
    run: _Field,
    do: _Field,
    way: _Field = "",
) -> Response:
    runs.answer(store, run, session.name, go_on=do == "go on")
    return redirect(request, address_of(name, way))


@router.post(PAGES + "/articles/remove")
def remove_source(request: Request, store: TheStore, session: Admin, source: _Field) -> Response:
    with store.write() as connection:
        if pages := [each.page for each in articles.listed(connection) if each.source == source]:
            articles.remove(connection, pages)
            log_setup(connection, "removed", "articles", session.name, store.now(), source)
    return redirect(request, f"{PAGES}/articles", f"Removed {counted(len(pages), 'article')}.")


@router.get(PAGES + "/backtest/report")
def report(store: TheStore) -> Response:
    with store.read() as connection:
        if page := runs.report_of(connection, "backtest"):
            return HTMLResponse(page, headers={"Content-Security-Policy": _REPORT_POLICY})
    raise NotFound("there is no report now; an admin can run a backtest under Settings")


def first_page(site: Site, session_token: str, wanted: str) -> str:
    """Where a sign-in leads."""
    session = find_session(site.store, session_token) if wanted == "/" and site.setup else None
    if (
        site.setup
        and session
        and session.account.may("administer")
        and steps.comes_first(site.store, site.setup)
    ):
        return "/settings"
    return wanted


def address_of(name: StepName, way: str) -> str:
    return f"{PAGES}/{name}" + (f"?way={way}" if way.isalpha() else "")


def step_page(request: Request, name: StepName, way: str = "", error: object = None) -> Response:
    store, (setup, _) = site_of(request).store, setup_of(request)
    every_step = steps.read_steps(store, setup)
    here = next(place for place, step in enumerate(every_step) if step.name == name)
    with store.read() as connection:
        latest, sources = runs.latest_runs(connection, store.now()), articles.sources(connection)
        past_tickets = steps.count_past_tickets(connection)
    shown = {task: latest.get(task) for task in TASKS[name]}
    of_part: dict[str, object] = {}
    if name != "articles" and name != "backtest":
        settings = setup.settings(name)
        way = chosen_way(name, way, settings.saved)
        shown[f"{name} check"] = steps.current_check(name, settings, latest)
        of_part = {"settings": settings, "ways": WAYS[name], "env_file": setup.env_file}
    return render(
        request,
        f"settings/setup_{name}.html",
        status_code=422 if error else 200,
        error=error,
        step=every_step[here],
        following=next(iter(every_step[here + 1 :]), None),
        way=way,
        runs=shown,
        busy=next((run for run in shown.values() if run and run.is_under_way), None),
        sources=sources,
        past_tickets=past_tickets,
        model=setup.settings("model"),
        has_zendesk="Zendesk" in (setup.settings("channel").saved or ""),
        origin=str(request.base_url).rstrip("/"),
        limits={"bytes": MOST_BYTES, "files": MOST_FILES, "days": DETAILS_KEPT_DAYS},
        **of_part,
    )
