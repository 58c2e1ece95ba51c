"""What a gateway may put on the queue, rightly or wrongly, against a real worker on real Redis."""

import base64
import json
import subprocess
import threading
from datetime import UTC, datetime

import pytest
import trustme
from celery import Celery
from kombu.exceptions import OperationalError
from sqlalchemy import exc, select

from infra.queues.broker import create_celery, queue_length
from infra.queues.chores import Chore
from infra.queues.running import RunningWorker
from infra.store import tables
from producers.intake.ingest import register_ingest
from tests.support.servers import find_program, free_port, wait_until

MARKER = "zebra-marker-7731"


@pytest.fixture
def gateway(redis_server):
    with Celery(broker=redis_server.url, set_as_current=False) as app:
        yield app


@pytest.fixture
def app(redis_server, store):
    with create_celery(redis_server.url) as created:
        register_ingest(created, store)
        yield created


def column(store, wanted):
    with store.read() as connection:
        return connection.scalars(select(wanted)).all()


def envelope(body, headers=None, **properties):
    encoded = base64.b64encode(body.encode()).decode()
    return json.dumps(
        {"body": encoded, "headers": headers, "properties": {"body_encoding": "base64", **properties}}
    )


def test_malformed_messages_are_parked_and_the_worker_goes_on(app, store, gateway, redis_server, caplog):
    ingest = {"task": "tickets.ingest"}
    malformed = [
        f"not JSON {MARKER}",
        b"\xff\xfe" + MARKER.encode(),
        json.dumps([MARKER]),
        json.dumps({"body": MARKER}),
        "[" * 100_000 + MARKER,
        envelope(f"not JSON {MARKER}", ingest),
        envelope(json.dumps([MARKER]), ingest),
        envelope(json.dumps([[], [MARKER], {}]), ingest),
        envelope(json.dumps({"task": "tickets.ingest", "kwargs": {"ticket": {"body": MARKER}}})),
        envelope(json.dumps([[MARKER], {}, {}]), {"task": ["tickets.ingest"]}),
    ]
    with redis_server.client() as client:
        client.lpush("tickets", *malformed)
    ticket = {"body": MARKER}
    gateway.send_task("tickets.injest", [ticket], queue="tickets")
    gateway.send_task("tickets.ingest", [ticket], queue="tickets", serializer="pickle")
    gateway.send_task("tickets.ingest", kwargs={"tikcet": ticket}, queue="tickets")
    gateway.send_task("tickets.ingest", [{**ticket, "customer_email": "nobody"}], queue="tickets")
    gateway.send_task("tickets.ingest", [{**ticket, "ticket_id": "good"}], queue="tickets")

    with RunningWorker(app, ["tickets"], 1, []) as worker:
        wait_until(
            lambda: column(store, tables.tickets.c.id) == ["good"] or not worker.alive, "the last ticket"
        )
        assert worker.alive

    kept = column(store, tables.parked.c.raw)
    assert len(kept) == len(malformed) + 4
    assert all(MARKER in raw for raw in kept)
    assert "Parked" in caplog.text
    assert MARKER not in caplog.text


def test_a_ticket_arrives_however_a_celery_client_sends_it(app, store, gateway):
    def ticket(name):
        return {"ticket_id": name, "body": "退款", "received_at": datetime(2026, 7, 8, tzinfo=UTC)}

    gateway.send_task("tickets.ingest", kwargs={"ticket": ticket("named")}, queue="tickets")
    gateway.send_task("tickets.ingest", [ticket("zipped")], queue="tickets", compression="zlib")
    gateway.send_task("tickets.ingest", [ticket("ranked")], queue="tickets", priority=6)
    gateway.send_task("tickets.ingest", [json.dumps(ticket("text"), default=str)], queue="tickets")

    with RunningWorker(app, ["tickets"], 2, []):
        wait_until(lambda: len(column(store, tables.tickets.c.id) + column(store, tables.parked.c.id)) == 4)
    assert column(store, tables.tickets.c.body) == ["退款"] * 4


def test_a_receipt_follows_the_commit_and_a_lost_message_gets_none(app, store, gateway, redis_server):
    def send(name, **ticket):
        gateway.send_task("tickets.ingest", kwargs={"ticket": ticket, "receipt": name}, queue="tickets")

    with redis_server.client() as client:
        send("lost", ticket_id="T-1", body="Hello")
        client.flushall()
        for name, body in (("first", "Hello"), ("again", "Hello"), ("other", "Goodbye")):
            send(name, ticket_id="T-1", body=body)
        with RunningWorker(app, ["tickets"], 1, []):
            wait_until(lambda: client.exists("support-copilot:receipt:other"))
        assert 0 < client.ttl("support-copilot:receipt:first") <= 3600
        lost, *receipts = (
            client.lpop(f"support-copilot:receipt:{name}") for name in ("lost", "first", "again", "other")
        )

    assert lost is None
    assert [json.loads(receipt)["result"] for receipt in receipts] == ["stored", "repeat", "parked"]
    assert "other content" in json.loads(receipts[2])["error"]
    assert column(store, tables.tickets.c.body) == ["Hello"]


def test_a_ticket_outlasts_a_database_outage_and_a_stop(app, store, gateway, monkeypatch):
    refusals = []

    def refuse():
        refusals.append(1)
        raise exc.OperationalError("BEGIN", None, ConnectionRefusedError())

    for number in range(6):
        gateway.send_task("tickets.ingest", [{"ticket_id": number, "body": ""}], queue="tickets")
    monkeypatch.setattr(store, "write", refuse)
    with RunningWorker(app, ["tickets"], 2, []):
        wait_until(lambda: len(refusals) >= 2)
    assert queue_length(app, "tickets") == 6


def test_a_worker_knows_when_its_own_sweep_has_stalled(app, monkeypatch):
    monkeypatch.setattr("infra.queues.running._SWEEP_STALLED_SECONDS", 0.3)
    flowing = threading.Event()
    flowing.set()
    with RunningWorker(app, ["tickets"], 1, [Chore("sweep", 0.01, flowing.wait)]) as worker:
        wait_until(lambda: worker.sweeping)
        flowing.clear()
        wait_until(lambda: not worker.sweeping)
        assert worker.alive
        flowing.set()
        wait_until(lambda: worker.sweeping)


def test_redis_over_tls_is_used_only_with_a_trusted_certificate(tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "redis.pem")
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    keys = "--tls-cert-file redis.pem --tls-key-file redis.pem"
    command = [find_program("redis-server"), *options.split(), *keys.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("Ready to accept" in line for line in server.stdout)
            url = f"rediss://127.0.0.1:{port}/0"
            with create_celery(f"{url}?ssl_ca_certs={tmp_path}/ca.pem") as trusting:
                assert queue_length(trusting, "tickets") == 0
            with (
                create_celery(url) as wary,
                pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"),
            ):
                queue_length(wary, "tickets")
        finally:
            server.kill()
