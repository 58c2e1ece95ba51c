import io
import os
import re
import shutil
import time
import zipfile
from contextlib import ExitStack
from copy import copy
from datetime import timedelta
from ipaddress import ip_address
from pathlib import Path
from threading import Event

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select, update

from approvals.access.accounts import add_reviewer
from approvals.setup import runs, steps
from approvals.setup.lines import WAYS
from infra import public_hosts
from infra.privacy.erasure import erase_customer
from infra.privacy.retention import care_chores
from infra.settings import Settings
from infra.setup import Result
from infra.store import articles
from infra.store.tables import parked
from infra.store.upkeep_tables import setup_runs
from producers.mail.settings import MailSettings
from producers.stripe.hook import StripeHookSettings
from producers.zendesk.settings import ZendeskSettings
from support_copilot.runtime import Runtime
from support_copilot.serving import build_app
from tests.approvals.web import PASSWORD, TOKEN, field, sign_in, words
from tests.support.fake_llm import KEY, FakeLlm, Reply, well_behaved
from tests.support.help_centre import ARTICLES, served_site

PAGES = steps.PAGES
ORDERS = (
    "order_id,customer_email,status,currency,total,placed_at\nINV-7,ana@acme.example,paid,USD,48,2025-03-20\n"
)
PAST = "ticket_id,created_at,customer_email,body,reply\nH-1,2025-03-03,bo@birch.example,Slack?,Sure.\n"
SLACK, ROUNDING = ARTICLES["slack.md"], ARTICLES["rounding.md"]


class Lead:
    """An admin's browser, on a service that was started in an empty folder."""

    def __init__(self, stack):
        self.runtime = stack.enter_context(Runtime(Settings.load(api_token=TOKEN)))
        self.store, self.app = self.runtime.store, build_app(self.runtime)
        self.site = self.app.state.site
        stack.callback(self.site.setup_runs.close)

    def enter(self, name):
        self.client = TestClient(self.app, headers={"accept": "text/html"})
        self.first_page = sign_in(self.client, name).headers["location"]
        self.csrf = field(self.client.get("/articles/imported"), "csrf_token")
        return self

    def post(self, path, files=None, status=200, **typed):
        chosen = [("files", each) for each in (files or {}).items()] or None
        page = self.client.post(f"{PAGES}/{path}", data={"csrf_token": self.csrf, **typed}, files=chosen)
        assert page.status_code == status, page.text
        return page

    def do(self, path, files=None, **typed):
        """Returns the words of the page once the work has ended, or asks."""
        return words(self.wait(self.post(path, files, **typed).url))

    def wait(self, url):
        deadline = time.monotonic() + 120
        while 'http-equiv="refresh"' in (page := self.client.get(url)).text:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return page

    def states(self):
        return {step.name: step.state for step in steps.read_steps(self.store, self.site.setup)}

    def pages(self):
        with self.store.read() as connection:
            return sorted(each.page for each in articles.listed(connection))


@pytest.fixture
def restart(reader, migrated_file):
    Path(".support-copilot").mkdir()
    shutil.copy(migrated_file, ".support-copilot")
    with ExitStack() as stack:
        yield lambda: Lead(stack)


@pytest.fixture
def lead(restart):
    service = restart()
    add_reviewer(service.store, "sam", PASSWORD, role="admin")
    yield service.enter("sam")
    assert not list(Path(".support-copilot/uploads").glob("*"))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_each_step_follows_the_real_state_and_sign_in_follows_the_steps(lead, restart, cli):
    assert lead.first_page == "/settings"
    assert "1 of 7 done" in words(lead.client.get("/settings"))

    assert "1 article: 1 new" in lead.do("start/articles", {"slack.md": SLACK})
    assert "Imported 1 order." in lead.do("start/orders", {"orders.csv": ORDERS})
    assert "Stored 1 ticket" in lead.do("start/tickets", {"today.csv": "body\nHello\n"})
    assert "No ticket has come" in words(lead.post("channel/check", status=422, way="gateway"))
    assert "1 past ticket: 1 new" in lead.do("start/history", {"past.csv": PAST})
    assert "of 1 (" in lead.do("start/backtest")
    assert [name for name, state in lead.states().items() if state != "done"] == [
        "policy",
        "channel",
        "people",
    ]

    lead.client.post("/v1/tickets", json={"body": "Hi"}, headers={"authorization": f"Bearer {TOKEN}"})
    add_reviewer(lead.store, "kim", PASSWORD, role="reviewer")
    assert restart().enter("kim").first_page == "/"
    cli("init", "--company", "Acme")
    assert restart().enter("sam").first_page == "/"

    lead.post("articles/remove", source="Uploaded files")
    assert restart().enter("sam").first_page == "/settings"
    assert f"orders.csv, {len(ORDERS)} bytes" in lead.client.get("/audit.csv").text


