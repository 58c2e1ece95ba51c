import re
import subprocess
from datetime import timedelta
from importlib.resources import files
from pathlib import Path

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import delete, event, insert

from infra.observability.metrics import metrics_router
from infra.store import tables
from infra.store.channel_trouble import report_trouble
from infra.store.delivery_tables import deliveries
from infra.store.webhook_cursor import WebhookCursor, write_cursor
from producers.intake.accepting import park
from tests.support.copilot import order
from tests.support.replies import pause
from tests.support.servers import find_program
from worker.agent.models.base import ModelError, Turn

ALERTS = files("infra") / "deploy" / "alerts.yml"
RULES = yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]
TAKEOVER = "Someone signed in to our admin account last night and it was not us."


def exposition(store):
    return metrics_router(store).routes[0].endpoint().body.decode()


def scrape(store):
    """Values by name, or by name and label value."""
    return {
        ":".join([sample.name.removeprefix("support_copilot_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(exposition(store))
        for sample in family.samples
    }


class FailsAfterOneCall:
    name = "failing"
    judge = None

    def start(self, brief):
        self._turns = [Turn(text="Hm.", input_tokens=70, output_tokens=5)]
        return self

    def respond(self, results):
        if not self._turns:
            raise ModelError("model_unavailable", transient=False)
        return self._turns.pop()


def test_metrics_follow_a_ticket_from_backlog_to_verdict(make_copilot, database_url):
    copilot = make_copilot(order("ORD-88", "450.00"), database_url=database_url)
    copilot.store.wake = lambda queue: None
    copilot.store_ticket("Please refund ORD-88.")
    copilot.store_ticket(TAKEOVER)
    copilot.now += timedelta(seconds=40)
    waiting = scrape(copilot.store)
    assert (waiting["backlog_jobs:tickets"], waiting["backlog_oldest_seconds:tickets"]) == (2, 40)

    copilot.drain()
    assert scrape(copilot.store)["decisions_past_hour:await_approval"] == 2

    copilot.now += timedelta(hours=2)
    held = scrape(copilot.store)
    assert held["backlog_jobs:tickets"] == held["decisions_past_hour:await_approval"] == 0
    assert (held["approvals_pending:P0"], held["approvals_pending:P1"]) == (1, 1)
    assert (held["approvals_overdue:P0"], held["approvals_overdue:P1"]) == (1, 0)
    assert held["approvals_oldest_seconds:P1"] == 7200

    copilot.settle(next(r.approval_id for r in copilot.records() if r.kind == "refund"))
    settled = scrape(copilot.store)
    assert (settled["approvals_pending:P1"], settled["approval_wait_seconds:50"]) == (0, 7200)
    assert settled["decisions_past_hour:ask_customer"] == 0, "a verdict's revision is not a first decision"


def test_failures_tokens_and_parked_input_are_counted_until_their_rows_go(make_copilot):
    copilot = make_copilot(model=FailsAfterOneCall())
    copilot.send("Can we move from monthly to annual billing?")
    with copilot.store.write() as connection:
        park(connection, "queue", "junk", "not a ticket", copilot.now)

    seen = scrape(copilot.store)
    assert seen["hand_overs_past_hour:model_unavailable"] == seen["parked_inputs"] == 1
    assert (seen["tokens_past_hour:input"], seen["tokens_past_hour:output"]) == (70, 5)

    with copilot.store.write() as connection:
        connection.execute(delete(tables.decisions))
    assert scrape(copilot.store)["tokens_past_hour:input"] == 0
    # Prometheus would read a counter that falls as a restart, and count all that remains again.
    assert {family.type for family in text_string_to_metric_families(exposition(copilot.store))} == {"gauge"}


def test_trouble_with_the_channels_is_shown(make_copilot):
    copilot = make_copilot()
    trouble = [
        "replies_open:failed",
        "replies_open:unknown",
        "sending_paused",
        "webhook_stuck",
        "channels_failing",
    ]
    assert [scrape(copilot.store)[name] for name in trouble] == [0] * 5

    pause(copilot.store, "sam")
    report_trouble(copilot.store, "mail", "The mailbox refused the password.")
    shared = {"thread_id": "T-1", "channel": "mail", "automatic": False, "tries": 1}
    with copilot.store.write() as connection:
        write_cursor(connection, WebhookCursor(position=4, stuck_position=5))
        for number, state in enumerate(["failed", "failed", "unknown", "sent"]):
            row = {**shared, "decision_id": number, "reference": number, "state": state}
            connection.execute(
                insert(deliveries).values(**row, created_at=copilot.now, changed_at=copilot.now)
            )
    assert [scrape(copilot.store)[name] for name in trouble] == [2, 1, 1, 1, 1]


def test_a_scrape_reads_no_history_in_full(make_copilot):
    store, queries = make_copilot().store, []

    def note(_connection, _cursor, statement, parameters, *_):
        queries.append((statement, parameters))

    event.listen(store.engine, "before_cursor_execute", note)
    scrape(store)
    event.remove(store.engine, "before_cursor_execute", note)
    with store.read() as connection:
        steps = [
            step.detail
            for statement, parameters in queries
            for step in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
        ]
    assert any(step.startswith("SEARCH decisions") for step in steps)
    assert {step.split()[1] for step in steps if step.startswith("SCAN")} <= {"jobs", "parked"}


def test_every_alert_names_a_served_metric_and_label_value(make_copilot):
    families = {
        family.name: family for family in text_string_to_metric_families(exposition(make_copilot().store))
    }
    for rule in RULES:
        used = re.findall(r'(support_copilot_\w+)(?:\{(\w+)!?="(\w+)"\})?', rule["expr"])
        assert used or rule["expr"].startswith("up{"), rule["alert"]
        for name, label, value in used:
            assert name in families, rule["alert"]
            assert not label or {label: value} in [sample.labels for sample in families[name].samples]


@pytest.mark.parametrize("alert", [rule["alert"] for rule in RULES])
def test_the_runbook_says_what_to_do_for_every_alert(alert):
    assert f"`{alert}`" in (Path(__file__).parents[2] / "docs" / "runbook.md").read_text()


def test_prometheus_accepts_the_alerts_and_the_metrics(make_copilot):
    promtool = find_program("promtool")
    subprocess.run([promtool, "check", "rules", str(ALERTS)], check=True)
    subprocess.run(
        [promtool, "check", "metrics"], input=exposition(make_copilot().store), text=True, check=True
    )
