"""Runs the jobs that pay refunds, only when a test says so."""

from datetime import timedelta

from infra.queues.names import DELIVERIES
from infra.settings import Settings
from infra.store.ledger import LedgerRow, save_row
from support_copilot import paying
from tests.support.copilot import ANA
from worker.billing.stripe.schedule import FOLLOW_EVERY


class Payer:
    def __init__(self, copilot, **settings):
        self.copilot, self.store = copilot, copilot.store
        wake = self.store.wake
        self.store.wake = lambda queue: queue == DELIVERIES or wake(queue)
        self.start(**settings)

    def start(self, **settings):
        copilot = self.copilot
        [self._chore] = paying.register(copilot.app, copilot.consumer, Settings(**settings), copilot.policy)

    def request(self, charge, amount, currency="USD", **more):
        whose = {"order_id": charge["id"], "customer_email": ANA, "thread_id": "T-1", "ticket_id": "T-1"}
        now, sums = self.copilot.now, {"currency": currency, "amount": amount, "asked": amount}
        with self.store.write() as connection:
            quote = LedgerRow(**whose, **sums, state="quoted", created_at=now, **more)
            save_row(connection, quote.to("requested", now))

    def run(self, *, later=False, jobs=5):
        """Returns the first refund as the run leaves it."""
        self.copilot.now += FOLLOW_EVERY if later else timedelta()
        self._chore.run()
        for _ in range(jobs):
            self.copilot.consumer.work(DELIVERIES)
        return self.copilot.ledger()[0]
