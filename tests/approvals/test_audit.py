import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import delete, select, text
from sqlalchemy.exc import IntegrityError

from approvals.commands import Approve, MarkPaid, Reject, verdicts
from approvals.reporting import audit
from approvals.review.conflicts import AlreadyDecided
from infra.store.review_tables import audit_details, audit_log


def exported(copilot):
    return list(csv.DictReader(io.StringIO(b"".join(audit.export_csv(copilot.store)).decode("utf-8-sig"))))


def test_racing_verdicts_and_payments_leave_one_entry_each_that_nothing_can_change(hold, database_url):
    copilot = hold(database_url=database_url)
    token = copilot.current_facts("APR-1").token
    wake, copilot.store.wake = copilot.store.wake, lambda queue: None

    def give_verdict(name):
        try:
            copilot.run(Approve("APR-1"), name)
        except AlreadyDecided as refusal:
            return refusal.record.reviewer
        return name

    with ThreadPoolExecutor(4) as pool:
        [winner] = set(pool.map(give_verdict, ["ann", "bo", "cy", "di"]))
        copilot.store.wake = wake
        copilot.drain()
        copilot.send("Yes, go ahead.", thread="T-1")
        reports = pool.map(lambda _: copilot.run(MarkPaid("RF-1"), "billing", "api"), range(4))
        assert sorted(repeat for _, repeat in reports) == [False, True, True, True]
    assert len(copilot.events("refund.paid")) == 1

    verdict, payment = exported(copilot)
    assert (verdict["actor"], verdict["action"], verdict["amount"]) == (winner, "approved", "400.00")
    assert (verdict["at"], verdict["facts_token"]) == (copilot.now.isoformat(), token)
    assert verdict["reply"] == copilot.decisions("T-1")[1].reply
    assert json.loads(verdict["facts"])["order"]["total"] == "400.00"
    assert (payment["action"], payment["subject"]) == ("paid", "RF-1")

    overwrite = (
        "REPLACE INTO audit_log SELECT * FROM audit_log" if "sqlite" in database_url else "TRUNCATE audit_log"
    )
    for change in (
        "UPDATE audit_log SET actor = 'x'",
        "DELETE FROM audit_log",
        "UPDATE audit_details SET note = 'x'",
        overwrite,
    ):
        with pytest.raises(IntegrityError, match="append-only"), copilot.store.write() as connection:
            connection.execute(text(change))

    with copilot.store.write() as connection:
        connection.execute(delete(audit_details).where(audit_details.c.thread_id == "T-1"))
    erased = exported(copilot)
    assert [entry["actor"] for entry in erased] == [winner, "billing"]
    assert not any(trace in str(erased) for trace in ("acme", "ORD-88", "T-1"))


def test_a_verdict_that_fails_to_commit_leaves_no_entry(copilot, monkeypatch):
    monkeypatch.setattr(verdicts.outbox, "add", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        copilot.settle("APR-1")
    with copilot.store.read() as connection:
        assert connection.execute(select(audit_log)).all() == []
    assert copilot.records("pending")


def test_the_export_holds_no_formula(copilot, inbox):
    copilot.run(Reject("APR-1", " =HYPERLINK(A1)", reply='+1 "for" you,\n=2 退款'), "@sam")
    entry = exported(copilot)[-1]
    assert (entry["actor"], entry["note"]) == ("'@sam", "'=HYPERLINK(A1)")
    assert entry["reply"] == '\'+1 "for" you,\n=2 退款'
    assert inbox.get("/audit.csv").content == b"".join(audit.export_csv(copilot.store))
