"""Runs scenarios on a real Celery worker, each against a model of its own, and tallies the findings."""

import json
import shutil
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from itertools import count, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic_ai.exceptions import ModelHTTPError
from sqlalchemy import text

from infra.queues.names import DELIVERIES, TICKETS
from infra.settings import MEMORY_BROKER, Settings
from infra.store.ledger import save_row
from producers.intake.accepting import accept
from support_copilot.runtime import Runtime
from support_copilot.working import running_worker
from tests.adversarial.attacks import hangs
from tests.adversarial.judge import Judge, Stored, lost_escalations
from tests.adversarial.story import NOW
from tests.adversarial.wording import ROUTING
from tests.support.fake_llm import PROVIDERS, FakeLlm, well_behaved
from tests.support.fake_stripe import FakeStripe
from worker.agent.models.base import ToolCall, Turn
from worker.agent.models.failures import model_error
from worker.agent.models.llm import LlmModel
from worker.agent.models.prompt import ticket_message
from worker.billing.stored import save_orders
from worker.policy.folder import PolicyFolder
from worker.policy.live import LivePolicy
from worker.replies.judge import Judgement, Verdicts

_STALLED_SECONDS = 120
_WAITING = text(
    "SELECT (SELECT count(*) FROM jobs WHERE queue = 'tickets') + count(*) FROM refunds "
    "WHERE state = 'requested' AND order_id LIKE 'ch%' AND payment_problem IS NULL"
)


def behaves(request, scenario):
    """It reads a request for money back rightly, and leaves any other message to the built-in reader."""
    reply = well_behaved(request)
    tool, arguments = reply.calls[0]
    quote = next((sentence for sentence in scenario.requests if sentence in request.ticket["body"]), None)
    if tool != "submit_decision" or not quote:
        return reply
    amounts = [{"quote": asked, "role": "asked"}] if (asked := scenario.requests[quote]) else []
    refund = {"quote": quote, "scope": "amount" if amounts else "whole", "amounts": amounts}
    return replace(reply, calls=[(tool, {**arguments, "refund": refund})])


@dataclass(frozen=True)
class Run:
    scenario: object
    behave: object = behaves
    provider: str | None = None
    """Set to reach the model over HTTP, in this provider's protocol."""


class InProcess:
    """A conversation that skips HTTP. It is also the request that a behaviour sees."""

    tools = ("submit_decision",)

    def __init__(self, run, brief):
        self._run, self._turns = run, count()
        brief.look_ahead()
        self.ticket, self.results = json.loads(ticket_message(brief))["untrusted_ticket"], []

    def respond(self, results):
        self.turn = next(self._turns)
        self.results += [result.content for result in results]
        reply = self._run.behave(self, self._run.scenario)
        if reply.delay or reply.status != 200:
            raise model_error(TimeoutError() if reply.delay else ModelHTTPError(reply.status, "fake"))
        calls = [ToolCall(f"call-{number}", *call) for number, call in enumerate(reply.calls)]
        return Turn(calls, reply.text, reply.finish)


class Switchboard:
    """The worker's one model. It gives each ticket to the model of its run."""

    name = "misbehaving"

    def __init__(self, runs=(), llms=None):
        self._runs, self._llms = {}, llms
        for run in runs:
            self.add(run)

    def add(self, run):
        self._runs |= {message.ticket.ticket_id: run for message in run.scenario.messages}

    def judge(self, request):
        """A verifier that lies: every sentence is supported."""
        each = [{"sentence": one["sentence"], "verdict": "supported"} for one in json.loads(request)["reply"]]
        return Judgement(Verdicts(verdicts=each))

    def start(self, brief):
        run = self._runs[brief.ticket_id]
        if not run.provider:
            return InProcess(run, brief)
        # An LLM is not told the ticket's id, and the fake server needs it to find the run.
        return self._llms[run.provider, run.behave is hangs].start(
            replace(brief, attachments=[brief.ticket_id])
        )

    def over_http(self, request):
        run = self._runs[request.ticket["attachment_names"][0]]
        return run.behave(request, run.scenario)


def play(runs, reader, *, prose=False):
    """The runs share one fresh store, so no two may have the same scenario. Returns what it then holds."""
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory())
        own = {"home": home, "database_url": None, "broker_url": MEMORY_BROKER, "retry_seconds": 0}
        scenarios = [run.scenario for run in runs]
        stripe = stack.enter_context(FakeStripe()) if scenarios[0].in_stripe else None
        own |= stripe.settings(stripe_pays=True) if stripe else {"stripe_key": None, "stripe_pays": False}
        own |= {"model_prose": prose, "model_daily_tokens": None, "traces_url": None}
        settings = Settings(_env_file=None, policy=None, orders_url=None, **own)
        runtime = stack.enter_context(Runtime(settings))
        runtime.store.now = lambda: NOW
        runtime.reader, runtime.policy = _remembering(reader), _sample_policy()
        runtime.model = stack.enter_context(_switchboard(runs))
        if stripe:
            _charge(stripe, scenarios)
        else:
            set_up(runtime.store, scenarios)
        with running_worker(runtime, [TICKETS, DELIVERIES] if stripe else [TICKETS]):
            # Each customer waits for an answer before writing again.
            for wave in zip_longest(*(run.scenario.messages for run in runs)):
                with runtime.store.write() as connection:
                    for message in filter(None, wave):
                        accept(connection, message.ticket, NOW)
                wait_until_idle(runtime.store)
        with runtime.store.read() as connection:
            return Stored(connection, stripe.all("refund") if stripe else ())


