"""The eager harness, with the words that a test wants."""

from datetime import UTC, datetime, timedelta
from itertools import count

from sqlalchemy import select

from approvals import commands
from golden.running.harness import Harness
from infra.arrival import Arrival
from infra.contracts import Order, Ticket
from infra.store import tables
from infra.store.conversation import thread_decisions
from infra.store.ledger import LedgerRow
from infra.store.records import ApprovalRecord, load_record
from producers.intake.accepting import submit
from worker.policy.folder import PolicyFolder, read_texts, sample_policy_path, with_templates

NOW = datetime(2026, 7, 8, 9, 30, tzinfo=UTC)
ANA = "ana@acme.example"


def order(order_id="ORD-12", total="150.00", *, email=ANA, days_ago=5, **more):
    defaults = {"status": "delivered", "currency": "USD", "placed_at": NOW - timedelta(days=days_ago)}
    return Order(order_id=order_id, customer_email=email, total=total, **{**defaults, **more})


def policy_with(*edits, pages=None):
    """The sample policy with each (old, new) edit made and further pages added."""
    texts = with_templates(read_texts(sample_policy_path()), "en", "zh")
    for old, new in edits:
        assert any(old in text for text in texts.values()), f"the sample policy has no {old!r}"
        texts = {name: text.replace(old, new) for name, text in texts.items()}
    return PolicyFolder({**texts, **(pages or {})})


class Copilot(Harness):
    def __init__(self, **options):
        super().__init__(**options)
        self._numbers = count(1)

    def store_ticket(self, body, *, thread=None, email=ANA, arrival=None, **more):
        fields = {"ticket_id": f"T-{next(self._numbers)}", "received_at": self.now, **more}
        ticket = Ticket(customer_email=email, body=body, thread_id=thread, **fields)
        return submit(self.store, ticket, arrival or Arrival())

    def send(self, body, **options):
        """Submit a ticket and return its first decision."""
        receipt = self.store_ticket(body, **options)
        self.drain()
        return next(d for d in self.decisions(receipt.thread_id) if d.ticket_id == receipt.ticket_id)

    def decisions(self, thread):
        with self.store.read() as connection:
            return thread_decisions(connection, thread)

    def records(self, status=None):
        records = [ApprovalRecord(**row) for row in self._rows(tables.approvals)]
        return [record for record in records if status in (None, record.status)]

    def ledger(self):
        return [LedgerRow(**row) for row in self._rows(tables.refunds)]

    def events(self, event_type):
        return [event for event in self.stream() if event.type == event_type]

    def current_facts(self, approval_id):
        with self.store.read() as connection:
            record = load_record(connection, approval_id)
            return self.review_rules.current_facts(connection, record, self.review_rules.live_orders(record))

    def run(self, command, reviewer="sam", via="command"):
        return commands.run(command, commands.Actor(self, reviewer, via))

    def settle(self, approval_id, *, approve=True, reviewer="sam", keep_thread=False, **more):
        """Give a verdict and return the thread's latest decision."""
        if approve:
            self.run(commands.approval(approval_id, keep_thread=keep_thread, **more), reviewer)
        else:
            self.run(commands.Reject(approval_id, "not justified", keep_thread=keep_thread, **more), reviewer)
        self.drain()
        with self.store.read() as connection:
            return self.decisions(load_record(connection, approval_id).thread_id)[-1]

    def _rows(self, table):
        with self.store.read() as connection:
            return connection.execute(select(table).order_by(table.c.id)).mappings().all()