def test_work_in_the_inbox_comes_before_setting_up(lead, copilot):
    assert steps.comes_first(lead.store, lead.site.setup)
    assert not steps.comes_first(copilot.store, lead.site.setup)


def test_single_files_add_up_and_a_folder_or_its_zip_replaces_itself(lead):
    lead.do("start/articles", {"slack.md": SLACK})
    assert "0 removed" in lead.do("start/articles", {"rounding.md": ROUNDING})
    page = lead.do("start/articles", {"help/a/days.md": ARTICLES["holidays.md"], "help/guide.pdf": "%PDF"})
    assert "skipped guide.pdf: save it as" in page
    assert lead.pages() == ["a/days", "rounding", "slack"]

    clutter = {"__MACOSX/help/._back.md": "x", ".DS_Store": "x"}
    archive = zipped({"help\\back.md": ARTICLES["refunds.md"], **clutter})
    assert "1 removed" in lead.do("start/articles", {"Archive.ZIP": archive}, base_url="help.acme.example")
    assert lead.pages() == ["back", "rounding", "slack"]
    assert "https://help.acme.example/back" in lead.client.get("/articles/imported").text


def test_an_upload_neither_reads_nor_writes_the_servers_files(lead, tmp_path):
    secret = tmp_path / "secret.md"
    secret.write_text("hunter2: [the database's password, and see slack.md")
    page = f'{SLACK}\n\n--8<-- "{secret}"\n\n{{% include "{"../" * 7}secret.md" %}}\n'
    link = zipfile.ZipInfo("linked.md")
    link.external_attr = 0o120777 << 16
    lead.do("start/articles", {"a.zip": zipped({"slack.md": page, link: str(secret)})})
    with lead.store.read() as connection:
        assert "slack" in lead.pages()
        assert "hunter2" not in str(list(articles.load(connection, lead.pages())))

    settings = f'{{"navigation": {{"$ref": "{secret}"}}}}'
    assert "outside the site" in lead.do("start/articles", {"docs.json": settings, "slack.md": SLACK})
    # The file names the page, so reading it would make the page count as linked.
    mkdocs = {"m/mkdocs.yml": f"nav: [{secret}]", "m/docs/slack.md": SLACK}
    assert "nor linked from it" in lead.do("start/articles", mkdocs)
    assert "must be an http" in lead.do("start/articles", address=f"file://{tmp_path}")
    assert "cannot be the name" in lead.do("start/articles", {"a.zip": zipped({"../" * 8 + "out.md": SLACK})})
    assert "cannot be the name" in words(lead.post("start/orders", {"../out.csv": ORDERS}, status=422))
    assert not list(tmp_path.rglob("out.*"))


def test_an_address_must_be_public(lead, monkeypatch):
    with served_site() as site:
        by_name = f"localhost:{site.server_port}"
        site.pages = {
            "/sitemap.xml": f"http://{by_name}/slack",
            "/slack": f"<h1>Slack</h1><p>{SLACK[17:]}</p>",
        }
        for address in (site.url, f"http://{by_name}", f"{site.url}/hc"):
            assert "private address" in lead.do("start/articles", address=address)
        assert not site.hosts

        monkeypatch.setattr(public_hosts, "is_public", lambda address: address.is_loopback)
        assert "1 article: 1 new" in lead.do("start/articles", address=f"http://{by_name}")
        assert site.hosts == {by_name}


def test_what_counts_as_public():
    inside = (
        "10.1.2.3 100.64.0.1 169.254.1.1 0.0.0.0 224.0.0.1 ::1 fd00::1 fec0::1 ::ffff:10.1.2.3 ::10.1.2.3"
    )
    inside += " 64:ff9b::10.1.2.3 2002:a01:203::"
    outside = ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"]
    assert [
        each for each in [*inside.split(), *outside] if public_hosts.is_public(ip_address(each))
    ] == outside


