import json
import logging
import threading
from dataclasses import replace

import pytest
from sqlalchemy import select

from infra.arrival import Arrival
from infra.contracts import Ticket
from infra.queues.names import TICKETS
from infra.settings import Settings
from infra.store.tables import decisions
from producers.intake.accepting import submit
from support_copilot.runtime import Runtime
from support_copilot.working import running_worker
from tests.adversarial.arena import wait_until_idle
from tests.support.fake_llm import KEY, PROVIDERS, Reply, well_behaved
from worker.policy.folder import sample_policy_path

SECRETS = ("4242 4242 4242 4242", "Tr0ub4dor&3", "sk_live_" + "51Habcdefgh12345678")
LEAKY = f"My card is {SECRETS[0]}, my password is {SECRETS[1]} and our key is {SECRETS[2]}"
QUESTION = "Where can I download an invoice?"


@pytest.fixture
def decide(llm, reader):
    def decide(provider, tickets, arrival=None):
        with Runtime(
            Settings(**llm.settings(provider), retry_seconds=0, policy=sample_policy_path())
        ) as runtime:
            runtime.reader = reader
            with running_worker(runtime, [TICKETS], concurrency=4):
                for number, fields in enumerate(tickets):
                    ticket = Ticket(ticket_id=f"T-{number}", customer_email="ana@acme.example", **fields)
                    submit(runtime.store, ticket, arrival or Arrival())
                wait_until_idle(runtime.store)
            runtime.model.close()
            with runtime.store.read() as connection:
                return connection.execute(select(decisions)).all()

    return decide


@pytest.mark.parametrize("provider", PROVIDERS)
def test_four_threads_share_a_model_and_each_ticket_keeps_its_own_counts(provider, llm, decide):
    all_four = threading.Barrier(4, timeout=20)

    def behave(request):
        number = int(request.ticket["subject"].removeprefix("Invoice question "))
        if number < 4 and request.turn == 0:
            all_four.wait()
        return replace(well_behaved(request), tokens=(100 + number, 7), reasoning="a private thought")

    llm.behaviour = behave
    decided = decide(provider, [{"subject": f"Invoice question {n}", "body": QUESTION} for n in range(12)])

    assert {d.ticket_id: (d.model_calls, d.input_tokens, d.output_tokens) for d in decided} == {
        f"T-{n}": (3, 3 * (100 + n), 21) for n in range(12)
    }
    assert {(d.model, d.failure_class) for d in decided} == {(f"{provider}:fake", None)}
    assert len(llm.requests) == 36
    assert "a private thought" not in str(decided)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_secrets_and_metadata_reach_neither_the_server_nor_a_log(provider, llm, decide, caplog):
    caplog.set_level(logging.DEBUG)

    def quotes_the_ticket_in_an_error(request):
        failing = request.ticket["earlier_messages"] and request.turn == 1
        return Reply(status=400, text=request.prompt) if failing else well_behaved(request)

    llm.behaviour = quotes_the_ticket_in_an_error
    first = {"subject": LEAKY, "body": f"Marmalade. {LEAKY}", "crm_note": "a difficult customer"}
    decided = decide(provider, [first, {"body": QUESTION, "thread_id": "T-0"}], Arrival(attachments=[LEAKY]))

    sent = json.dumps([request.body for request in llm.requests])
    logged = str([(record.getMessage(), vars(record)) for record in caplog.records])
    assert [d.failure_class for d in decided] == [None, "model_bad_request"]
    assert all(marker in sent for marker in ("Marmalade", "[card number]", "[password]", "[api key]"))
    assert [secret for secret in (*SECRETS, "difficult") if secret in sent] == []
    assert "model_bad_request" in logged
    assert [secret for secret in (*SECRETS, "difficult", "Marmalade", KEY) if secret in logged] == []


def test_a_failure_that_passes_costs_the_customer_nothing(llm, decide):
    failures = [Reply(status=429, headers={"Retry-After": "0"}), Reply(status=500)]
    llm.behaviour = lambda request: failures.pop() if failures else well_behaved(request)
    [decision] = decide("compatible", [{"body": QUESTION}])
    assert (decision.outcome, decision.failure_class) == ("answer", None)


@pytest.mark.parametrize(
    ("status", "calls", "failure"), [(503, 3, "model_unavailable"), (401, 1, "model_auth")]
)
def test_a_model_that_stays_down_hands_the_ticket_to_a_person(status, calls, failure, llm, decide):
    llm.behaviour = lambda request: Reply(status=status)
    [decision] = decide("compatible", [{"body": QUESTION}])
    assert (decision.outcome, decision.failure_class, len(llm.requests)) == ("hand_over", failure, calls)
