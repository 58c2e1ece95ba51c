"""The replies page, the commands, and the settings."""

import json

import pytest
from typer.testing import CliRunner

from infra.settings import SettingsInvalid
from infra.store import Store
from producers.checks import check_channels
from producers.tasks import ProducersDeps
from support_copilot.cli import app
from tests.approvals.web import field, signed_in, visitor
from tests.producers.support import QUESTION, mail, stored_tickets
from tests.support import cli, stores


@pytest.fixture
def command(monkeypatch):
    monkeypatch.setattr("infra.observability.logs.configure_logging", lambda **_: None)

    def run(*arguments, status=0):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


def test_a_reviewer_sends_a_draft_and_a_stale_page_sends_no_second_copy(make_office, smtp):
    office = make_office()
    office.receive(mail(subject="<b>Question"))
    client = signed_in(office.copilot)
    page = client.get("/drafts").text
    assert "&lt;b&gt;Question" in page
    assert QUESTION in page
    smtp.script = [smtp.DROP, smtp.DROP]

    def form(action):
        page = client.get(f"/tickets/{office.replies[0].ticket_id}")
        seen = field(page, "draft_seen" if action == "send" else "seen")
        return {"csrf_token": client.csrf, "action": action, "seen": seen}

    assert visitor(office.copilot).post("/replies/RPL-1", data=form("send")).status_code == 401
    assert "is on its way" in client.post("/replies/RPL-1", data=form("send")).text
    office.work()
    assert "May not have arrived" in client.get("/?queue=failed").text

    retry = form("retry")
    client.post("/replies/RPL-1", data=retry)
    office.work(after_seconds=1)
    assert client.post("/replies/RPL-1", data=retry).status_code == 409
    assert (len(smtp.mails), office.replies[0].actor) == (2, "sam")


def test_the_page_pauses_and_resumes(make_office, smtp):
    office = make_office(auto_send="*:*")
    client = signed_in(office.copilot)

    assert "paused sending" in client.post("/replies/pause", data={"csrf_token": client.csrf}).text
    office.receive(mail())
    assert "Waiting to go out" in client.get("/?queue=failed").text
    client.post("/replies/resume", data={"csrf_token": client.csrf})
    office.work()

    assert office.states == ["sent"]
    assert "Waiting to go out" not in client.get("/?queue=failed").text


def test_commands_list_send_and_pause(make_office, smtp, command, configure, tmp_path):
    url = f"sqlite:///{tmp_path}/shared.db"
    office = make_office(url)
    configure(database_url=url)
    for _ in range(3):
        office.receive(mail())
    listed = [json.loads(line) for line in command("replies", "list", "--json").stdout.splitlines()]
    assert [(row["reply_id"], row["state"]) for row in listed] == [(f"RPL-{n}", "draft") for n in (1, 2, 3)]

    command("replies", "pause")
    assert "no reply RPL-9" in command("replies", "send", "RPL-9", "rpl-1", status=1).stderr
    command("replies", "discard", "RPL-2")
    assert "is a draft; you can send" in command("replies", "retry", "RPL-3", status=1).stderr
    command("replies", "mark-sent", "RPL-3", "--reviewer", "Li")
    assert "paused sending" in command("replies", "list").stderr
    command("replies", "resume")
    office.work(after_seconds=100 * 365 * 86_400)  # the commands run on the real clock

    assert (office.states, len(smtp.mails)) == (["sent", "discarded", "sent"], 1)


def test_submit_takes_eml_and_mbox_and_reports_the_bad_mail(command, tmp_path):
    first = mail("first", message_id="<a@x>")
    (tmp_path / "one.EML").write_bytes(first)
    mails = [first, b"not a mail\r\n", mail("second", in_reply_to="<a@x>")]
    (tmp_path / "all.mbox").write_bytes(
        b"".join(b"From x Wed Jul  8 09:30:00 2026\n" + raw + b"\n" for raw in mails)
    )

    result = command("submit", "one.EML", "all.mbox", status=2)

    assert "Stored 2 tickets; 1 already there" in result.stdout
    assert "all.mbox:10: it has no mail headers" in result.stderr
    store = Store.open(f"sqlite:///{tmp_path}/.support-copilot/copilot.db")
    one, two = stored_tickets(store)
    store.close()
    assert (two.thread_id, two.arrival.channel, two.sender_verified) == (one.id, "mail", False)


def test_triage_decides_a_mail_and_sends_nothing(smtp, reader, tmp_path):
    (tmp_path / "one.eml").write_bytes(mail())

    decisions = cli.json_lines(stores.command("triage", "one.eml", auto_send="*:*").stdout)

    assert ([decision["intent"] for decision in decisions], smtp.mails) == (["shipping"], [])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"auto_send": "true"}, "INTENT:ORIGIN"),
        ({"imap_url": "127.0.0.1"}, "imaps://HOST"),
        ({"imap_url": "imaps://127.0.0.1:port"}, "imaps://HOST"),
        ({"imap_url": "imaps://ana:hunter2@127.0.0.1"}, "IMAP_USER"),
        ({"imap_url": "imaps://127.0.0.1", "imap_user": "a", "imap_password": "hunter2"}, "IMAP_SINCE"),
        ({"smtp_url": "smtp://127.0.0.1"}, "MAIL_FROM"),
        ({"mail_from": "Support"}, "must be an address"),
        (
            {
                "smtp_url": "smtp+plain://127.0.0.1",
                "mail_from": "a@b",
                "smtp_user": "a",
                "smtp_password": "hunter2",
            },
            "readable",
        ),
        ({"mail_hook_secret": "hunter2"}, "at least 16"),
        ({"zendesk_webhook_secret": "hunter2"}, "ZENDESK_URL"),
        ({"zendesk_url": "http://acme.example"}, "https://"),
        ({"events_webhook_url": "https://127.0.0.1/hunter2"}, "EVENTS_WEBHOOK_SECRET"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_shown(configure, settings, cause):
    assert check_channels() == []
    configure(**settings)

    with pytest.raises(SettingsInvalid, match=cause) as refusal:
        ProducersDeps.from_environment(None, None)

    assert "hunter2" not in str(refusal.value)
    assert [problem for _, problem in check_channels()] == [str(refusal.value)]