def test_bad_uploads_name_their_cause(lead, monkeypatch):
    monkeypatch.setattr("approvals.setup.uploads._MOST_UNPACKED", 1000)
    for archive, cause in (
        (b"not a zip", "is not a zip"),
        (zipped({"a.md": SLACK})[:-30], "is not a zip"),
        (zipped({}), "holds no file"),
        (zipped({"a.md": "0" * 1001}), "holds over"),
        (zipped({"a.md": SLACK}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({"a.png": "x"}), "holds no article"),
    ):
        assert cause in lead.do("start/articles", {"a.zip": archive})
    assert "did not work sam" in (page := lead.do("start/orders", {"o.csv": "a,b\n1,2\n"}))
    assert " o.csv: no header row" in page
    assert "Choose one file" in words(lead.post("start/orders", status=422))
    assert "or one zip" in words(lead.post("start/articles", {"a.zip": b"", "b.md": SLACK}, status=422))

    unclear = "body,date\nHello,01/02/2026\n"
    assert "choose the order of dates" in lead.do("start/tickets", {"t.csv": unclear})
    assert "Stored 1 ticket" in lead.do("start/tickets", {"t.csv": unclear}, dates="day")
    with lead.store.read() as connection:
        assert connection.scalars(select(parked.c.source)).all() == ["t.csv:2"]


def test_only_an_admin_uploads_and_within_the_limit(lead, monkeypatch):
    large = {"slack.md": SLACK, "picture.png": b"0" * 1_100_000}
    assert "1 new" in lead.do("start/articles", large)
    lead.post("start/articles", large, status=403, csrf_token="another")
    lead.post("articles/remove", large, status=413, source="any")
    monkeypatch.setattr("approvals.web.uploading.MOST_BYTES", 2**20)
    monkeypatch.setattr("approvals.web.uploading._FORM_BYTES", 0)
    assert "at most 1 MB" in words(lead.post("start/orders", large, status=413))

    add_reviewer(lead.store, "kim", PASSWORD, role="reviewer")
    lead.enter("kim")
    for path in ("start/orders", "model/check", "articles/remove", "backtest/answer"):
        lead.post(path, {"orders.csv": ORDERS}, status=403, source="any", run="any", do="stop")
    assert lead.client.get(f"{PAGES}/model").status_code == 403
    lead.client.cookies.clear()
    lead.post("start/orders", large, status=401)
    assert lead.client.get(f"{PAGES}/backtest/report").url.path == "/sign-in"


def save_model(llm, **changes):
    Path(".env").write_text(
        "".join(f"{name}={value}\n" for name, value in (llm.environment() | changes).items())
    )


def test_a_check_tries_the_saved_lines_and_the_page_says_what_is_running(lead, restart, monkeypatch):
    assert "Nothing for OpenAI is set" in words(lead.post("model/check", status=422, way="openai"))
    answers = [Reply(status=401), Reply([("answer", {"ready": True})])]
    with FakeLlm(lambda request: answers.pop(0)) as llm:
        save_model(llm, SUPPORT_COPILOT_MODEL_API_KEY="a-wrong-key")
        assert "The check failed" in (failed := lead.do("model/check"))
        assert lead.states()["model"] == "problem"

        save_model(llm)
        assert lead.states()["model"] == restart().states()["model"] == "unchecked"
        passed = lead.do("model/check")
    assert "take effect after a restart" in passed
    assert "It needs a restart" in passed
    assert "a-wrong-key" not in failed
    assert KEY not in passed
    assert (lead.states()["model"], restart().states()["model"]) == ("restart", "done")

    Path(".env").write_text(f"SUPPORT_COPILOT_MODEL={KEY}")
    assert "Correct this before a restart" in (page := words(lead.client.get("/settings")))
    assert KEY not in page
    assert lead.states()["billing"] == "to_do"

    save_model(llm)
    monkeypatch.setenv("SUPPORT_COPILOT_MODEL", "builtin")
    assert "wins over the file" in words(restart().enter("sam").client.get(f"{PAGES}/model"))
    Path(".env").write_text("SUPPORT_COPILOT_MODEL=builtin", "utf-16")
    assert "cannot be read" in words(lead.client.get("/settings"))


def test_the_lines_shown_are_valid_settings_with_no_secret_to_leave_in(lead):
    for part, ways in WAYS.items():
        for name, way in ways.items():
            filled, secrets = re.subn(r"(?m)=('')?$", "=rk_filled_in", way.text("2026-01-01"))
            assert secrets == len(re.findall("(KEY|TOKEN|SECRET|PASSWORD|CLIENT_ID)=", filled))
            Path(".env").write_text(filled)
            for kind in (Settings, MailSettings, ZendeskSettings, StripeHookSettings):
                kind.load()
            known = {*Settings.model_fields, *MailSettings.model_fields, *ZendeskSettings.model_fields}
            assert {line.partition("=")[0].lower() for line in way.lines} <= known | {"stripe_webhook_secret"}
            assert (lead.site.setup.settings(part).saved or "").startswith(way.service)
            assert way.text("").split("\n")[0] in lead.client.get(f"{PAGES}/{part}?way={name}").text


def test_no_token_is_spent_before_the_cost_is_accepted(lead):
    with FakeLlm(well_behaved) as llm:
        save_model(llm)
        for choice, ending in (("stop", "Stopped sam"), ("go on", "The backtest is finished")):
            asking = lead.wait(lead.post("start/backtest", {"past.csv": PAST}).url)
            assert "1 ticket with compatible:fake will take about" in words(asking)
            lead.post("backtest/answer", run="an-earlier-run", do="go on")
            assert "still going" in words(lead.post("start/backtest", status=422))
            assert llm.requests == []
            assert ending in lead.do("backtest/answer", run=field(asking, "run"), do=choice)
    assert "compatible:fake" in lead.client.get(f"{PAGES}/backtest/report").text


def test_erasure_and_age_remove_the_report_and_the_notes(lead):
    def grow_old():
        later = lead.store.now() + timedelta(days=31)
        aged = copy(lead.store)
        aged.now = lambda: later
        next(chore for chore in care_chores(aged, None) if "set-up" in chore.name).run()

    for remove in (lambda: erase_customer(lead.store, "bo@birch.example"), grow_old):
        assert "Bo Birch" in lead.do(
            "start/backtest", {"past.csv": f"{PAST}H-2,Bo Birch,b@b.example,Hi,Ho\n"}
        )
        assert "Sure." in lead.client.get(f"{PAGES}/backtest/report").text
        remove()
        assert lead.client.get(f"{PAGES}/backtest/report").status_code == 404
        assert "Bo Birch" not in (page := words(lead.client.get(f"{PAGES}/backtest")))
        assert "The last report is gone" in page


def test_a_backtest_in_hand_keeps_nothing_after_an_erasure(lead):
    erased = Event()
    lead.site.setup_runs.start(
        "backtest", "sam", lambda _: erased.wait(60) and Result([], report="Bo's words")
    )
    erase_customer(lead.store, "bo@birch.example")
    erased.set()
    lead.site.setup_runs.close()
    assert "erased meanwhile" in words(lead.client.get(f"{PAGES}/backtest"))
    assert lead.client.get(f"{PAGES}/backtest/report").status_code == 404


def test_an_interrupted_run_says_so_and_its_upload_goes(lead, restart, monkeypatch):
    def endless(watcher):
        with watcher.progress("Reading", 9) as advance:
            while True:
                advance()
                time.sleep(0.01)

    lead.site.setup_runs.start("orders", "sam", endless)
    assert lead.states()["billing"] == "working"
    lead.site.setup_runs.close()
    assert "Interrupted" in words(lead.client.get(f"{PAGES}/billing"))

    # As a killed process leaves them.
    with lead.store.write() as connection:
        last_heard = lead.store.now() - 2 * runs.SILENCE
        connection.execute(update(setup_runs).values(state="running", token="run-dead", seen_at=last_heard))
    (left := Path(".support-copilot/uploads/run-dead")).mkdir()
    os.utime(left, (0, 0))
    again = restart().enter("sam")
    assert not left.exists()
    assert "Interrupted" in words(again.client.get(f"{PAGES}/billing"))
    assert "Imported 1 order" in again.do("start/orders", {"orders.csv": ORDERS})
