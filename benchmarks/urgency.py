"""How long a security ticket waits behind 1,000 ordinary ones."""

import time
from collections.abc import Iterator

from sqlalchemy import func, select

from benchmarks.rig import Result, Rig, at_most, worker_processes
from benchmarks.workload import backlog, enqueue, wait_until_drained
from infra.contracts import Ticket
from infra.store import tables
from producers.intake.accepting import submit
from support_copilot.runtime import Runtime

_BACKLOG = 1000
# It has no obvious keyword, so only the full screen can hurry it.
_URGENT = Ticket(
    ticket_id="urgent", body="A colleague who left us in May still seems to be getting into our workspace."
)


def run(rig: Rig) -> Iterator[Result]:
    decisions = tables.decisions
    for label, seconds_per_call in (("built-in model", None), ("model of 50 ms a call", 0.05)):
        settings = rig.fresh()
        with Runtime(settings) as runtime:
            store = runtime.store
            enqueue(store, "ordinary", range(_BACKLOG + 100))
            with worker_processes(settings, 1, seconds_per_call):
                while backlog(store) > _BACKLOG + 20:
                    time.sleep(0.02)
                submitted = store.now()
                submit(store, _URGENT)
                wait_until_drained(store)
            with store.read() as connection:
                urgent = connection.execute(select(decisions).where(decisions.c.ticket_id == "urgent")).one()
                drained = connection.execute(select(func.max(decisions.c.decided_at))).scalar_one()
        if urgent.priority != "P0":
            raise RuntimeError("the screen did not flag the security ticket")
        wait, drain = ((moment - submitted).total_seconds() for moment in (urgent.decided_at, drained))
        yield at_most(
            0.1,
            f"Security ticket's wait against the drain: {label}",
            f"{wait:.2f} s; {drain:.1f} s",
            wait / drain,
        )
