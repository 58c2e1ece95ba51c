import csv
import json
from pathlib import Path

import pytest

from infra.conversations import past
from infra.privacy.erasure import erase_customer
from infra.privacy.retention import Retention
from infra.tabular import pieces
from infra.tabular.rows import BadRow
from producers.history.rows import read_past_rows
from tests.support.stores import columns_with, command, everything, url_of


def row(number, **fields):
    return {
        "ticket_id": f"H-{number}",
        "created_at": "2025-03-04T10:00:00Z",
        "customer_email": f"c{number}@birch.example",
        "subject": "Kiosk",
        "body": f'Is there a "kiosk" mode?\nWe have {number} doors.',
        "reply": "Not yet, José.",
        **fields,
    }


def written(rows, name="past.jsonl"):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        if name.endswith(".csv"):
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        else:
            file.writelines(json.dumps(each) + "\n" for each in rows)
    return Path(name)


def imported(copilot, rows, **options):
    return command("history", "import", written(rows), database_url=url_of(copilot), **options)


def test_importing_again_does_not_bring_back_an_erased_customer(copilot):
    rows = [row(1), row(2), row(3, customer_email="C1@Birch.example")]
    imported(copilot, rows)
    erase_customer(copilot.store, "c1@birch.example")
    said = imported(copilot, rows).stdout
    assert "0 new, 0 updated, 1 already there" in said
    assert "their customer was erased: 2" in said
    assert columns_with(copilot.store, "c1@") == set()


def test_an_import_starts_nothing_and_a_second_doubles_nothing(copilot):
    assert "2 new" in imported(copilot, [row(1), row(2)]).stdout
    again = imported(copilot, [row(1), row(2, reply="Yes, since May."), row(3)])
    assert "1 new, 1 updated, 1 already there" in again.stdout
    tables = everything(copilot.store)
    assert len(tables["messages"]) == 6
    assert not any(tables[name] for name in ("jobs", "tickets", "decisions", "deliveries", "events"))
    with copilot.store.read() as connection:
        [theirs] = past.of_customer(connection, "c2@birch.example", 5)
    assert [each.text for each in theirs.replies] == ["Yes, since May."]


def test_each_bad_row_is_named_and_the_rest_go_in(copilot):
    no_reply = {name: value for name, value in row(4).items() if name != "reply"}
    rows = [row(1), row(2, created_at="soon"), row(3, reply=["a"]), no_reply, row(1, body="Other"), row(6)]
    result = imported(copilot, rows, status=2)
    assert [line.split(":")[1] for line in result.stderr.splitlines()] == ["2", "3", "4", "5"]
    assert "2 new" in result.stdout


def test_private_notes_are_not_stored(copilot):
    rows = [row(1, reply="A nuisance.", public=False), row(2, internal_note="A nuisance.")]
    assert "no public reply to learn from: 1" in imported(copilot, rows).stdout
    assert not columns_with(copilot.store, "nuisance")


def test_a_trial_uses_the_imported_orders_unless_it_is_given_others(cli):
    order = {
        "email": "ana@acme.example",
        "status": "paid",
        "currency": "USD",
        "total": 9,
        "date": "2026-07-01",
    }
    cli("orders", "import", written([{"id": "ORD-5", **order}], "mine.jsonl"))
    others = written([{"id": "ORD-6", **order}], "others.jsonl")
    ticket = {
        "customer_email": "ana@acme.example",
        "body": "Please refund ORD-5.",
        "received_at": "2026-07-02",
    }
    assert "order:ORD-5" in cli("triage", written([ticket]))
    assert "order:ORD-5" not in cli("triage", written([ticket]), "--orders", others)


@pytest.mark.parametrize("name", ["past.csv", "past.jsonl"])
def test_a_large_file_reads_as_a_small_one_does(name, monkeypatch):
    path = written([row(n, **({"created_at": "soon"} if n == 30 else {})) for n in range(40)], name)
    whole = list(read_past_rows(path))
    monkeypatch.setattr(pieces, "PIECE", 400)
    assert list(read_past_rows(path)) == whole
    assert [isinstance(each, BadRow) for each in whole] == [n == 30 for n in range(40)]


def test_erasure_and_retention_reach_them(copilot):
    imported(copilot, [row(1, body="Do you ship to Narnia?"), row(2)])
    erase_customer(copilot.store, "c1@birch.example")
    assert not columns_with(copilot.store, "narnia")
    assert columns_with(copilot.store, "kiosk")
    Retention(copilot.store, 30).run()
    assert not columns_with(copilot.store, "kiosk")
    assert "retention period: 1" in imported(copilot, [row(2)], retention_days=30).stdout
