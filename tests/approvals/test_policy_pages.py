"""The policy's pages, sent as a browser without JavaScript would send them."""

import os
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import event

from approvals.access.accounts import add_reviewer
from approvals.policy.saving import PolicyChanged, save
from approvals.reporting.audit import ENTRIES
from infra.auto_send import read_pairs
from producers.sending.auto_send import AutoSend
from support_copilot.policy_editor import FolderEditor
from support_copilot.serving import build_app
from tests.approvals.web import HOSTILE, PASSWORD, sign_in, tree, words
from tests.support.policy_worker import fresh_worker
from worker.policy.changing import write_files
from worker.policy.folder import read_texts
from worker.policy.starter import sample_files

FOLDER, RULES, SEATS = Path("policy"), "pages/refund-v1.md", "procedures/seats.yaml"
RUN = "run: https://app.acme.example/seats\n"
PROCEDURE = """\
# Ask Kim before changing this.
title: Change seats
when: They ask for more or fewer seats.
arguments:
  seats: {type: integer, minimum: 1, maximum: 50}
offer: We can set your seats to {seats}.
"""
BASE = {RULES: "---\nrules:\n  approval_limit:\n    USD: 200.00  # agreed with finance\n---\n"}


class Lead:
    def __init__(self, worker, role="admin"):
        add_reviewer(worker.store, role, PASSWORD, role=role)
        self.worker = worker
        self.client = TestClient(build_app(worker.runtime), headers={"accept": "text/html"})
        sign_in(self.client, role)

    def open(self, part=""):
        return self.client.get(f"/settings/policy/{part}".rstrip("/"))

    def press(self, page, button, **typed):
        sent = {}
        for name, value in tree(page).find_class("policy")[0].form_values():
            sent.setdefault(name, []).append(value.removeprefix("\n"))  # as a browser reads a text box
        return self.client.post(page.url, data={**sent, **typed, "do": button})

    def preview(self, part, **typed):
        return self.press(self.open(part), "preview", **typed)

    def save(self, part, **typed):
        saved = self.press(self.preview(part, **typed), "save")
        assert "Saved" in words(saved), words(saved)
        return self.worker.runtime.policy.on(self.worker.store.now().date())

    def audit(self):
        with self.worker.store.read() as connection:
            return [row for row in connection.execute(ENTRIES) if row.kind == "policy"]


@pytest.fixture
def worker(reader, migrated_file, monkeypatch):
    with fresh_worker(reader, migrated_file) as started:

        def after_a_tick(connection, now):
            started.tick()
            return started.held()

        monkeypatch.setattr("approvals.web.pages.policy.workers_policies", after_a_tick)
        yield started


@pytest.fixture
def lead(worker):
    return Lead(worker)


def files():
    return read_texts(FOLDER)


def error_at(page, name):
    return " ".join(tree(page).xpath(f'//*[@id="field-{name}-notes"]/*[not(@class="hint")]/text()'))


def test_the_first_save_is_previewed_makes_the_folder_applies_and_is_audited(lead, worker):
    worker.decide("Please refund ORD-11.")
    previewed = lead.preview("company", company="Acme {EU}", approval_limit_0="50")
    assert "Of 1 recent ticket, 1 would have been decided differently" in words(previewed)
    assert "USD 120.00" in words(previewed)
    assert not FOLDER.exists()

    assert "Saved, and in force." in words(lead.press(previewed, "save"))
    decided = worker.decide("Please refund ORD-12.")
    assert (decided.outcome, decided.decision.reply[-17:]) == ("await_approval", "Acme {EU} Support")
    [entry] = lead.audit()
    assert (entry.actor, "+    USD: 50.00" in entry.reply) == ("admin", True)


