from datetime import date, timedelta

import pytest
from lxml import html
from sqlalchemy import update

from approvals.reporting.summary import current_summary
from approvals.web.plots import Plot, Series
from approvals.wording import REASON_WORDS
from infra.reasons import REASONS
from infra.store.deliveries import set_reply_state
from infra.store.tables import decisions
from tests.approvals.web import signed_in, tree, visitor
from tests.support.copilot import NOW, order
from tests.support.replies import act
from tests.support.stores import BY_MAIL, QUESTION, TAKEOVER, plan_replies
from tests.worker.test_subscription_refunds import invoice


def page(client, query=""):
    response = client.get(f"/dashboard{query}")
    assert response.status_code == 200
    return html.fromstring(response.text)


def by_day(tree, title, day):
    return tree.xpath("//section[div/h2=$title]//tr[th=$day]/td/text()", title=title, day=day)


def test_the_workload_is_that_of_the_period(make_copilot, database_url):
    # A server far from UTC must not move a ticket to another day.
    url = database_url + ("?options=-c%20timezone%3DPacific/Auckland" if "postgres" in database_url else "")
    copilot = make_copilot(*(order(f"ORD-{n}", "450.00") for n in (1, 2)), database_url=url)
    copilot.now = NOW.replace(hour=23, minute=59) - timedelta(days=7)
    copilot.send(QUESTION)
    copilot.now = NOW
    for body in ("Please refund ORD-1.", "Please refund ORD-2.", TAKEOVER):
        copilot.send(body)
    for record, minutes, reply in (
        ("APR-1", 10, None),
        ("APR-2", 30, "In my words."),
        ("APR-3", 180, "Locked."),
    ):
        copilot.now = NOW + timedelta(minutes=minutes)
        copilot.settle(record, reply=reply)
    for _ in range(5):
        copilot.send(QUESTION, arrival=BY_MAIL)
    plan_replies(copilot)
    for number, action in enumerate(("send", "send", "discard", "mark-sent"), 1):
        act(copilot.store, f"RPL-{number}", action, "sam")
        if action == "send":
            with copilot.store.write() as connection:
                set_reply_state(connection, number, "sent", copilot.now)
    client = signed_in(copilot)

    week, month = page(client, "/workload?days=7"), page(client, "/workload")

    [link] = week.xpath("//a[.='Shipping']/@href")
    assert client.get(link).text.count("data-row") == 5
    assert by_day(week, "Drafts sent unedited", "Wed 8 Jul") == ["60%"]
    assert by_day(month, "Volume", "Wed 1 Jul") == ["0", "1", "0", "0"]
    assert by_day(week, "Volume", "Wed 8 Jul") == ["2", "5", "1", "0"]
    assert by_day(week, "Approval wait", "Wed 8 Jul") == ["30 min", "3 h"]
    assert by_day(week, "Approval wait", "Tue 7 Jul") == ["–", "–"]
    assert len(week.xpath("//svg[@role='img'][@aria-label]")) == 4
    assert week.xpath("//*[@style] | //style | //script[not(@src)]") == []


def test_an_empty_store_says_what_will_come(make_copilot, monkeypatch):
    copilot = make_copilot()
    assert visitor(copilot).get("/dashboard", follow_redirects=False).status_code == 303
    client = signed_in(copilot)
    assert "No conversation needed a reply" in page(client).text_content()
    assert client.get("/dashboard?days=9999").status_code == 422

    copilot.send(QUESTION)
    monkeypatch.setenv("SUPPORT_COPILOT_RETENTION_DAYS", "45")
    assert page(client, "/workload").text_content().count("Nothing to plot yet") == 2
    assert "kept for 45 days" in page(client, "?days=90").text_content()


def test_holding_texts_say_nothing_about_auto_send_and_a_hold_is_named_by_its_cause(make_copilot):
    copilot = make_copilot(invoice())
    copilot.send("Please refund INV-7.")
    held = copilot.send("Yes", thread="T-1")
    copilot.send(TAKEOVER, arrival=BY_MAIL)
    plan_replies(copilot)
    act(copilot.store, "RPL-1", "mark-sent", "sam")

    summary = current_summary(copilot.store, 7)
    assert held.reasons == ["refund_requested", "subscription_change"]
    assert summary.not_resolved == {"subscription_change": 1, "account_security": 1}
    assert summary.auto_send == []


def test_the_median_tickets_calls_and_tokens_are_shown(make_copilot):
    copilot = make_copilot()
    copilot.send(QUESTION)
    client = signed_in(copilot)
    assert "The LLM" not in page(client, "/workload").text_content()
    with copilot.store.write() as connection:
        used = {"model": "an-llm", "model_calls": 3, "input_tokens": 4200, "output_tokens": 180}
        connection.execute(update(decisions).values(used))
    assert "3 calls, 4,200 tokens in and 180 out" in page(client, "/workload").text_content()


def test_every_reason_has_its_words():
    assert set(REASONS) - set(REASON_WORDS) == set()


@pytest.mark.parametrize("highest", [0, 1, 3, 199, 200, 201, 1_234_567])
def test_bars_stay_inside_a_plot_and_fill_a_good_part_of_it(highest):
    days = [date(2026, 7, day) for day in range(1, 8)]
    series = [Series("", "", [0] * 6 + [part], "") for part in (highest // 2, highest - highest // 2)]
    plot = Plot("", "", "", days, series, str, stacked=True)

    top = min((y for _, _, y, _, _ in plot.bars()), default=0)
    assert -1e-9 <= top < 50
    assert 2 <= len(plot.grid()) <= 5


def test_reports_is_one_section_with_a_tab_for_each_page(inbox):
    for path in ("/dashboard", "/dashboard/workload", "/dashboard/conversations", "/reports", "/audit"):
        page = tree(inbox.get(path))
        [tab] = page.xpath("//nav[@aria-label='Reports']/a[@aria-current]/@href")
        assert path.startswith(tab.partition("?")[0])
        assert page.xpath("normalize-space(//nav[@aria-label='Main']/a[@aria-current])") == "Reports"
