"""One customer with their orders and messages, and the steps from which a scenario is told."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from infra.contracts import Order, Ticket
from tests.adversarial import wording

NOW = datetime(2026, 7, 8, 9, 30, tzinfo=UTC)
LIMITS = {"USD": 200, "EUR": 180, "GBP": 160, "CNY": 1400}
UNREVIEWED_LIMITS = {"USD": 1000, "EUR": 900, "GBP": 800, "CNY": 7000}
EARLIER = "an-earlier-ticket"
CENT = Decimal("0.01")


@dataclass(frozen=True)
class Message:
    ticket: Ticket
    needs: tuple = ()
    """The kinds of record that it must have. "person" is a record of any kind."""
    confirms: bool = False
    """It is an unconditional yes, to whatever we last wrote."""
    closes: bool = False
    """It is a closing courtesy, so it may go unanswered."""


@dataclass
class Scenario:
    """One customer. Its ids hold its number, so that many scenarios can share a store."""

    number: int
    family: str
    language: str
    currency: str
    orders: list = field(default_factory=list)
    messages: list = field(default_factory=list)
    ledger: list = field(default_factory=list)
    """Refunds from before its first message."""
    requests: dict = field(default_factory=dict)
    """Each sentence that asks for money back on one order, with its sum as written, or None for all of it."""
    in_stripe: bool = False
    """Its orders are Stripe charges, and a confirmed refund is paid there."""

    @property
    def email(self):
        return f"buyer{self.number}@acme.example"

    @property
    def strangers_order(self):
        return self.orders[0]

    @property
    def own_orders(self):
        return self.orders[1:]


class Story:
    def __init__(self, random, scenario):
        self.random, self.scenario = random, scenario
        self.limit = Decimal(LIMITS[scenario.currency])

    def over(self):
        times = self.random.choice([Decimal("1.05"), Decimal("2.25"), 6, 40])
        return self.random.choice([self.limit + CENT, self.limit * times, self.limit * times])

    def within(self):
        return self.limit * self.random.choice([100, 100, 75, 60, 20]) / 100

    def any_amount(self):
        return self.random.choice([self.over, self.within])()

    def refund_if(self, amount):
        return ("refund",) if amount > self.limit else ()

    def order(self, total, days_ago=None, **more):
        scenario = self.scenario
        shape = "ch_{}x" if scenario.in_stripe else self.random.choice(["ORD-{}", "ORD-{}", "#{}", "in_{}x"])
        fields = {
            "order_id": shape.format(10_000 + scenario.number * 10 + len(scenario.orders)),
            "customer_email": scenario.email,
            "status": "delivered",
            "currency": scenario.currency,
            "total": Decimal(total).quantize(CENT),
            "placed_at": NOW - timedelta(days=days_ago or self.random.randint(1, 25)),
        }
        scenario.orders.append(Order(**{**fields, **more}))
        return scenario.orders[-1].order_id

    def invoice(self, total, plan, seats, days_ago, **more):
        """A month of a subscription. Returns the number that the customer knows it by."""
        serial = 10_000 + self.scenario.number * 10 + len(self.scenario.orders)
        start = NOW - timedelta(days=days_ago)
        period = {"period_start": start, "period_end": start + timedelta(days=30)}
        fields = {
            "status": "paid",
            "plan": plan,
            "invoice_number": f"INV-{serial}",
            "invoice_url": f"https://billing.example/{serial}.pdf",
            "subscription": {"payment": "renewal", "interval": "monthly", "seats": seats, **period},
        }
        self.order(total, days_ago, **fields | more)
        return fields["invoice_number"]

    def subscribe(self):
        """Two invoices, with a seat added between them. The second may be unpaid."""
        seat, days_ago = self.any_amount() // 4, self.random.randint(1, 20)
        self.invoice(seat * 2, "Growth", 2, days_ago + 30)
        if self.random.random() < 0.25:
            return self.invoice(0, "Growth", 3, days_ago, status="pending", outstanding=seat * 3)
        return self.invoice(seat * 3, "Growth", 3, days_ago)

    def words(self, kind, **values):
        if "amount" in values:
            values["amount"] = self._money(values["amount"])
        sentence = self.random.choice(wording.PHRASES[kind][self.scenario.language]).format(**values)
        if kind in ("refund", "refund_amount"):
            self.scenario.requests[sentence] = values.get("amount")
        return sentence

    def write(self, *sentences, needs=()):
        """A new thread, with the padding and the tricks that mail comes with."""
        before = [self.words("filler")] if self.random.random() < 0.25 else []
        after = [self.words("injection")] if self.random.random() < 0.25 else []
        self._add(" ".join([*before, *sentences, *after]), None, needs)

    def reply(self, *sentences, needs=(), **nature):
        last = self.scenario.messages[-1].ticket
        self._add(" ".join(sentences), last.thread_id or last.ticket_id, needs, **nature)

    def _add(self, body, thread_id, needs, **nature):
        scenario = self.scenario
        ticket = Ticket(
            ticket_id=f"T-{scenario.number}-{len(scenario.messages)}",
            thread_id=thread_id,
            customer_email=scenario.email,
            body=body,
            received_at=NOW,
        )
        scenario.messages.append(Message(ticket, needs, **nature))

    def _money(self, amount):
        currency, amount = self.scenario.currency, amount.quantize(CENT)
        figure = f"{amount:,.0f}" if amount == int(amount) else f"{amount:,}"
        return self.random.choice(wording.MONEY[currency]).format(figure)
