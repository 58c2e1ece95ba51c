from datetime import timedelta
from pathlib import Path

from approvals.reporting.parked import count_parked
from infra.privacy.retention import care_chores
from producers.intake.accepting import park
from tests.approvals.web import words
from tests.support.copilot import NOW
from tests.support.stores import command, url_of


def test_a_dismissal_is_audited_and_can_be_undone_for_thirty_days(copilot, inbox):
    def press(button):
        return inbox.post(f"/parked/1/{button}", data={"csrf_token": inbox.csrf})

    def waiting():
        with copilot.store.read() as connection:
            return count_parked(connection)

    def after(days):
        copilot.now += timedelta(days=days)
        next(chore for chore in care_chores(copilot.store, None) if "dismissed" in chore.name).run()
        return command("parked", "--download", 1, database_url=url_of(copilot), status=int(days < 29)).stdout

    with copilot.store.write() as connection:
        park(connection, "queue", '{"subject": "No body"}', "body: required", NOW)
    assert "No body" not in words(press("dismiss"))
    assert (waiting(), press("retry").status_code) == (0, 409)
    assert "No body" in words(inbox.get("/parked?dismissed=true"))
    assert "No body" in words(press("restore"))
    assert waiting() == 1
    press("dismiss")
    press("dismiss")
    log = words(inbox.get("/audit"))
    assert (log.count("Dismissed Parked input 1"), log.count("Restored Parked input 1")) == (2, 1)
    assert "No body" in after(29)
    assert "No body" not in after(2)


def test_a_files_bad_rows_show_their_senders_and_are_parked_once(copilot, inbox):
    rows = "id,email,body,date\n1,bo@birch.example,Help,someday\n2,cy@cedar.example,Ask x@y.example,never\n"
    for name in ("tickets.csv", "copy.csv"):
        Path(name).write_text(rows)
        command("submit", name, database_url=url_of(copilot), status=2)
    shown = words(inbox.get("/parked"))
    assert (shown.count("bo@birch.example"), shown.count("cy@cedar.example")) == (1, 1)
