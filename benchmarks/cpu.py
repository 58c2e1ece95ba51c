"""Worker CPU per ticket, against agent frameworks, and against the least that a durable task can do."""

import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import bindparam, delete, func, insert, select, update

from benchmarks.peers import Loop, checkpointer, on_create_agent, on_langgraph, on_pydantic_ai
from benchmarks.rig import Result, Rig, at_most
from benchmarks.workload import Kind, ScriptedModel, enqueue, ticket, wait_until_drained
from infra.queues import outbox
from infra.queues.broker import Waker
from infra.queues.names import TICKETS, wake_task
from infra.queues.running import RunningWorker
from infra.settings import Settings
from infra.store import tables
from support_copilot.cli.articles import load_articles
from support_copilot.runtime import Runtime
from support_copilot.sample_inbox import SAMPLE_ARTICLES
from support_copilot.working import running_worker
from worker.text.encoder import load_encoder
from worker.understanding.classifier import load_classifier
from worker.understanding.reader import Reader

_TICKETS_PER_ROUND = 300
_WARM_UP = 20
_ROUNDS = 3
# No ticket is used twice, or a later round would find it in the encoder's cache.
_NUMBERS = itertools.count(10_000)


@dataclass(frozen=True)
class Cost:
    """Milliseconds of CPU per ticket."""

    worker: float
    encoder: float


class EncoderClock:
    """Counts the CPU spent inside the real encoder."""

    def __init__(self) -> None:
        encoder = load_encoder()
        if encoder is None:
            raise RuntimeError("the benchmarks need the sentence encoder")
        self.spent: list[float] = []
        self._encode = type(encoder).encode.__get__(encoder)
        encoder.encode = self._timed  # type: ignore[method-assign]
        self.reader = Reader(load_classifier(encoder), encoder)

    def _timed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        start = time.thread_time()
        vectors: NDArray[np.float32] = self._encode(texts)
        self.spent.append(time.thread_time() - start)
        return vectors


def worker_cost(settings: Settings, kind: Kind) -> Cost:
    clock = EncoderClock()
    for count in (_WARM_UP, _TICKETS_PER_ROUND):
        with Runtime(settings) as runtime:
            runtime.model, runtime.reader = ScriptedModel(), clock.reader
            load_articles(runtime, SAMPLE_ARTICLES)
            runtime.library.refresh()
            enqueue(runtime.store, kind, itertools.islice(_NUMBERS, count))
            clock.spent.clear()
            began = time.process_time()
            # In order, as when there is no backlog: looking ahead would screen some tickets twice.
            with running_worker(runtime, concurrency=1, in_order=True):
                wait_until_drained(runtime.store)
            spent = time.process_time() - began
            _check_outcomes(runtime, kind, count)
    return Cost((spent - sum(clock.spent)) * 1000 / count, sum(clock.spent) * 1000 / count)


def _check_outcomes(runtime: Runtime, kind: Kind, count: int) -> None:
    latest = select(tables.decisions.c.outcome).order_by(tables.decisions.c.id.desc()).limit(count)
    with runtime.store.read() as connection:
        outcomes = set(connection.scalars(latest))
    if outcomes != {"await_approval" if kind == "held" else "answer"}:
        raise RuntimeError(f"the {kind} tickets ended as {outcomes}")


def bare_task_cost(settings: Settings) -> float:
    """One message, one transaction that claims a row, and one that stores a result in its place."""
    jobs = tables.jobs
    claim = (
        update(jobs)
        .where(jobs.c.id == select(func.min(jobs.c.id)).scalar_subquery())
        .values(fence=1)
        .returning(jobs.c.id)
    )
    finish, store_result = delete(jobs).where(jobs.c.id == bindparam("job_id")), insert(tables.state)
    with Runtime(settings) as runtime:
        store = runtime.store

        def bare() -> None:
            with store.write() as connection:
                job_id = connection.execute(claim).scalar_one()
            with store.write() as connection:
                connection.execute(finish, {"job_id": job_id})
                connection.execute(store_result, {"key": str(job_id), "value": "done"})

        runtime.app.task(name=wake_task(TICKETS), shared=False)(bare)
        store.wake = Waker(runtime.app)
        for count in (_WARM_UP, _TICKETS_PER_ROUND):
            with store.write() as connection:
                for _ in range(count):
                    outbox.add(connection, wake_task(TICKETS), "", store.now())
            began = time.process_time()
            with RunningWorker(runtime.app, [TICKETS], 1, []):
                wait_until_drained(store)
            spent = time.process_time() - began
    return spent * 1000 / count


def _loop_cost(build: Callable[[], Loop], kind: Kind) -> float:
    loop = build()
    for count in (_WARM_UP, 100):
        bodies = [ticket(kind, number).body for number in range(count)]
        began = time.process_time()
        if {loop(body).requires_approval for body in bodies} != {kind == "held"}:
            raise RuntimeError("a peer did not follow the script")
    return (time.process_time() - began) * 1000 / count


def _checkpointed_cost(settings: Settings, kind: Kind) -> float:
    with checkpointer(settings) as saver:
        return _loop_cost(lambda: on_langgraph(saver), kind)


def _round(rig: Rig, kind: Kind, embedded: bool) -> dict[str, float]:
    cost = worker_cost(rig.fresh(embedded=embedded), kind)
    return {
        "worker": cost.worker,
        "whole": cost.worker + cost.encoder,
        "create_agent": _loop_cost(on_create_agent, kind),
        "checkpointed": _checkpointed_cost(rig.fresh(embedded=embedded), kind),
        "LangGraph": _loop_cost(on_langgraph, kind),
        "pydantic-ai": _loop_cost(on_pydantic_ai, kind),
        "bare task": bare_task_cost(rig.fresh(embedded=embedded)),
    }


def run(rig: Rig) -> Iterator[Result]:
    for kind, embedded in itertools.product(get_args(Kind), (False, True)):
        # Taking turns spreads the machine's noise over all sides.
        rounds = [_round(rig, kind, embedded) for _ in range(_ROUNDS)]
        ms = {name: median(each[name] for each in rounds) for name in rounds[0]}
        label = f"{kind}, {'SQLite' if embedded else 'PostgreSQL and Redis'}"
        figures = f"{ms['whole']:.1f} ms; {ms['create_agent']:.1f} ms"
        yield at_most(
            1.5, f"A whole ticket against create_agent: {label}", figures, ms["whole"] / ms["create_agent"]
        )
        others = ", ".join(f"{name} {ms[name]:.1f}" for name in ("LangGraph", "pydantic-ai", "bare task"))
        figures, ratio = (
            f"{ms['worker']:.1f} ms; {ms['checkpointed']:.1f} ms ({others})",
            ms["worker"] / ms["checkpointed"],
        )
        measure = f"Without the encoder, against LangGraph with a checkpointer: {label}"
        yield Result(measure, figures, ratio, "below 1", ratio < 1)
