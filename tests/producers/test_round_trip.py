"""The real service in a process of its own, between real servers, on a mailbox whose tokens expire."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest

from infra.queues.stream import STREAM
from infra.store import Store, tables
from tests.producers.servers import HOST, SmtpServer
from tests.producers.support import BIG_REFUND, SUPPORT, all_replies, mail, rows, stored_tickets
from tests.support import cli
from tests.support.copilot import ANA, order
from tests.support.servers import RedisServer, find_program, free_port, wait_until
from tests.support.stores import command
from worker.billing.stored import save_orders

GUIDE = Path(__file__).parents[2] / "docs" / "gateways.md"


@pytest.fixture(scope="module")
def service(tmp_path_factory, dovecot, authority, sign_in_service, reader):
    home, port = tmp_path_factory.mktemp("service"), free_port()
    with ExitStack() as stack:
        smtp, redis = stack.enter_context(SmtpServer(authority)), stack.enter_context(RedisServer())
        store = Store.open(f"sqlite:///{home}/copilot.db")
        stack.callback(store.close)
        with store.write() as connection:
            save_orders(connection, [order("ORD-88", "450.00", placed_at=datetime.now(UTC))])
        settings = {
            "home": home,
            "broker_url": redis.url,
            "api_token": "a-token-for-the-round-trip",
            "imap_url": f"imaps://{HOST}:{dovecot.port}",
            "imap_poll_seconds": 0.2,
            "smtp_url": smtp.url,
            "mail_ca_file": authority.file,
            "mail_hook_secret": "a-long-hook-secret",
            "auto_send": "refund:*",
        }
        # This fixture is set up before the one that hides the user's own settings from each test.
        with pytest.MonkeyPatch.context() as patch:
            for name in [name for name in cli.environment() if name.startswith("SUPPORT_COPILOT_")]:
                patch.delenv(name)
            patch.chdir(home)
            sign_in_service.reset()
            smtp.owner_of = sign_in_service.owner_of
            status, output = sign_in_service.connect("gmail", SUPPORT, "--since", "2020-01-01", **settings)
            assert status == 0, output
            process = stack.enter_context(cli.started("up", "--port", port, log=home / "log", **settings))
        wait_until(
            lambda: process.poll() is not None or "API are at" in (home / "log").read_text(), "the service"
        )
        assert process.poll() is None, (home / "log").read_text()
        # What `mail connect` added, for the commands that run in other folders.
        added = re.findall(r"SUPPORT_COPILOT_(\w+)=(.*)", (home / ".env").read_text())
        settings |= {name.lower(): value for name, value in added}
        url = f"http://{HOST}:{port}"
        yield SimpleNamespace(
            url=url, store=store, smtp=smtp, redis=redis, settings=settings, log=home / "log"
        )


def test_mail_in_pending_record_verdict_threaded_reply_out_once(service, dovecot, sign_in_service):
    def arrive(raw):
        sign_in_service.expire_tokens()
        with dovecot.client(SUPPORT) as mailbox:
            mailbox.append("INBOX", raw)

    def to_ana():
        return [message for message in service.smtp.mails if message["To"] == ANA]

    def sent(count):
        wait_until(lambda: len(to_ana()) >= count, f"mail number {count}")
        return to_ana()[count - 1]

    request = mail(BIG_REFUND, subject="Broken on arrival", message_id="<first@acme.example>")
    arrive(request)
    holding = sent(1)
    [record] = [row for row in rows(service.store, tables.approvals) if row.customer_email == ANA]
    assert (record.kind, record.status) == ("refund", "pending")

    command("approvals", "approve", f"APR-{record.id}", "--reviewer", "sam", **service.settings)

    grant = sent(2)
    assert "450.00" in grant.get_content()
    for reply in (holding, grant):
        assert reply["Subject"] == "Re: Broken on arrival"
        assert reply["In-Reply-To"] == reply["References"] == "<first@acme.example>"

    # The mail again, then an answer behind it: once that is dealt with, so is the copy.
    arrive(request)
    arrive(
        mail("Cancel my refund request", in_reply_to=grant["Message-ID"], message_id="<second@acme.example>")
    )
    assert sent(3)["In-Reply-To"] == "<second@acme.example>"
    wait_until(lambda: not rows(service.store, tables.jobs), "the last job")
    assert [reply.state for reply in all_replies(service.store) if reply.customer_email == ANA] == [
        "sent"
    ] * 3
    assert len(to_ana()) == 3
    assert [form.get("grant_type") for form in sign_in_service.requests].count("refresh_token") >= 2
    assert not any(secret in service.log.read_text() for secret in (ANA, *sign_in_service.issued))


def test_every_example_for_gateways_runs(service):
    find_program("curl")
    examples = re.findall(r"^```(\w+)\n(.*?)^```", GUIDE.read_text(), re.DOTALL | re.MULTILINE)
    environment = {**cli.environment(**service.settings), "COPILOT_URL": service.url}

    def run(language, code):
        command = {"sh": ["sh", "-c"], "python": [sys.executable, "-c"]}[language]
        return subprocess.run(
            [*command, code], env=environment, stdout=subprocess.PIPE, check=True, timeout=90
        ).stdout

    *ways_in, reading = examples
    http, python, _queue, by_mail = [run(*example) for example in ways_in]

    assert (json.loads(http)["repeat"], python.strip()) == (False, b"T-2 False")
    expected = {"T-1", "T-2", "T-3", json.loads(by_mail)["ticket_id"]}
    with service.redis.client() as redis:

        def decided():
            entries = [fields for _, fields in redis.xrange(STREAM) if fields["type"] == "ticket.decided"]
            return {json.loads(fields["event"])["subject"] for fields in entries}

        wait_until(lambda: expected <= decided(), "the decisions")
    assert expected <= json.loads(run(*reading)).keys()


@pytest.mark.long
def test_the_whole_service_takes_a_mail_larger_than_its_other_requests(service):
    raw = mail("QUFB" * 500_000, sender="eli@elm.example", content_type='application/pdf; name="scan.pdf"')

    httpx2.post(f"{service.url}/hooks/mail/mime", content=raw, auth=("", "a-long-hook-secret"), timeout=60)

    assert stored_tickets(service.store)[-1].arrival.attachments == ("scan.pdf",)
