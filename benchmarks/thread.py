"""What a message costs at the end of a long thread, against its start."""

import gc
import itertools
import time
from collections.abc import Iterator
from datetime import timedelta
from statistics import mean

from benchmarks.rig import Result, Rig, at_most
from benchmarks.workload import order, team
from golden.running.harness import Harness
from infra.contracts import Ticket
from infra.outcomes.counting import count_outcomes
from infra.settings import Settings
from infra.store.search import catch_up
from producers.intake.accepting import submit
from support_copilot.runtime import Runtime
from worker.agent.models.builtin import BuiltinModel
from worker.policy.folder import PolicyFolder

_LENGTH, _MEASURED = 300, 30
_TALKS = {
    "answers": ("How do I add seats?", "Where is order {order}?"),
    "offers": ("Please refund order {order}.", "Not now, thanks.", "How do I add seats?"),
    "with a person": ("I want to talk to a person about {team}.", "Can {team} have its own logo?"),
}
_NUMBERS = itertools.count(1000)


def run(rig: Rig) -> Iterator[Result]:
    for (name, talk), embedded in itertools.product(_TALKS.items(), (False, True)):
        last, first = _ends_cost(rig.fresh(embedded=embedded), talk)
        store = "SQLite" if embedded else "PostgreSQL"
        measure = f"The last {_MEASURED} messages of a thread of {_LENGTH} against its first: {name}, {store}"
        yield at_most(1.5, measure, f"{last:.1f} ms; {first:.1f} ms", last / first)


def _ends_cost(settings: Settings, talk: tuple[str, ...]) -> tuple[float, float]:
    """Milliseconds of CPU for a message, from intake until it is indexed and its outcome is counted."""
    with Runtime(settings) as runtime:
        policy, now = PolicyFolder.load(settings.policy_folder), runtime.store.now()
        with Harness(
            model=BuiltinModel(), reader=runtime.reader, policy=policy, now=now, store=runtime.store
        ) as harness:
            harness.add_orders([order(number, now, total="45.00") for number in (1, 2)])

            def send(customer: int, position: int, chores: bool = True) -> float:
                number = next(_NUMBERS)
                message = Ticket(
                    ticket_id=f"B-{number}",
                    thread_id=f"T-{customer}",
                    customer_email=f"buyer{customer}@acme.example",
                    body=talk[position % len(talk)].format(order=f"ORD-{customer}", team=team(number)),
                )
                harness.now += timedelta(minutes=1)
                began = time.process_time()
                submit(harness.store, message)
                if chores:
                    catch_up(harness.store)
                    count_outcomes(harness.store)
                return (time.process_time() - began) * 1000

            for position in range(_LENGTH - _MEASURED):
                send(1, position, chores=position == _LENGTH - _MEASURED - 1)
            gc.collect()  # or one full collection falls to either side
            # A new thread takes turns with the long one, which spreads the machine's noise over both.
            pairs = [(send(1, position), send(2, position)) for position in range(_MEASURED)]
    last, first = map(mean, zip(*pairs, strict=True))
    return last, first
