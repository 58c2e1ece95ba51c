"""A copilot whose model proposes what a test says, and whose executor calls the example API."""

import re

from infra.arrival import Arrival
from infra.links import switch_links
from infra.queues.names import DELIVERIES, QUEUES, RUN_ACTION
from infra.settings import Settings
from tests.support.copilot import policy_with
from tests.support.example_api import SECRET
from worker.actions.procedure_calls import ProcedureCalls
from worker.agent.models.base import ToolCall, Turn
from worker.agent.models.builtin import BuiltinModel
from worker.effects.executor import Executor

MORE_TIME = "Could we have 7 more days on our trial?"
PUBLIC_URL = "https://help.acme.example"


def propose(procedure="extend_trial", **arguments):
    return "request_approval", {"kind": "procedure", "procedure": procedure, "arguments": arguments}


class Proposer:
    """Makes the `calls` of the next ticket and closes with its `asks`. With no calls, the built-in model."""

    name, judge = "proposer", None

    def __init__(self):
        self.calls, self.asks, self.results = (), (), []

    def start(self, brief):
        if not self.calls:
            return BuiltinModel().start(brief)
        asks = [{"category": category, "quote": brief.body} for category in self.asks]
        close = {"intent": "account", "priority": "P2", "requires_approval": True, "asks": asks}
        self._turns = [[("lookup_policy", {"question": "trial"}), *self.calls], [("submit_decision", close)]]
        return self

    def respond(self, results):
        self.results += [result.content for result in results]
        calls = self._turns.pop(0) if len(self._turns) > 1 else self._turns[0]
        return Turn([ToolCall(f"call-{number}", *call) for number, call in enumerate(calls)])


class Desk:
    def __init__(
        self, make_copilot, api, *edits, orders=(), files=None, secret=SECRET, is_trial=False, **options
    ):
        calls = ProcedureCalls(Settings(procedures_secret=secret), is_trial=is_trial)
        self.api, self.model = api, options.pop("model", None) or Proposer()
        policy = policy_with(pages=api.files(*edits) | (files or {}))
        self.copilot = copilot = make_copilot(
            *orders, model=self.model, policy=policy, procedure_calls=calls, **options
        )
        copilot.consumer.add(RUN_ACTION, Executor(copilot.consumer, copilot.policy, None, calls))
        wake = copilot.store.wake
        copilot.store.wake = lambda queue: queue == DELIVERIES or wake(queue)
        with copilot.store.write() as connection:
            switch_links(connection, PUBLIC_URL)

    def say(self, body, *calls, asks=("action",), thread="T-1", channel=None, **options):
        """The ticket's first decision. No action runs until `work`."""
        self.model.calls, self.model.asks = calls, asks
        return self.copilot.send(body, thread=thread, arrival=Arrival(channel=channel), **options)

    def ask(self, days=7, **options):
        return self.say(MORE_TIME, propose(days=days), **options)

    def work(self, thread="T-1"):
        """Runs every job, and returns the thread's latest decision."""
        while any(self.copilot.consumer.work(queue) for queue in QUEUES):
            pass
        return self.copilot.decisions(thread)[-1]

    @property
    def events(self):
        return [event.type for event in self.copilot.stream() if event.type.startswith("action.")]

    @property
    def notes(self):
        return " ".join(note for record in self.copilot.records("pending") for note in record.notes)


def link_in(text):
    """The path of the reply's link."""
    return re.search(rf"{PUBLIC_URL}(/confirm/\S+)", text)[1]