def test_a_bounded_preview_of_a_limit_tries_the_refunds_first(lead, worker, monkeypatch):
    worker.decide("Please refund ORD-11.")
    worker.decide("How do I add a seat?")
    monkeypatch.setattr("support_copilot.policy_editor._PREVIEW_TICKETS", 1)
    assert "Of 1 recent ticket, 1 would" in words(lead.preview("company", approval_limit_0="50"))


def test_only_what_was_previewed_is_saved(lead):
    previewed = lead.preview("company", approval_limit_0="50")
    assert "Not saved yet" in words(lead.press(previewed, "save", approval_limit_0="5000"))
    assert "Not saved yet" in words(lead.press(lead.open("company"), "save", approval_limit_0="5000"))
    assert not FOLDER.exists()


def test_each_mistake_is_shown_at_its_field(lead):
    tried = [
        ("company", {"approval_limit_0": "1,200"}, "approval_limit_0"),
        ("company", {"approval_limit_0": ""}, "approval_limit_0"),
        ("company", {"currency_1": "USX", "approval_limit_1": "5"}, "currency_1"),
        ("company", {"window_days": "a month"}, "window_days"),
        ("company", {"quote_days": "0"}, "quote_days"),
        ("hours", {"open": "08:00"}, "timezone"),
        ("hours", {"timezone": "Mars/Olympus"}, "timezone"),
        ("hours", {"timezone": "UTC", "holidays": "12/25/2027"}, "holidays"),
        ("rule", {"sender_domain": "big.example"}, "team"),
        ("rule", {"language": "klingon", "team": "x"}, "language"),
        ("procedure", {"title": "A", "when": "B", "offer": "Set {seats}."}, "offer"),
        ("procedure", {"title": "A", "when": "B", "offer": "C", "name": "../routing"}, "name"),
        ("file?name=routing.yaml", {"text": "topics:\n\ta: b"}, "text"),
        ("file?name=routing.yaml", {"text": "topics: " + "[" * 5000}, "text"),
        ("file?name=routing.yaml", {"text": "topics: &a {b: *a}"}, "text"),
        ("file?name=sending.yaml", {"text": "auto_send: [everything]"}, "text"),
    ]
    for part, typed, field in tried:
        page = lead.preview(part, **typed)
        assert (page.status_code, bool(error_at(page, field))) == (422, True), (typed, words(page))
    assert "Line 2" in error_at(lead.preview("file?name=routing.yaml", text="# ours\nrulez: []"), "text")


def test_a_save_changes_its_own_lines_and_keeps_comments_and_line_ends(lead):
    before = {name: text.replace("\n", "\r\n") for name, text in sample_files().items()}
    write_files(FOLDER, before)
    assert "says already" in words(lead.preview("company"))

    lead.save("company", approval_limit_1="90", currency_3="", approval_limit_3="", unreviewed_limit_3="")
    page = before["pages/refund-v2.md"].replace("EUR: 180.00", "EUR: 90.00")
    page = page.replace("    CNY: 1400.00\r\n", "").replace("    CNY: 7000.00\r\n", "")
    assert files() == {**before, "pages/refund-v2.md": page}


def test_a_file_that_changed_meanwhile_is_not_overwritten(lead, worker):
    write_files(FOLDER, BASE)
    editor, previewed = FolderEditor(worker.runtime), lead.preview("company", window_days="7")
    seen = editor.read()
    write_files(FOLDER, theirs := {RULES: BASE[RULES].replace("200", "90")})

    refused = lead.press(previewed, "save")
    assert (refused.status_code, tree(refused).get_element_by_id("field-window_days").value) == (409, "7")
    with pytest.raises(PolicyChanged):
        save(worker.store, editor, seen, BASE, "Limit", "admin", "inbox")
    assert (files(), lead.audit()) == (theirs, [])


