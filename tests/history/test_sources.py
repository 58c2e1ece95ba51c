"""Mailboxes, Zendesk and canned replies."""

import json
from pathlib import Path

import pytest

from infra.conversations import past
from tests.producers.fake_zendesk import AGENT, CLIENT_SECRET, CUSTOMER, OUR_USER, FakeZendesk
from tests.producers.servers import web_server
from tests.support.stores import columns_with, command, url_of

US, ANA = "help@tallyho.example", "ana@acme.example"


def stored(copilot, email=ANA):
    with copilot.store.read() as connection:
        found = past.of_customer(connection, email, 9)
    return [[(said.author, said.text.partition("\n")[0]) for said in each.said] for each in found]


def history(copilot, *arguments, **options):
    return command("history", *arguments, database_url=url_of(copilot), **options)


def proposals(copilot):
    listed = json.loads(command("articles", "learned", "--json", database_url=url_of(copilot)).stdout)
    return {each["question"]: each["answer"] for each in listed if each["kind"] == "proposed answer"}


def mail(number, sender, to, body, after=None, more=""):
    reply_to = f"In-Reply-To: <{after}@x.example>\n" if after else ""
    return (
        f"From x Mon Mar  2 10:00:00 2026\nFrom: {sender}\nTo: {to}\nSubject: Kiosk\n{reply_to}{more}"
        f"Message-ID: <{number}@x.example>\nDate: Mon, 2 Mar 2026 10:{number:02}:00 +0000\n\n{body}\n\n"
    )


def test_a_mailbox_is_paired_in_any_order_without_the_mail_between_colleagues(copilot):
    mails = [
        mail(5, "Sam <sam@tallyho.example>", ANA, "Yes, under Settings.\n\n> Is there a kiosk mode?", 3),
        mail(2, US, ANA, "We got your mail.", 1, "Auto-Submitted: auto-replied\n"),
        mail(3, US, "dev@tallyho.example", "She is a nuisance.", 1),
        mail(4, "dev@tallyho.example", US, "A real nuisance.", 3),
        mail(1, f"Ana Ruiz <{ANA}>", US, "Is there a kiosk mode?"),
        mail(6, "bo@birch.example", US, "Hello?"),
        "From x Mon Mar  2 10:00:00 2026\nnot a mail\n",
    ]
    Path("all.mbox").write_text("".join(mails))
    first = history(copilot, "import", "all.mbox", status=2)
    assert f"Taking {US}" in first.stderr
    assert "all.mbox:" in first.stderr
    again = history(copilot, "import", "all.mbox", "--team", "@tallyho.example", status=2)
    assert "0 new, 0 updated, 2 already there" in again.stdout
    assert stored(copilot) == [[("customer", "Is there a kiosk mode?"), ("staff", "Yes, under Settings.")]]
    assert not columns_with(copilot.store, "nuisance")


@pytest.fixture
def zendesk(monkeypatch):
    fake = FakeZendesk()
    fake.comment("Is there a kiosk mode?")
    fake.comment("She is a nuisance.", AGENT, public=False, via="web")
    fake.comment(f"Our own words.\n\nReference: {'a' * 24}", OUR_USER, via="api")
    fake.comment("Yes, under Settings.", AGENT, via="web")
    fake.change(status="solved")
    with web_server(fake) as url:
        for name, value in {"URL": url, "CLIENT_ID": "copilot", "CLIENT_SECRET": CLIENT_SECRET}.items():
            monkeypatch.setenv(f"SUPPORT_COPILOT_ZENDESK_{name}", value)
        yield fake


def macro(title, text, *more, **fields):
    return {"title": title, "actions": [{"field": "comment_value_html", "value": text}, *more], **fields}


def test_zendesk_gives_solved_tickets_and_shared_public_macros_once(copilot, zendesk):
    zendesk.macros = [
        macro("App::Dark mode", "<p>Hi {{ticket.requester.first_name}},</p><p>It is under Display.</p>"),
        macro("Note", "<p>A nuisance.</p>", {"field": "comment_mode_is_public", "value": "false"}),
        macro("Mine", "<p>A nuisance.</p>", restriction={"type": "User", "id": AGENT}),
        {"title": "Close", "actions": [{"field": "status", "value": "solved"}]},
    ]
    assert "Zendesk:8: " in history(copilot, "import", "zendesk", status=2).stderr
    assert stored(copilot) == [[("customer", "Is there a kiosk mode?"), ("staff", "Yes, under Settings.")]]
    assert proposals(copilot) == {"App: Dark mode": "It is under Display."}
    assert not columns_with(copilot.store, "nuisance")

    zendesk.requests.clear()
    command("articles", "undo", "PRP-1", "--reviewer", "sam", database_url=url_of(copilot))
    history(copilot, "import", "zendesk", status=2)
    assert not [each for each in zendesk.requests if "tickets/7" in each.path or each.method == "PUT"]
    assert not proposals(copilot)


def test_an_export_is_read_and_a_ticket_too_large_for_it_is_fetched(copilot, zendesk, monkeypatch):
    requester = {"id": CUSTOMER, "email": ANA, "name": "Ana Ruiz"}
    stranger = zendesk.comments[0] | {"author_id": 99, "body": "I am a nuisance too."}
    whole = {"id": 3, "status": "closed", "requester": requester, "comments": [*zendesk.comments, stranger]}
    too_large = whole | {"id": 7, "comments": [{"error": "MaximumCommentsSizeExceeded"}]}
    Path("export.json").write_text("\n".join(map(json.dumps, [whole, too_large, whole | {"status": "open"}])))
    with monkeypatch.context() as unconnected:
        for name in ("URL", "CLIENT_ID", "CLIENT_SECRET"):
            unconnected.delenv(f"SUPPORT_COPILOT_ZENDESK_{name}")
        assert "export.json:2: Zendesk left" in history(copilot, "import", "export.json", status=2).stderr
    assert "1 new, 0 updated, 1 already there" in history(copilot, "import", "export.json").stdout
    assert stored(copilot) == 2 * [
        [("customer", "Is there a kiosk mode?"), ("staff", "Yes, under Settings.")]
    ]
    assert not columns_with(copilot.store, "nuisance")


def test_a_canned_reply_with_a_placeholder_cannot_be_accepted_as_it_is(copilot):
    Path("canned.csv").write_text("Name,Content\nDark mode,It is on for {{account.name}}.\nEmpty,\n")
    assert "canned.csv:3: text: missing" in history(copilot, "canned", "canned.csv", status=2).stderr
    accept = ("articles", "accept", "PRP-1", "--reviewer", "sam", "--confirm-details")
    assert "{{account.name}}" in command(*accept, database_url=url_of(copilot), status=2).stderr
    command(*accept, "--text", "It is under Display.", database_url=url_of(copilot))
