"""Sets a backtest up: the team's own data, which is only read, beside a store that is thrown away."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import make_url, select

from approvals.reporting.advice import read_level
from golden.backtest.replay import Replay, forget_reviews_since
from golden.backtest.report import Inputs
from infra.conversations import past
from infra.conversations.past import PastTicket
from infra.errors import Refused
from infra.queues.consumer import Consumer
from infra.settings import Settings
from infra.store import Store
from infra.store.conversation_tables import past_tickets
from infra.store.migrate import is_current
from infra.tabular.rows import BadRow
from producers.history.rows import read_past_rows
from support_copilot.batch import throwaway_runtime
from support_copilot.cli.articles import load_articles
from support_copilot.cli.loading import Loaded, copy_imported, load_orders
from support_copilot.runtime import Runtime
from worker.deps import WorkerDeps
from worker.policy.folder import PolicyFolder


class Backtesting:
    def __init__(self, inputs: Inputs, scratch: Runtime, own: Store | None, cleanup: ExitStack) -> None:
        self.inputs, self.scratch, self.loaded = inputs, scratch, Loaded()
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

    def auto_send_level(self) -> int:
        with (self._own or self.scratch.store).read() as connection:
            return read_level(connection)

    def replay(self, earliest: datetime) -> tuple[WorkerDeps, Replay]:
        """For tickets from `earliest` on."""
        scratch, inputs, orders = self.scratch, self.inputs, self._own
        if inputs.orders:
            orders = self._cleanup.enter_context(throwaway_runtime()).store
            load_orders(orders, inputs.orders, self.loaded, inputs.day_first)
        if inputs.articles:
            load_articles(scratch, inputs.articles)
        else:
            copy_imported(scratch.store, orders=False)
            forget_reviews_since(scratch.store, earliest if earliest < self._started else None)
        settings = scratch.settings
        consumer = Consumer(scratch.store, settings.lease_seconds, settings.retry_seconds)
        deps = scratch.worker_deps(consumer, in_order=True)
        return deps, Replay(deps, PolicyFolder.load(settings.policy), orders, self._started)


@contextmanager
def backtesting(inputs: Inputs) -> Iterator[Backtesting]:
    overrides: dict[str, object] = {"policy": inputs.policy} if inputs.policy else {}
    overrides |= {"orders_url": None} if inputs.orders else {}
    with ExitStack() as cleanup, throwaway_runtime(migrated=False, **overrides) as scratch:
        yield Backtesting(inputs, scratch, _own_store(cleanup), cleanup)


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