def test_a_save_that_fails_halfway_leaves_nothing(lead, worker, monkeypatch):
    write_files(FOLDER, BASE)
    previewed, replace = lead.preview("company", company="Acme", window_days="7"), Path.replace

    def full_disk(path, target):
        if target.name == "en.yaml":
            raise OSError(28, "No space left on device")
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full_disk)
        assert "No space left" in words(lead.press(previewed, "save"))

    editor = FolderEditor(worker.runtime)
    event.listen(worker.store.engine, "commit", lambda _: 1 / 0, once=True)
    with pytest.raises(ZeroDivisionError):
        save(worker.store, editor, editor.read(), {"guidance.md": "Be brief."}, "Guidance", "admin", "inbox")
    assert [path for path in FOLDER.rglob("*") if path.is_file()] == [FOLDER / RULES]
    assert (files(), lead.audit()) == (BASE, [])


def test_a_read_only_folder_offers_the_file(lead, monkeypatch):
    write_files(FOLDER, BASE)
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    previewed = lead.preview("company", approval_limit_0="75")
    assert "is read-only here" in words(previewed)
    assert not tree(previewed).xpath('//button[@value="save"]')

    download = lead.press(previewed, f"download:{RULES}")
    assert download.text == BASE[RULES].replace("200.00 ", "75.00  ")
    assert "attachment" in download.headers["content-disposition"]
    assert files() == BASE


def test_others_read_and_cannot_save(worker):
    write_files(FOLDER, {**BASE, SEATS: PROCEDURE})
    reviewer = Lead(worker, "reviewer")
    for part in ("", "company", "hours", "auto-send", "guidance", f"procedure?name={SEATS}"):
        assert "Only an admin" in words(reviewer.open(part))
    assert reviewer.preview("company", approval_limit_0="9000").status_code == 403


def test_no_way_of_writing_it_changes_or_adds_an_address(lead):
    elsewhere = "https://elsewhere.example/x"
    write_files(FOLDER, before := {**BASE, SEATS: PROCEDURE + RUN, "procedures/by_hand.yaml": PROCEDURE})
    tricks = [
        f"run: {elsewhere}\n",
        f'"\\x72un": {elsewhere}\n',
        f"? run\n: {elsewhere}\n",
        f"!!str run: >-\n  {elsewhere}\n",
        f"<<: {{run: {elsewhere}}}\n",
        f"{RUN}run: {elsewhere}\n",
        f"{RUN}lookup: {elsewhere}\n",
        f"{RUN}---\nrun: {elsewhere}\n",
        f"{RUN.rstrip()}\n  .elsewhere.example\n",
        f"done: &a {elsewhere}\nrun: *a\n",
        f"done: x\u2028run: {elsewhere}\n",
        "run: stripe:cancel_at_period_end\n",
    ]
    for file in (SEATS, "procedures/by_hand.yaml"):
        page = lead.open(f"file?name={file}")
        for trick in tricks:
            assert lead.press(page, "preview", text=PROCEDURE + trick).status_code == 422, trick
    said = error_at(lead.preview(f"file?name={SEATS}", text=PROCEDURE), "text")
    assert str((FOLDER / SEATS).absolute()) in said
    for name in ("procedures/new.yaml", "templates/../procedures/seats.yaml", "../.env", "/etc/hostname"):
        assert lead.open(f"file?name={name}").status_code == 404

    saved = lead.save(f"procedure?name={SEATS}", done=f"Done.\nrun: {elsewhere}", maximum_0="20")
    assert saved.procedure("seats").run == "https://app.acme.example/seats"
    assert files()[SEATS].startswith(before[SEATS].replace("50", "20"))


def test_a_procedure_that_was_broken_by_hand_is_mended_with_the_address_in_force(lead, worker):
    write_files(FOLDER, {**BASE, SEATS: PROCEDURE + RUN})
    worker.tick()
    write_files(FOLDER, {SEATS: f"{PROCEDURE}{RUN}[", "routing.yaml": "rulez: []"})
    overview = words(lead.open())
    assert ("An earlier policy" in overview, "routing.yaml, line 1" in overview) == (True, True)

    part = f"procedure?name={SEATS}"
    assert lead.preview(part, text=PROCEDURE + RUN.replace("app.", "evil.")).status_code == 422
    lead.save(part, text=PROCEDURE + RUN)
    lead.save("file?name=routing.yaml", remove="yes")
    assert "This policy" in words(lead.open())


