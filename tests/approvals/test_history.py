import io
import json
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sqlalchemy import event, update

from approvals.access.accounts import add_reviewer
from approvals.commands import AddNote
from approvals.reporting.advice import lower_bound
from approvals.reporting.history import Search, list_decisions
from infra.backup.restore import restore_backup
from infra.privacy.erasure import erase_customer, wipe_free_space
from infra.store import Store, search, tables
from infra.store.deliveries import set_reply_state
from infra.store.reports import Correction, file_report
from producers.intake.accepting import park, park_once
from tests.approvals.provider import serving
from tests.approvals.web import HOSTILE, PASSWORD, visitor
from tests.support.copilot import ANA, NOW, order
from tests.support.replies import act
from tests.support.stores import BY_MAIL, QUESTION, TAKEOVER, backup_of, command, plan_replies, url_of

MAIL = (
    "From: =?utf-8?q?J=C3=BCrgen?= <j@x.example>\r\nSubject: =?utf-8?q?=C3=84rger?=\r\n\r\n100% spät".encode()
)


def found(store, q, limit=50, **filters):
    assert search.catch_up(store)
    ids, after = [], None
    with store.read() as connection:
        while True:
            page = list_decisions(connection, Search(q, **filters), NOW, after, limit)
            ids += [row.ticket_id for row in page.rows]
            if not (after := page.next and int(page.next)):
                return ids


def test_search_finds_every_kind_of_word_and_follows_erasure_and_restore(
    make_copilot, database_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(search, "_RECENT", 2)  # or PostgreSQL's index would not be asked
    copilot = make_copilot(order("ORD-103", "450.00"), database_url=database_url)
    store = copilot.store
    copilot.send("Please refund my order.", subject="Ärger, Zebulon")
    copilot.send(f"{QUESTION} 请问发票 Straße", email="bo@birch.example", subject=f"For {ANA}")
    copilot.send(TAKEOVER, email="cam@cedar.example")
    assert found(store, "ORD-103") == ["T-1"]
    copilot.settle("APR-1", reviewer="Søren", amount="77")

    for q in ("ärger", "ARGER zebulon", "ord-103", "APR-1", "RF-1", "søren", "T-1"):
        assert found(store, q, limit=1) == ["T-1", "T-1"], q
    copilot.run(AddNote("T-3", "Rang Quentin."))
    assert found(store, "quentin") == ["T-3"]
    assert found(store, "USD 77.00") == ["T-1"]
    for q in ("发票", "STRASSE", "birch.example", '"strasse*'):
        assert found(store, q) == ["T-2"], q
    for q in ("ORD-10", "票发", "ärger strasse", "'; -- % _ \\", "NEAR( AND", "x" * 5000):
        assert found(store, q) == [], q
    assert found(store, "example", limit=1, intent="account") == ["T-3"]

    with closing(Store.open(f"sqlite:///{tmp_path}/restored.db")) as restored:
        restore_backup(restored, io.BytesIO(backup_of(store)))
        assert found(restored, "ärger") == ["T-1", "T-1"]
    assert "T-2" in found(store, ANA)
    erase_customer(store, ANA)
    assert wipe_free_space(store)
    assert not any(b"zebulon" in file.read_bytes().lower() for file in tmp_path.glob("copilot.db*"))
    assert found(store, "zebulon") == found(store, ANA) == []
    assert found(store, "strasse") == ["T-2"]


def crash(copilot, body, **options):
    copilot.store.wake, wake = lambda queue: None, copilot.store.wake
    receipt = copilot.store_ticket(body, **options)
    with copilot.store.write() as connection:
        connection.execute(update(tables.jobs).where(tables.jobs.c.queue == "tickets").values(crashes=9))
    copilot.store.wake = wake
    copilot.drain()
    assert copilot.decisions(receipt.thread_id)[-1].reasons == ["worker_crashed"]


def test_a_lead_follows_the_figures_and_clears_what_was_left(copilot, browser):
    add_reviewer(copilot.store, "sam", PASSWORD)
    for _ in range(4):
        copilot.send(QUESTION, arrival=BY_MAIL)
    plan_replies(copilot)
    for number in range(1, 5):
        act(copilot.store, f"RPL-{number}", "send", "sam")
        with copilot.store.write() as connection:
            set_reply_state(connection, number, "sent", NOW)
    crash(copilot, TAKEOVER, ticket_id="..", subject="Ärger")
    answers = dict.fromkeys(("known_then", "broken_condition", "shown_at"), HOSTILE)
    file_report(copilot.store, copilot.decisions("T-2")[0], "sam", Correction(), **answers)
    with copilot.store.write() as connection:
        park_once(connection, "mail hook", MAIL, "the mail parser failed", NOW)

    with serving(visitor(copilot).app) as url:
        page = browser.new_page(base_url=url)
        page.goto("/dashboard")
        page.get_by_label("Name").fill("sam")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.get_by_role("row", name="The answer was reported")).to_contain_text("1")
        expect(page.get_by_role("row", name=":policy")).to_contain_text("3 of 4")
        page.get_by_label("Level").fill("50")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("recommended from 50%")
        page.get_by_role("link", name="Worker crashed").click()
        expect(page.locator("[data-row]")).to_have_count(1)

        page.goto("/decisions?q=ärger")
        page.locator("[data-row]").click()
        page.get_by_role("button", name="Run again").click()
        expect(page.get_by_role("status").first).to_contain_text("queued again")
        copilot.drain()
        assert [r.kind for r in copilot.records("pending") if r.thread_id == ".."] == ["security"]

        page.get_by_role("link", name="Reports").click()
        page.get_by_role("link", name="Bad answers").click()
        expect(page.get_by_text(HOSTILE).first).to_be_visible()
        page.get_by_label("Why").fill("The article is rewritten")
        page.get_by_role("button", name="Mark fixed").click()
        expect(page.get_by_text("No open reports")).to_be_visible()

        page.get_by_role("link", name="Fixed").click()
        expect(page.get_by_text("By sam, just now: The article is rewritten")).to_be_visible()

        page.goto("/parked")
        page.get_by_role("link", name="Ärger Jürgen").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        assert Path(download.value.path()).read_bytes() == MAIL
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_role("status")).to_contain_text("read it again")
        page.close()
    plan_replies(copilot)
    assert len(found(copilot.store, "j@x.example")) == 1
    assert "Nothing is parked" in command("parked", database_url=url_of(copilot)).output


