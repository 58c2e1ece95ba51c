"""One deployment, and a wave of tickets for each fault."""

import json
import subprocess
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from tests.chaos.audit import TRIAL_END, Damage, audit
from tests.chaos.deployment import THREADS_EACH, Deployment
from tests.chaos.traffic import CONFIRMATION, MARKER, Traffic, add_charges, orders_csv, ticket
from tests.support.cli import COMMAND, environment
from tests.support.servers import wait_until

# One ticket of each kind.
_FEWEST = 6
SMALLEST_WAVE = 2 * _FEWEST + 4 * THREADS_EACH
_TO_PAY = "refunds WHERE state = 'requested' AND payment_problem IS NULL"
_IN_FLIGHT = {
    "running": "jobs WHERE task = 'tickets.triage' AND crashes > 0",
    "verdicts": "jobs WHERE task = 'tickets.resume'",
    "confirmations": f"jobs WHERE subject LIKE '{CONFIRMATION}-%'",
}


@dataclass
class Result:
    fault: str
    in_flight: dict = field(default_factory=dict)
    """Unfinished as the fault struck."""
    damage: Damage = field(default_factory=Damage)
    handed_over: int = 0
    """Tickets that went to a person because of the fault."""
    resumed: bool = False
    problem: str = ""

    @property
    def passed(self):
        return self.resumed and not self.problem and self.damage == Damage()


@contextmanager
def started(kind, folder, tickets, paying=False):
    """With `paying`, orders come from a fake Stripe and are refunded there. Otherwise they are imported."""
    with Deployment(kind, folder, paying) as deployment, Traffic(deployment) as traffic:
        for number in range(tickets):
            deployment.api.accounts[f"c{number}@acme.example"] = {
                "status": "trialing",
                "trial_end": TRIAL_END,
            }
        if paying:
            add_charges(deployment.stripe, tickets)
        else:
            (folder / "orders.csv").write_text(orders_csv(tickets))
            settings = environment(database_url=deployment.database_url)
            command = [*COMMAND, "orders", "import", "orders.csv"]
            subprocess.run(command, cwd=folder, env=settings, check=True, capture_output=True, timeout=120)
        wait_until(traffic.ready, "the HTTP service")
        yield Run(deployment, traffic)


class Run:
    def __init__(self, deployment, traffic):
        self.deployment, self.traffic = deployment, traffic
        self._hold = ExitStack()
        self._rest = []

    def wave(self, fault, numbers):
        """Strike amid these tickets, let the system settle by itself, and audit it."""
        deployment, result = self.deployment, Result(fault.name)
        tickets = [ticket(number, bool(deployment.stripe)) for number in numbers]
        failures = "decisions WHERE outcome = 'hand_over' AND failure_class IS NOT NULL"
        before, failed, exits = self._audit(), deployment.count(failures), deployment.exits()
        try:
            with self._hold:
                result.in_flight = self._build_up(tickets[: -deployment.threads])
                expected_exits = fault.strike(self)
            self._wait(lambda: len(deployment.exits()) >= len(exits + expected_exits), "the exits")
            self._settle()
            with self._hold:
                self._occupy_every_thread(tickets[-deployment.threads :])
            self._settle()
            assert sorted(deployment.exits()) == sorted(exits + expected_exits), (
                f"exits: {deployment.exits()}"
            )
            bystanders = deployment.count(
                "decisions WHERE failure_class = 'worker_crashed' AND ticket_id != 'poison'"
            )
            assert not bystanders, f"{bystanders} tickets were given up for another's crashes"
            result.resumed = True
        except AssertionError as error:
            result.problem = str(error)
        result.damage, result.handed_over = self._audit() - before, deployment.count(failures) - failed
        return result

    def release(self):
        """The model answers again, and the rest of the wave comes in."""
        self._hold.close()
        self.traffic.send(self._rest)

    def log_problems(self):
        problems = []
        for service in self.deployment.services:
            log = service.log.read_text()
            problems += [f"{service.log.name} holds ticket text"] * (MARKER in log)
            problems += [
                f"{service.log.name} is not JSON: {line}" for line in log.splitlines() if not _is_json(line)
            ]
        return problems

    def _build_up(self, tickets):
        """Leaves every thread in a model call, with tickets, verdicts and confirmations waiting behind."""
        deployment, traffic = self.deployment, self.traffic
        share = max(_FEWEST, (len(tickets) - deployment.threads) // 2)
        first, blocking, self._rest = tickets[:share], tickets[share:-share], tickets[-share:]
        traffic.answering.clear()
        traffic.send(first)
        self._wait(lambda: traffic.idle_gateway and not deployment.count("jobs"), "the first tickets")
        self._wait(traffic.quotes.qsize, "a quote")
        self._occupy_every_thread(blocking)
        traffic.answering.set()

        def in_flight():
            counts = {name: deployment.count(rows) for name, rows in _IN_FLIGHT.items()}
            return all(counts.values()) and counts

        return self._wait(in_flight, "work in flight")

    def _occupy_every_thread(self, tickets):
        deployment = self.deployment
        self._wait(deployment.workers_ready, "the workers to start")
        self._hold.enter_context(deployment.model.held())
        self.traffic.send(tickets)
        self._wait(
            lambda: all(
                deployment.model.threads_held(worker) >= THREADS_EACH for worker in deployment.workers
            ),
            "every thread of every worker to take a job",
        )

    def _settle(self):
        deployment, traffic = self.deployment, self.traffic

        def settled():
            events = deployment.count("events")
            read = len(traffic.paged) >= events and (
                traffic.streamed is None or len(traffic.streamed) >= events
            )
            pending = "approvals WHERE status = 'pending'"
            busy = not (read and traffic.idle) or deployment.count(pending) or deployment.count("jobs")
            busy = busy or (deployment.stripe and deployment.count(_TO_PAY))
            return not busy and deployment.count("events") == events

        self._wait(settled, "the work to finish", 180)

    def _wait(self, condition, what, seconds=90):
        def checked():
            assert not self.traffic.errors, self.traffic.errors[0]
            return condition() or time.sleep(0.1)

        return wait_until(checked, what, seconds)

    def _audit(self):
        stripe = self.deployment.stripe
        return audit(
            self.deployment.rows, self.traffic, stripe and stripe.all("refund"), self.deployment.api.accounts
        )


def _is_json(line):
    try:
        return isinstance(json.loads(line), dict)
    except ValueError:
        return False