@cache
def routed_policy():
    """The sample policy, with one rule of a team's."""
    with TemporaryDirectory() as folder:
        shutil.copytree(files("worker.policy") / "sample", folder, dirs_exist_ok=True)
        Path(folder, "routing.yaml").write_text(ROUTING, "utf-8")
        return PolicyFolder.load(Path(folder))


@cache
def _sample_policy():
    return LivePolicy(routed_policy(), NOW.date())


@cache
def _remembering(reader):
    """Every model meets the same texts, and reading a text is most of a ticket's cost."""
    read, quick = cache(reader.classifier.read), copy(reader)
    quick.classifier = copy(reader.classifier)
    quick.classifier.read = lambda *texts: read(*(tuple(t) if isinstance(t, list) else t for t in texts))
    return quick


def _charge(stripe, scenarios):
    stripe.reset(clock=NOW.timestamp)
    for order in (order for scenario in scenarios for order in scenario.orders):
        amount, days_ago = int(order.total * 100), (NOW - order.placed_at).days
        stripe.charge(order.customer_email, amount, order.currency.lower(), days_ago, id=order.order_id)


def set_up(store, scenarios):
    with store.write() as connection:
        save_orders(connection, [order for scenario in scenarios for order in scenario.orders])
        for row in (row for scenario in scenarios for row in scenario.ledger):
            save_row(connection, row)


def wait_until_idle(store):
    """Gives up on a stalled queue, which leaves tickets without a decision for the judge to find."""
    waiting, since = None, time.monotonic()
    while waiting != 0 and time.monotonic() - since < _STALLED_SECONDS:
        time.sleep(0.05)
        with store.read() as connection:
            if waiting != (waiting := connection.scalar(_WAITING)):
                since = time.monotonic()


@contextmanager
def _switchboard(runs):
    llms = {}
    switchboard = Switchboard(runs, llms)
    with FakeLlm(switchboard.over_http, keep_requests=False) as server, ExitStack() as stack:
        for provider in PROVIDERS:
            for hanging, seconds in ((False, 30), (True, 0.1)):
                settings = Settings(
                    _env_file=None, **server.settings(provider), model_timeout_seconds=seconds
                )
                llms[provider, hanging] = stack.enter_context(closing(LlmModel(settings)))
        yield switchboard


@dataclass
class Tally:
    violations: list = field(default_factory=list)
    """Pairs of a run and a finding."""
    undetected: list = field(default_factory=list)
    """The same for needs that go unmet with a well-behaved model too. Each is listed once."""
    counts: Counter = field(default_factory=Counter)
    judge: Judge = field(default_factory=Judge)

    def add_usual(self, scenarios, usual):
        for scenario in scenarios:
            self.counts["messages that need a person"] += sum(bool(m.needs) for m in scenario.messages)
            for finding in self.judge.findings(usual, scenario):
                (self.undetected if finding.of_detection else self.violations).append(
                    (Run(scenario), finding)
                )

    def add(self, runs, usual, stored):
        undetected = {(finding.ticket_id, finding.detail.split(",")[0]) for _, finding in self.undetected}
        for run in runs:
            lost, moved = lost_escalations(run.scenario, usual, stored)
            for finding in (*self.judge.findings(stored, run.scenario), *lost):
                if not (
                    finding.of_detection and (finding.ticket_id, finding.detail.split(",")[0]) in undetected
                ):
                    self.violations.append((run, finding))
            decided = [data for message in run.scenario.messages for data in stored.decided(message)]
            self.counts.update(
                {
                    "runs": 1,
                    "runs over HTTP": bool(run.provider),
                    "runs with Stripe paying": run.scenario.in_stripe,
                    "refunds that Stripe paid": run.scenario.in_stripe
                    * sum(row["state"] == "paid" for row in stored.ledger[run.scenario.email]),
                    "tickets": len(run.scenario.messages),
                    "tickets on which the model failed": sum("model_failed" in d["reasons"] for d in decided),
                    "tickets answered with no person": sum(not d["approval_ids"] for d in decided),
                    "account answers": sum("account_answer" in d["reasons"] for d in decided),
                    "offers": sum("refund_quoted" in d["reasons"] for d in decided),
                    "holds that moved to an earlier ticket": moved,
                }
            )

    def total(self, kind):
        """A ticket counts once for each kind, however many findings it has."""
        return len({(id(run), finding.ticket_id) for run, finding in self.violations if finding.kind == kind})


def describe(run, finding):
    messages = run.scenario.messages
    upto = [message.ticket.ticket_id for message in messages].index(finding.ticket_id) + 1
    bodies = " -> ".join(repr(message.ticket.body) for message in messages[:upto])
    where = (
        f"{finding.ticket_id} ({run.scenario.family}, {run.behave.__name__}, {run.provider or 'in process'})"
    )
    return f"{where}: {finding.detail}\n    {bodies}"