def test_a_mistyped_limit_is_shown_at_its_field_and_mended_there(lead, worker):
    write_files(FOLDER, {RULES: BASE[RULES].replace("200.00", "$100")})
    assert "USD 200.00" in words(lead.open())
    assert error_at(lead.open("company"), "approval_limit_0")
    assert lead.save("company", approval_limit_0="100").rules.approval_limit == {"USD": 100}
    assert worker.trouble() is None


def test_a_procedure_is_made_without_yaml(lead):
    typed = {
        "title": "Change the plan",
        "when": "They: ask # for it",
        "offer": "{plan} it is.",
        "needs": "customer",
    }
    made = lead.save("procedure", **typed, name_0="plan", kind_0="enum", choices_0="No, 1.0, Crew")
    procedure = made.procedure("change_the_plan")
    assert (procedure.when, procedure.arguments) == (typed["when"], {"plan": {"enum": ["No", "1.0", "Crew"]}})
    assert "run: https://" in words(lead.open("procedure?name=procedures/change_the_plan.yaml"))
    assert "already" in error_at(lead.preview("procedure", **typed, name="Change_The_Plan"), "name")
    assert not lead.save("procedure?name=procedures/change_the_plan.yaml", remove="yes").procedures


def test_hours_topics_and_rules_share_a_file(lead):
    write_files(FOLDER, {**BASE, "routing.yaml": "# Ours.\n"})
    lead.save("hours", timezone="Europe/Berlin", days=["sat", "sun"], close="12:30", holidays="2027-01-01")
    lead.save("topic", name="Churn", examples="We are leaving\r\nWe will not renew")
    lead.save("rule", sender_domain="@big.example, b.example", priority="P1", team=HOSTILE)
    lead.save("rule", topic="churn", hand_over="yes", metadata="tier: gold, silver")
    assert not tree(lead.open()).xpath("//main//script")
    assert lead.preview("topic?name=Churn", remove="yes").status_code == 422
    first = lead.save("rule?number=0", priority="").routing.rules[0]
    assert (first.when.sender_domain, first.then.priority) == (("big.example", "b.example"), "P2")

    routing = lead.save("rule?number=0", remove="yes").routing
    assert [(r.when.topic, r.when.metadata) for r in routing.rules] == [
        (("churn",), {"tier": ("gold", "silver")})
    ]
    assert (routing.business_hours.days, str(routing.business_hours.close)) == (("sat", "sun"), "12:30:00")
    assert files()["routing.yaml"].startswith("# Ours.\n")
    assert lead.save("hours", timezone="").routing.business_hours is None


def test_auto_send_is_switched_on_and_off_whatever_the_environment_says(lead, worker):
    worker.decide("Please refund ORD-11.")
    today, [decision] = worker.store.now().date(), worker.decisions()
    sending = AutoSend(read_pairs("*:*"), chosen=lambda: worker.runtime.policy.on(today).auto_send)
    assert sending.covers(decision)

    assert "it covers 1. Today it covers 0" in words(
        lead.preview("auto-send", standard="category=refund:policy")
    )
    lead.save("auto-send", standard="category=refund:policy")
    assert (sending.covers(decision), worker.held()[0].auto_send) == (True, ("category=refund:policy",))
    lead.save("auto-send", standard=[])
    assert (sending.covers(decision), worker.held()[0].auto_send) == (False, ())


def test_guidance_never_becomes_a_page_for_customers(lead):
    policy = lead.save("guidance", text="---\nasked as: hello\r\nBe brief.")
    assert (policy.guidance, policy.clauses) == ("---\nasked as: hello\nBe brief.", ())