def test_the_api_and_the_commands_do_the_same(copilot, api, inbox):
    def run(*arguments, **options):
        return command(*arguments, database_url=url_of(copilot), **options).stdout

    who = {"reviewer": "kim"}
    with copilot.store.write() as connection:
        park(connection, "queue", '{"subject": "No body"}', "body: required", NOW)
        park(connection, "tickets.csv:7", "a,b", "too few cells", NOW)
    assert [each["subject"] for each in api.get("/v1/parked").json()["parked"]] == ["", "No body"]
    assert api.post("/v1/parked/2/retry", json=who).status_code == 409
    run("parked", "--retry", 2, status=1)
    assert api.post("/v1/parked/1/retry", json=who).status_code == 202
    plan_replies(copilot)
    assert "Tried again: " in run("parked", "--json")
    assert run("parked", "--download", 2) == api.get("/v1/parked/2").text == "a,b"
    assert api.post("/v1/parked/2/dismiss", json=who).status_code == 204
    assert inbox.get("/parked/3").status_code == inbox.get(f"/parked/{'9' * 5000}").status_code == 404

    assert api.get("/v1/dashboard").json()["not_resolved"] == {"refund_over_limit": 1}
    assert json.loads(run("dashboard", "--level", 80, "--json"))["auto_send_level"] == 80
    assert api.get("/v1/decisions?q=BROKEN").json()["decisions"][0]["ticket_id"] == "T-1"
    assert "T-1" in run("search", "broken")
    assert len(api.get("/v1/approvals?q=bröken").json()["approvals"]) == 1

    assert "APR-1" in run("approvals", "list", "--search", "broken", "--kind", "refund")
    assert run("approvals", "list", "--priority", "P0") == ""

    report = {**who, "ticket_id": "T-1", "broken_condition": "Held for no reason", "right_outcome": "answer"}
    assert api.post("/v1/reports", json=report).json()["status"] == "open"
    assert api.post("/v1/reports", json={**report, "revision": 9}).status_code == 404
    assert api.post("/v1/reports", json={**report, "broken_condition": " "}).status_code == 422
    assert run("reports", "mark", "RPT-1", "fixed", "--reason", "New rule") == "RPT-1 is fixed.\n"
    [marked] = api.get("/v1/reports").json()["reports"]
    assert (marked["marked_by"], marked["marked_because"]) == ("operator", "New rule")
    assert '"fixed","RPT-1"' in api.get("/v1/audit.csv").text
    assert api.post("/v1/replies/pause", json=who).status_code == 204
    assert "kim</bdi> paused sending" in inbox.get("/").text
    assert api.post("/v1/replies/resume", json=who).status_code == 204
    assert "paused sending" not in inbox.get("/").text
    assert api.get("/v1/audit.csv").content == inbox.get("/audit.csv").content

    assert api.post("/v1/reruns", json={**who, "ticket_id": "T-1"}).status_code == 409
    crash(copilot, QUESTION, ticket_id=".")
    assert api.get("/v1/tickets/?id=.").status_code == 200
    assert api.post("/v1/threads//note?id=.", json={**who, "text": "Odd id."}).json()["thread_id"] == "."
    run("rerun", ".")
    run("rerun", ".", status=1)
    copilot.drain()
    assert "business days" in copilot.decisions(".")[-1].reply


def test_the_service_is_not_ready_while_writes_fail(copilot, api):
    def refuse_writes(raw, *_):
        raw.execute("PRAGMA query_only = ON")

    engine = copilot.store.engine
    assert api.get("/readyz").status_code == 200
    event.listen(engine, "checkout", refuse_writes)
    try:
        assert api.get("/readyz").status_code == 503
    finally:
        event.remove(engine, "checkout", refuse_writes)
        engine.dispose()  # later tests share this store
    assert api.get("/readyz").status_code == 200


@pytest.mark.parametrize(("good", "total", "bound"), [(0, 5, 0), (10, 10, 0.7225), (81, 100, 0.7222)])
def test_the_lower_bound_is_wilsons(good, total, bound):
    assert lower_bound(good, total) == pytest.approx(bound, abs=1e-4)
