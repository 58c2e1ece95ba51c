"""One backtest, from the chosen conversations to its report."""

import hashlib
import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from golden.backtest.judging import judged
from golden.backtest.missing import most_wanted
from golden.backtest.replay import Replay
from golden.backtest.report import Inputs, Report, Row
from golden.backtest.rows import ArticleLinks, row_of
from golden.backtest.summary import summarise
from infra.conversations.past import PastTicket
from infra.errors import Refused
from infra.settings import PREFIX
from infra.store import articles
from worker.triage.deps import WorkerDeps

if TYPE_CHECKING:
    from worker.agent.models.provider import Provider

_FAILURES = {
    "model_failed": "the model failed",
    "orders_unavailable": "the order system did not answer",
    "lookup_unavailable": "a procedure's lookup did not answer",
    "worker_crashed": "the program crashed",
}


@dataclass(frozen=True)
class Sample:
    tickets: list[PastTicket]
    """In a random order, so that a run which stops early is still a fair sample."""
    available: int
    seed: int


def draw(tickets: Iterable[PastTicket], size: int | None, seed: int) -> Sample:
    """A seed draws the same conversations in any order. Of two with one id, the first counts."""
    seen: set[str] = set()

    def is_new(past: PastTicket) -> bool:
        known = len(seen)
        seen.add(past.thread_id)
        return len(seen) > known

    def lot(past: PastTicket) -> bytes:
        return hashlib.sha256(f"{seed} {past.thread_id}".encode()).digest()

    distinct = filter(is_new, tickets)
    drawn = heapq.nsmallest(size, distinct, key=lot) if size else sorted(distinct, key=lot)
    return Sample(drawn, len(seen), seed)


def run_backtest(
    sample: Sample,
    inputs: Inputs,
    deps: WorkerDeps,
    replay: Replay,
    judge: "Provider | None",
    level: int,
    advance: Callable[[], None],
) -> Report:
    """Ctrl-C, or spending `deps.daily_tokens`, ends it with a report of the tickets so far."""
    with deps.store.read() as connection:
        listed = articles.listed(connection)
    links, titles = ArticleLinks(listed), {article.page: article.title for article in listed}
    rows: list[Row] = []
    spent, stopped_by = 0, f"{PREFIX}MODEL_DAILY_TOKENS"
    try:
        for past in sample.tickets:
            with replay.deciding(past) as decision:
                rows.append(judged(row_of(past, decision, links), judge))
            advance()
            spent += rows[-1].tokens + rows[-1].judge_tokens
            if judge and deps.daily_tokens is not None and spent >= deps.daily_tokens:
                break
    except KeyboardInterrupt as stop:
        stopped_by = str(stop) or "Ctrl-C"
    if not rows:
        raise Refused("stopped before the first ticket was decided")
    rows.sort(key=lambda row: (row.asked_at, row.id))
    warnings = _failures(rows)
    if len(rows) < len(sample.tickets):
        warnings.append(f"Stopped by {stopped_by} after {len(rows):,} of {len(sample.tickets):,} tickets.")
    if not listed:
        warnings.append("No articles were imported, so only the policy could answer a question.")
    today, named = deps.store.now().date(), {page for row in rows for page in (*row.pages, *row.team_pages)}
    return Report(
        made_on=today,
        inputs=inputs,
        model=deps.model.name,
        policy_version=deps.policy.on(today).version,
        available=sample.available,
        seed=sample.seed,
        warnings=warnings,
        summary=summarise(rows, level),
        missing=most_wanted(rows, titles, deps.library.encoder),
        titles={page: titles[page] for page in sorted(named)},
        rows=rows,
    )


def _failures(rows: Sequence[Row]) -> list[str]:
    counts = Counter(reason for row in rows for reason in row.reasons)
    return [
        f"{counts[reason]:,} of the tickets went to a person because {cause}."
        for reason, cause in _FAILURES.items()
        if counts[reason]
    ]
