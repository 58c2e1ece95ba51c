import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from infra.observability.spans import exporting_spans, span
from infra.store.usage import Usage, usage_per_ticket, usage_today
from tests.support.fake_llm import Reply, well_behaved

QUESTION = "How do I download an invoice?"


def test_a_decision_counts_the_attempts_that_were_retried(make_copilot, llm, connect, database_url):
    llm.behaviour = lambda request: Reply(status=503) if len(llm.requests) == 3 else well_behaved(request)
    copilot = make_copilot(model=connect("compatible"), database_url=database_url)

    decision = copilot.send(QUESTION)

    assert "model_failed" not in decision.reasons
    assert (decision.model_calls, decision.input_tokens, decision.output_tokens) == (6, 500, 100)
    with copilot.store.read() as connection:
        assert usage_today(connection, copilot.now) == Usage(6, 500, 100)
        assert usage_per_ticket(connection, copilot.now, copilot.now).median == Usage(6, 500, 100)


def test_past_the_budget_the_built_in_model_decides_and_says_so_until_the_next_day(
    make_copilot, llm, connect, caplog
):
    copilot = make_copilot(model=connect("compatible"), daily_tokens=200)

    first, second = copilot.send(QUESTION), copilot.send(QUESTION)
    assert (first.model, first.reasons) == ("compatible:fake", ["policy_answer"])
    assert (second.model, second.reasons) == ("builtin", ["policy_answer", "token_budget_spent"])
    assert (second.reply, len(llm.requests)) == (first.reply, 3)
    assert "MODEL_DAILY_TOKENS" in caplog.text

    copilot.now += timedelta(days=1)
    assert copilot.send(QUESTION).model == "compatible:fake"


def test_the_built_in_model_spends_nothing(make_copilot):
    copilot = make_copilot(daily_tokens=1)
    assert [copilot.send(QUESTION).reasons for _ in range(2)] == [["policy_answer"]] * 2
    with copilot.store.read() as connection:
        assert usage_per_ticket(connection, copilot.now, copilot.now) is None


@pytest.fixture
def collector():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.received[self.path] = self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received = {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_spans_reach_a_collector_with_counts_and_no_ticket_text(make_copilot, connect, collector):
    copilot = make_copilot(model=connect("compatible"))
    with exporting_spans(f"http://127.0.0.1:{collector.server_port}"):
        copilot.send(f"{QUESTION} It is for marmalade.", subject="marmalade")
        with pytest.raises(ValueError, match="marmalade"), span("broken"):
            raise ValueError("marmalade")

    sent = collector.received["/v1/traces"]
    *calls, ticket, broken = ExportTraceServiceRequest.FromString(sent).resource_spans[0].scope_spans[0].spans
    assert [(call.name, call.parent_span_id) for call in calls] == [("model call", ticket.span_id)] * 3
    assert {each.key: each.value.int_value for each in calls[0].attributes}[
        "gen_ai.usage.input_tokens"
    ] == 100
    assert broken.attributes[0].value.string_value == "ValueError"
    assert b"marmalade" not in sent
    assert b"acme.example" not in sent
