"""The report's sample, its advice on auto-send, and its size."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from golden.backtest.page import render
from golden.backtest.report import Inputs, Judgement, Report, Row
from golden.backtest.running import draw
from golden.backtest.summary import summarise
from infra.conversations.past import PastTicket, Said

MONDAY = datetime(2026, 3, 2, tzinfo=UTC)


def resolved(agreeing, disagreeing=0, unjudged=0):
    verdicts = [True] * agreeing + [False] * disagreeing + [None] * unjudged
    texts = dict.fromkeys(("subject", "body", "reply", "team_reply"), "Some words. " * 20)
    same = {"language": "en", "category": "how_to", "result": "resolved", "outcome": "answer", **texts}
    return [
        Row(
            **same,
            **{name: [] for name in ("reasons", "pages", "team_pages")},
            id=f"BT-{n}",
            ticket_id=f"T-{n}",
            asked_at=MONDAY + timedelta(hours=6 * n),
            judgement=None if agrees is None else Judgement(agrees=agrees, by="link", why=""),
        )
        for n, agrees in enumerate(verdicts)
    ]


@pytest.mark.parametrize(
    ("counts", "level", "ready"),
    [
        ((40,), 90, True),
        ((8,), 50, False),
        ((46, 4), 90, False),
        ((190, 10), 90, True),
        ((40, 0, 60), 90, False),
    ],
)
def test_auto_send_takes_a_high_lower_bound_on_enough_judged_tickets(counts, level, ready):
    [advice] = summarise(resolved(*counts), level).auto_send
    assert advice.ready == ready, advice.why


def test_weeks_start_on_monday():
    weeks = summarise(resolved(30), 90).by_week
    assert [(week.name, week.tickets) for week in weeks] == [("2026-03-02", 28), ("2026-03-09", 2)]


def test_a_seed_draws_the_same_sample_in_any_order():
    tickets = [PastTicket(f"T-{n}", None, "", (Said("customer", "Hi", MONDAY),)) for n in range(100)]
    sample = draw(tickets, 10, seed=0)
    assert (len(sample.tickets), sample.available) == (10, 100)
    assert draw(tickets[::-1] * 2, 10, seed=0) == sample
    assert draw(tickets, 10, seed=1).tickets != sample.tickets


def test_the_page_of_thousands_of_tickets_can_be_mailed_and_opens_folded():
    rows = resolved(3000, 1000, 1000)
    about = {"model": "builtin", "policy_version": "v1", "available": 5000, "seed": 0, "made_on": MONDAY}
    found = {"warnings": [], "missing": [], "titles": {}, "summary": summarise(rows, 90), "rows": rows}

    page = render(Report(inputs=Inputs(), **about, **found), Path("out"))

    assert len(page) < 2_000_000
    assert page.count(" open>") == 5
    assert "The other 750 are in report.json" in page
