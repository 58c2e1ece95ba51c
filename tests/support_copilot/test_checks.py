import json
from pathlib import Path

import pytest
from sqlalchemy import update

from infra.queues.names import QUEUES
from infra.queues.sweeper import Sweeper
from infra.store import system_clock
from infra.store.channel_trouble import report_trouble
from infra.store.delivery_tables import deliveries
from tests.support.copilot import order
from tests.support.fake_llm import FakeLlm, Reply, scripted
from tests.support.servers import free_port
from tests.support.stores import BY_MAIL, QUESTION, command, plan_replies, url_of

SECRET = "hunter2secret"


def check(status, **settings):
    result = command("status", "--check", "--json", status=status, **settings)
    assert SECRET not in result.output
    report = json.loads(result.stdout)
    assert report["ok"] is (status == 0)
    return {each["name"]: f"{each['result']}: {each['detail']}" for each in report["checks"]}


def failed(findings):
    return {name for name, finding in findings.items() if finding.startswith("failed")}


@pytest.fixture
def working(make_copilot):
    copilot = make_copilot(order(), now=system_clock())
    Sweeper(copilot.store, copilot.app, QUEUES).sweep()
    return copilot


def test_a_working_set_up_passes_until_redis_may_evict(working, redis_server):
    settings = {"database_url": url_of(working), "broker_url": redis_server.url}
    assert "noeviction" in check(0, **settings)["Broker"]
    assert "ok       Database" in command("status", "--check", **settings).stdout

    with redis_server.client() as redis:
        redis.config_set("maxmemory-policy", "allkeys-lru")
    findings = check(1, **settings)
    assert failed(findings) == {"Broker"}
    assert "maxmemory-policy noeviction" in findings["Broker"]


def test_every_failure_is_reported_with_its_remedy_and_no_secret():
    port = free_port()
    Path("policy").mkdir()
    with FakeLlm(scripted(Reply(status=401))) as llm:
        findings = check(
            1,
            database_url=f"postgresql://copilot:{SECRET}@127.0.0.1:{port}/copilot?password={SECRET}",
            broker_url=f"redis://:{SECRET}@127.0.0.1:{port}/0",
            model="compatible:any",
            model_base_url=llm.environment("compatible")["SUPPORT_COPILOT_MODEL_BASE_URL"],
            model_api_key=SECRET,
            encoder="missing-folder",
            policy="policy",
            orders_url=f"http://127.0.0.1:{port}/orders?key={SECRET}",
            orders_token=SECRET,
            retention_days="soon",
            events_webhook_url=f"http://127.0.0.1:{port}/{SECRET}",
        )
    remedies = {
        "Settings": "RETENTION_DAYS",
        "Database": "DATABASE_URL",
        "Broker": "BROKER_URL",
        "Model": "key",
        "Encoder": "ENCODER",
        "Policy": "policy check",
        "Orders": "ORDERS_URL",
        "Event webhook": "EVENTS_WEBHOOK_SECRET",
    }
    assert failed(findings) == remedies.keys()
    assert [name for name, remedy in remedies.items() if remedy not in findings[name]] == []
    assert findings["Workers"].startswith("skipped")


def test_a_malformed_address_is_named_but_not_shown():
    address = f"127.0.0.1:{SECRET}/0"
    findings = check(1, database_url=f"postgresql://{address}", broker_url=f"redis://{address}")
    assert "not a valid URL" in findings["Database"]
    assert "not a valid URL" in findings["Broker"]
    assert "BROKER_URL" in check(1, broker_url=f"amqp://{address}")["Settings"]


def test_a_new_installation_lacks_only_a_worker():
    findings = check(1, encoder="none")
    assert failed(findings) == {"Workers"}
    assert {name for name, said in findings.items() if said.startswith("warning")} == {
        "Encoder",
        "Policy",
        "Orders",
    }


def test_a_channel_that_fails_in_a_worker_fails_the_check(working):
    report_trouble(working.store, "IMAP", "The password was refused.")
    assert "The password was refused." in check(1, database_url=url_of(working))["Channel work"]


def test_status_shows_replies_that_need_a_look(working):
    assert "Fate unknown" not in command("status", database_url=url_of(working)).stdout
    for _ in range(3):
        working.send(QUESTION, arrival=BY_MAIL)
    plan_replies(working)
    with working.store.write() as connection:
        connection.execute(update(deliveries).values(state="failed"))
        connection.execute(update(deliveries).where(deliveries.c.id == 1).values(state="unknown"))

    assert "failed: 2   Fate unknown: 1" in command("status", database_url=url_of(working)).stdout
    report = json.loads(command("status", "--json", database_url=url_of(working)).stdout)
    assert (report["failed_replies"], report["unknown_replies"]) == (2, 1)
