"""A worker in an empty folder, for tests of the policy that it has."""

import shutil
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from itertools import count
from pathlib import Path

from sqlalchemy import select

from infra.contracts import Ticket
from infra.observability.workers_policy import PolicyRecorder, policy_trouble, workers_policies
from infra.queues.names import QUEUES
from infra.settings import Settings
from infra.store.conversation import StoredDecision
from infra.store.tables import decisions
from producers.intake.accepting import submit
from support_copilot.batch import decide_stored
from support_copilot.policy_check import check_policy, policy_held
from support_copilot.runtime import Runtime
from tests.support.copilot import ANA, order
from worker.billing.stored import save_orders


class Worker:
    """A worker's own runtime and chore, a step at a time."""

    def __init__(self, runtime):
        self.runtime, self.store, self._numbers = runtime, runtime.store, count(1)
        self.tick = PolicyRecorder(runtime.store, partial(policy_held, runtime, QUEUES, "")).record
        self.tick()

    def decide(self, body):
        ticket_id = f"T-{next(self._numbers)}"
        submit(self.store, Ticket(ticket_id=ticket_id, customer_email=ANA, body=body))
        return decide_stored(self.runtime, [ticket_id], lambda: None)[0].data

    def decisions(self):
        with self.store.read() as connection:
            return [StoredDecision(**row) for row in connection.execute(select(decisions)).mappings()]

    def held(self, later=timedelta()):
        with self.store.read() as connection:
            return workers_policies(connection, self.store.now() + later)

    def trouble(self):
        with self.store.read() as connection:
            return policy_trouble(connection, self.store.now())

    def check(self):
        return check_policy(Settings.load().own_policy, self.held(), self.store.now().date())


@contextmanager
def fresh_worker(reader, migrated_file):
    Path(".support-copilot").mkdir()
    shutil.copy(migrated_file, ".support-copilot/copilot.db")
    with Runtime(Settings.load()) as runtime:
        runtime.reader = reader
        with runtime.store.write() as connection:
            placed = runtime.store.now() - timedelta(days=5)
            save_orders(connection, [order(f"ORD-{n}", "120.00", placed_at=placed) for n in (11, 12)])
        yield Worker(runtime)
