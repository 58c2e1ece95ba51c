"""What is done and what is next. All of it is read from the store and the settings, and none is ticked."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, func, select

from approvals.setup.runs import Run, latest_runs
from approvals.wording import day
from infra.arrival import Arrival
from infra.observability.workers_policy import policy_trouble, workers_policies
from infra.setup import Part, PartSettings, SetUp
from infra.store import Store, articles
from infra.store.channel_trouble import read_trouble
from infra.store.conversation_tables import past_tickets
from infra.store.deliveries import count_replies
from infra.store.review_tables import reviewers
from infra.store.tables import approvals, orders, tickets
from infra.wording import counted

State = Literal["done", "to_do", "working", "unchecked", "restart", "problem"]
Standing = tuple[State, str]

PAGES = "/settings/setup"
TASKS = {
    "articles": ("articles",),
    "billing": ("orders", "billing check"),
    "model": ("model check",),
    "channel": ("tickets", "channel check"),
    "backtest": ("history", "backtest"),
}
"""By the step whose page shows them."""
_LATEST_TICKETS = 500


@dataclass(frozen=True)
class Step:
    name: str
    title: str
    link: str
    state: State
    summary: str


def read_steps(store: Store, setup: SetUp) -> list[Step]:
    has_policy = setup.has_policy()
    with store.read() as connection:
        runs = latest_runs(connection, store.now())
        trouble = " ".join(read_trouble(connection, store.now()).values())
        found: dict[str, Standing] = {
            "articles": _articles(connection),
            "billing": _part("billing", setup, runs) or _orders(connection),
            "model": _part("model", setup, runs) or _BUILT_IN,
            "channel": ("problem", trouble) if trouble else _channel(connection, setup, runs),
            "backtest": _backtest(connection, runs.get("backtest")),
        }
        company = _policy(connection, store.now()) if has_policy else _NO_POLICY
        people = _people(connection)

    def step(name: str, title: str) -> Step:
        state, summary = found[name]
        is_busy = any(runs[task].is_under_way for task in TASKS[name] if task in runs)
        return Step(name, title, f"{PAGES}/{name}", "working" if is_busy else state, summary)

    return [
        Step(
            "policy", "Company and limit", "/settings/policy" + ("" if has_policy else "/company"), *company
        ),
        step("articles", "Articles"),
        step("billing", "Billing"),
        step("model", "Model"),
        step("channel", "Channel"),
        Step("people", "Colleagues", "/settings/people", *people),
        step("backtest", "Backtest"),
    ]


def comes_first(store: Store, setup: SetUp) -> bool:
    """Whether an admin who signs in has more to do here than in the inbox."""
    with store.read() as connection:
        pending = connection.scalar(select(approvals.c.id).where(approvals.c.status == "pending").limit(1))
        if pending or count_replies(connection, ["draft", "failed", "unknown"], most=1):
            return False
    return any(step.state != "done" for step in read_steps(store, setup))


def current_check(part: Part, settings: PartSettings, runs: dict[str, Run]) -> Run | None:
    """A check says nothing of settings that have changed since."""
    check = runs.get(f"{part} check")
    return check if check and (check.is_under_way or check.stamp == settings.stamp) else None


def ways_in(connection: Connection) -> set[str]:
    """How the latest tickets came: by a channel, or from a `gateway`. Files do not count."""
    latest = select(tickets.c.arrival).order_by(tickets.c.seq.desc()).limit(_LATEST_TICKETS)
    arrivals = map(Arrival.model_validate, connection.scalars(latest))
    return {each.channel or "gateway" for each in arrivals if not each.from_file}


def count_past_tickets(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(past_tickets)).scalar_one()


_NO_POLICY: Standing = ("to_do", "Name your company, and say which refunds need a person.")
_BUILT_IN: Standing = ("done", "The built-in model works with no key. An LLM answers many more tickets.")


def _part(part: Part, setup: SetUp, runs: dict[str, Run], ways: Collection[str] = ()) -> Standing | None:
    """None while no outside service is set. `ways` are those by which tickets have come."""
    settings = setup.settings(part)
    check = current_check(part, settings, runs)
    if settings.mistake:
        return "problem", settings.mistake
    if not (settings.running or settings.saved):
        return None
    if check and check.state == "failed":
        return "problem", f"{settings.saved or settings.running} failed its check."
    if settings.changed and settings.saved and not (check and check.state == "done"):
        return "unchecked", "The settings have changed. Check them, then restart Support Copilot."
    if settings.changed:
        return "restart", "The settings have changed. Restart Support Copilot to use them."
    if check and check.state == "done":
        return "done", f"{settings.running} passed its check on {day(check.started_at)}."
    if any(way in (settings.running or "").lower() for way in ways):
        return "done", f"Tickets have come in by {settings.running}."
    return "unchecked", f"{settings.running} is set. Check that it works."


def _policy(connection: Connection, now: datetime) -> Standing:
    if trouble := policy_trouble(connection, now):
        return "problem", trouble
    if not (in_force := [each for each in workers_policies(connection, now) if each.folder]):
        return "done", "Your policy is saved. No worker has taken it up yet."
    limit, days = in_force[0].approval_limit, counted(in_force[0].window_days, "day")
    return "done", f"A refund above {limit} needs a person, and the window is {days}."


def _articles(connection: Connection) -> Standing:
    if total := sum(source.articles for source in articles.sources(connection)):
        return "done", f"{counted(total, 'article')} to answer from."
    return "to_do", "Bring in your help centre, so that questions get your own answers."


def _orders(connection: Connection) -> Standing:
    if total := connection.scalar(select(func.count()).select_from(orders)):
        return "done", f"{counted(total, 'imported order')}."
    return "to_do", "Upload your invoices or connect Stripe, for refunds and questions about an account."


def _channel(connection: Connection, setup: SetUp, runs: dict[str, Run]) -> Standing:
    ways = ways_in(connection)
    if standing := _part("channel", setup, runs, ways):
        return standing
    if "gateway" in ways:
        return "done", "Tickets have come in from your gateway."
    return "to_do", "Connect your mailbox, Zendesk or your own gateway. Or try a file of tickets first."


def _people(connection: Connection) -> Standing:
    total = connection.execute(select(func.count()).select_from(reviewers)).scalar_one()
    if total > 1:
        return "done", f"{total:,} people have an account."
    return "to_do", "Add the people who will review refunds and replies."


def _backtest(connection: Connection, run: Run | None) -> Standing:
    if run and run.report_at:
        result = f" {run.lines[0]}" if run.state == "done" else ""
        return "done", f"Last run on {day(run.report_at)}.{result}"
    if total := count_past_tickets(connection):
        return "to_do", f"See how your {counted(total, 'past ticket')} would have been answered."
    return "to_do", "Upload past tickets, and see how they would have been answered. Nothing is sent."
