"""The commands, with a real Celery worker. Those that are under test have a process of their own."""

import json
import signal
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import pytest
from celery import Celery

import support_copilot
from infra.contracts import TicketDecidedEvent, TicketDecision
from infra.queues.stream import STREAM
from tests.support.cli import json_lines, run, started
from tests.support.servers import wait_until
from tests.support.stores import command


def write_tickets(*tickets, name="tickets.jsonl"):
    Path(name).write_text("".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in tickets))
    return name


def write_orders():
    today = datetime.now(UTC).date()
    header = "order_id,customer_email,status,currency,total,refunded,placed_at,tracking"
    Path("orders.csv").write_text(f"{header}\nORD-88,ana@acme.example,delivered,USD,450.00,0,{today},\n")
    return "orders.csv"


def refund(ticket_id, amount):
    return {
        "ticket_id": ticket_id,
        "customer_email": "ana@acme.example",
        "body": f"Please refund ${amount} on ORD-88.",
    }


def test_the_demo_decides_its_inbox_and_leaves_nothing_behind(reader):
    result = run("demo")

    assert all(
        outcome in result.stdout
        for outcome in ("answer", "ask_customer", "await_approval", "hand_over", "no_reply")
    )
    assert result.stdout.count("policy_answer") == 4
    assert "CNY 108.00" in result.stdout
    assert list(Path().iterdir()) == []


def test_triage_decides_the_good_rows_in_order_and_names_the_bad_ones(reader):
    file = write_tickets(refund("A", 150), "{oops", {"ticket_id": "B"}, refund("C", 120), refund("A", 1))
    result = run("triage", file, "--orders", write_orders(), status=2)

    decisions = [TicketDecision(**line) for line in json_lines(result.stdout)]
    assert [(d.ticket_id, d.requires_approval) for d in decisions] == [("A", False), ("C", True)]
    assert [line.split(": ")[0] for line in result.stderr.splitlines()] == [f"{file}:{n}" for n in (2, 3, 5)]


def test_triage_decides_an_old_file_as_of_its_dates_and_its_rows_take_turns(reader):
    def row(name, body, day):
        sender = {"customer_email": "ana@acme.example", "thread_id": name[0]}
        return {"ticket_id": name, "body": body, "received_at": f"2024-03-{day}T09:00:00Z", **sender}

    paid = {"customer_email": "ana@acme.example", "status": "paid", "currency": "USD", "total": "90.00"}
    orders = [{"order_id": f"ORD-{n}", "placed_at": "2024-03-01T09:00:00Z", **paid} for n in (1, 2)]
    file = write_tickets(
        *(row("A1", "Please refund ORD-1.", "05"), row("A2", "Yes", "05")),
        *(row("B1", "Please refund ORD-2.", "05"), row("B2", "Yes", "29")),
    )
    result = command("triage", file, "--orders", write_tickets(*orders, name="orders.jsonl"), "--events")

    events = [event["data"] for event in json_lines(result.stdout)]
    assert [each["refund"] and each["refund"]["state"] for each in events] == [
        "quoted",
        "requested",
        "quoted",
        "quoted",  # the first offer had lapsed
    ]
    assert "19 March 2024" in events[0]["decision"]["reply"]


def test_without_the_encoder_triage_still_runs_and_says_so():
    result = run("triage", write_tickets(refund("A", 450)), "--events", encoder="no-such-folder")

    assert TicketDecidedEvent.model_validate_json(result.stdout).data.outcome == "await_approval"
    assert "fallback" in result.stderr


def test_init_gives_a_policy_to_edit_and_check_finds_its_mistakes():
    command("init", "--sample")
    page = Path("policy/pages/refund-v2.md")
    page.write_text(page.read_text().replace("USD: 200.00", "USD: lots"))
    command("init")

    assert run("policy", "check", status=2).stderr.startswith(f"{page}:6: ")
    assert Path(".env").read_text() == "SUPPORT_COPILOT_POLICY=policy\n"


def test_a_bad_setting_is_named():
    assert "SUPPORT_COPILOT_MODEL: must be" in run("status", status=2, model="gpt").stderr


def test_an_embedded_worker_finds_what_other_processes_submit_and_stops_cleanly(reader, tmp_path):
    command("orders", "import", write_orders())
    with started("worker") as worker:
        assert not support_copilot.submit(refund("A", 450)).repeat
        [record] = wait_until(lambda: json_lines(command("approvals", "list", "--json").stdout))
        worker.send_signal(signal.SIGINT)
        assert worker.wait(60) == 0

    assert (record["id"], record["ticket_id"], record["kind"]) == ("APR-1", "A", "refund")
    assert [event["type"] for event in json_lines(command("events").stdout)] == [
        "approval.requested",
        "ticket.decided",
    ]
    assert json.loads(command("status", "--json").stdout)["pending_approvals"] == 1


@pytest.mark.long
def test_two_workers_on_redis_and_postgresql_decide_each_ticket_once(reader, postgres, redis_server):
    settings = {"database_url": postgres.new_database(), "broker_url": redis_server.url}
    command(
        "submit",
        write_tickets(*({"ticket_id": f"T-{n}", "body": f"Where is ORD-{n}?"} for n in range(60))),
        **settings,
    )
    with Celery(broker=redis_server.url, set_as_current=False) as gateway:
        gateway.send_task("tickets.ingest", kwargs={"ticket": refund("pushed", 450)}, queue="tickets")

    with started("worker", **settings), started("worker", **settings), redis_server.client() as redis:
        wait_until(lambda: redis.xlen(STREAM) >= 62, "the stream to fill")
        streamed = [json.loads(fields["event"]) for _, fields in redis.xrange(STREAM)]

    assert streamed == json_lines(command("events", **settings).stdout)
    decided = Counter(event["subject"] for event in streamed if event["type"] == "ticket.decided")
    assert decided == Counter([*(f"T-{n}" for n in range(60)), "pushed"])
