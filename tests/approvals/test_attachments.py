import pytest

from infra.arrival import Arrival
from infra.conversations import attachments
from infra.conversations.attachments import thread_attachments
from producers.mail.importing import MailImporter
from tests.approvals.web import tree, visitor
from tests.support.stores import everything, mail_with

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
SCRIPT = b"<script>alert(1)</script>"


def listed(store, thread_id):
    with store.read() as connection:
        return [file for files in thread_attachments(connection, thread_id).values() for file in files]


def mailed(store, files, **more):
    return listed(store, MailImporter(store).take(mail_with(files, **more), "test").ticket.thread_id)


def test_a_picture_is_shown_to_those_who_are_signed_in(copilot, inbox):
    [file] = mailed(copilot.store, {"screen.bin": PNG}, kind="application/octet-stream")
    response = inbox.get(f"/attachments/{file.id}")
    [ticket] = [row for row in everything(copilot.store)["tickets"] if row.id != "T-1"]
    assert tree(inbox.get(f"/tickets/{ticket.id}")).xpath("//main//img/@src") == [response.url.path]
    assert (response.content, response.headers["content-type"]) == (PNG, "image/png")
    assert response.headers["content-security-policy"].startswith("sandbox")
    with visitor(copilot) as stranger:
        assert stranger.get(f"/attachments/{file.id}").url.path == "/sign-in"
    assert inbox.get("/attachments/99").status_code == 404


@pytest.mark.parametrize("kind", ["image/png", "image/svg+xml", "text/html", "application/pdf"])
def test_all_else_is_only_a_download_whatever_it_claims_to_be(copilot, inbox, kind):
    [file] = mailed(copilot.store, {'../..\\a"; \u202egnp<b>.png': b"<svg>" + SCRIPT}, kind=kind)
    headers = inbox.get(f"/attachments/{file.id}").headers
    assert (file.image_type, file.name) == (None, "_.._a_; gnp_b_.png")
    assert headers["content-type"] == "application/octet-stream"
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["content-disposition"] == "attachment; filename*=UTF-8''_.._a_%3B%20gnp_b_.png"


def test_a_file_over_the_limit_is_named_and_the_rest_is_kept(copilot, inbox, monkeypatch):
    monkeypatch.setattr(attachments, "MOST_BYTES", 600)
    files = mailed(copilot.store, {"a.png": PNG, "film.png": PNG * 2, "b.png": PNG})
    assert [(file.name, file.state) for file in files] == [
        ("a.png", "kept"),
        ("film.png", "too_large"),
        ("b.png", "kept"),
    ]
    assert inbox.get(f"/attachments/{files[1].id}").status_code == 404


@pytest.mark.parametrize(("channel", "state"), [("zendesk", "in_zendesk"), ("mail", "not_kept")])
def test_files_that_never_reached_us_are_still_named(copilot, channel, state):
    receipt = copilot.store_ticket("See this", arrival=Arrival(channel=channel, attachments=("a.pdf",)))
    assert [(file.name, file.state) for file in listed(copilot.store, receipt.thread_id)] == [
        ("a.pdf", state)
    ]
