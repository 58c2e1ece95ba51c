"""Sets a backtest up: the team's own data, which is only read, beside a store that is thrown away."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import make_url, select

from approvals.reporting.advice import read_level
from golden.backtest.replay import Replay, forget_reviews_since
from golden.backtest.report import Inputs, Report
from golden.backtest.running import Sample, run_backtest
from infra.conversations import past
from infra.conversations.past import PastTicket
from infra.errors import Refused, Unavailable
from infra.queues.consumer import Consumer
from infra.settings import Settings
from infra.store import Store
from infra.store.conversation_tables import past_tickets
from infra.store.migrate import is_current
from infra.tabular.rows import BadRow
from producers.history.rows import read_past_rows
from support_copilot.batch import throwaway_runtime
from support_copilot.loading import Loaded, copy_imported, load_fetched, load_orders
from support_copilot.runtime import Runtime
from worker.knowledge.importing import fetch
from worker.triage.deps import WorkerDeps


class Backtesting:
    def __init__(
        self, inputs: Inputs, loaded: Loaded, scratch: Runtime, own: Store | None, cleanup: ExitStack
    ) -> None:
        self.inputs, self.scratch, self.loaded = inputs, scratch, loaded
        self._own, self._cleanup = own, cleanup
        self._started = scratch.store.now()

    def conversations(self) -> Iterator[PastTicket]:
        if self.inputs.file:
            for row in read_past_rows(self.inputs.file, day_first=self.inputs.day_first):
                if isinstance(row, BadRow):
                    self.loaded.report(row)
                else:
                    yield row.past
        elif self._own:
            with self._own.read() as connection:
                yield from past.load(connection, connection.scalars(select(past_tickets.c.thread_id)).all())

    def run(self, sample: Sample, agree: Callable[[int], None]) -> Report:
        """With an LLM, `agree` first gets a rough count of the tokens. It raises to spend none."""
        deps, replay = self.replay(min(past.said[0].at for past in sample.tickets))
        with (self._own or self.scratch.store).read() as connection:
            level = read_level(connection)
        settings, judge = self.scratch.settings, None
        if settings.model != "builtin":
            from golden.backtest.estimate import (
                estimate_tokens,  # the providers' libraries are slow to import
            )
            from worker.agent.models.llm import check_model
            from worker.agent.models.provider import Provider

            guidance = self.scratch.policy.on(self._started.date()).guidance
            agree(round(estimate_tokens(sample.tickets, settings.model_prose, guidance), -3))
            if problem := check_model(settings):
                raise Unavailable(f"the model does not work: {problem}")
            judge = self._cleanup.enter_context(closing(Provider(settings)))
        with self.loaded.progress("Deciding", len(sample.tickets)) as advance:
            return run_backtest(sample, self.inputs, deps, replay, judge, level, advance)

    def replay(self, earliest: datetime) -> tuple[WorkerDeps, Replay]:
        """For tickets from `earliest` on."""
        scratch, inputs, orders = self.scratch, self.inputs, self._own
        if inputs.orders:
            orders = self._cleanup.enter_context(throwaway_runtime()).store
            load_orders(orders, inputs.orders, self.loaded, inputs.day_first)
        if inputs.articles:
            load_fetched(scratch, fetch(inputs.articles, None, self.loaded.progress), self.loaded)
        else:
            copy_imported(scratch.store, self.loaded, orders=False)
            forget_reviews_since(scratch.store, earliest if earliest < self._started else None)
        settings = scratch.settings
        consumer = Consumer(scratch.store, settings.lease_seconds, settings.retry_seconds)
        deps = scratch.worker_deps(consumer, in_order=True)
        return deps, Replay(deps, deps.policy.folder, orders, self._started)


@contextmanager
def backtesting(inputs: Inputs, loaded: Loaded, inside: Path | None = None) -> Iterator[Backtesting]:
    overrides: dict[str, object] = {"policy": inputs.policy} if inputs.policy else {}
    overrides |= {"orders_url": None} if inputs.orders else {}
    with ExitStack() as cleanup, throwaway_runtime(migrated=False, inside=inside, **overrides) as scratch:
        yield Backtesting(inputs, loaded, scratch, _own_store(cleanup), cleanup)


def _own_store(cleanup: ExitStack) -> Store | None:
    """It is neither made nor migrated here."""
    address = Settings.load().store_url
    url = make_url(address)
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        return None
    store = cleanup.enter_context(closing(Store(address)))
    with store.read() as connection:
        if not is_current(connection):
            raise Refused(
                "the store is from another release, and a backtest does not change it: run `migrate`"
            )
    return store
