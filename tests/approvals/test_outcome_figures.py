import csv
import io
import json
import random
import re
from collections import Counter
from datetime import timedelta

import pytest
from sqlalchemy import delete, insert, update

from approvals.reporting.features import wanted_features
from approvals.reporting.summary import current_summary
from approvals.reporting.watching import watch
from approvals.review import article_use
from approvals.settings import ReviewSettings
from approvals.tasks import ApprovalsDeps, register
from infra.observability.metrics import metrics_router
from infra.store.deliveries import set_reply_state
from infra.store.delivery_tables import deliveries
from infra.store.outcome_tables import outcomes
from producers.channels import ChannelFailure, FateUnknown
from tests.approvals.post_room import PostRoom
from tests.approvals.receiver import SECRET
from tests.approvals.test_outcomes import NO_LUCK, REFUND, asking, link_in, report
from tests.approvals.web import signed_in, tree, visitor
from tests.support.copilot import NOW, order
from tests.support.help_centre import help_centre_of, with_articles
from tests.support.replies import act
from tests.support.stores import QUESTION, TAKEOVER, command, everything, url_of

FORMULA = '=HYPERLINK("http://x.example")'


@pytest.fixture
def copilot(make_copilot):
    return asking(make_copilot(order()))


def count_from_the_log(store, now):
    """By the texts that were sent, and with none of the product's counting."""
    rows, counts = everything(store), Counter()
    for thread in rows["threads"]:
        messages, ratings, reports, sendings = (
            [row for row in rows[table] if row.thread_id == thread.id]
            for table in ("messages", "ratings", "reports", "deliveries")
        )
        opening, *later = [each.text for each in messages if each.author == "customer"]
        ours = next(each for each in messages if each.author == "copilot")
        clicks = [each.helped for each in ratings]
        came_back = NO_LUCK in later or False in clicks
        stands = opening == QUESTION and all(each.state == "sent" for each in sendings)
        stands &= not (came_back or reports or any(each.author == "staff" for each in messages))
        agreed = "Thanks!" in later or True in clicks
        counts.update(conversations=1, reopened=came_back, reported=bool(reports))
        counts.update(rated_yes=True in clicks, rated_no=False in clicks, confirmed=stands and agreed)
        counts.update(assumed=stands and not agreed and (now - ours.delivered_at).days >= 3)
    return {name: int(number) for name, number in counts.items()}


def test_every_figure_agrees_with_the_log_and_opens_its_conversations(copilot, api):
    room, client = PostRoom(copilot), signed_in(copilot)

    def by_mail(failure):
        room.receive(QUESTION)
        room.failure = failure
        room.send_draft()

    def rate(helped):
        link = link_in(copilot.send(QUESTION).reply)
        visitor(copilot).post(link, data={"helped": helped, "comment": FORMULA})

    stories = [
        *(lambda body=body: copilot.send(body) for body in (QUESTION, QUESTION, REFUND, TAKEOVER)),
        *(lambda t=t: copilot.send(t, thread=copilot.send(QUESTION).thread_id) for t in ("Thanks!", NO_LUCK)),
        *(lambda helped=helped: rate(helped) for helped in ("yes", "no")),
        lambda: report(copilot, copilot.send(QUESTION).thread_id),
        lambda: by_mail(None),
        lambda: by_mail(ChannelFailure("550 no such user", transient=False)),
    ]
    for ago in (5, 0):
        copilot.now = NOW - timedelta(days=ago)
        for story in random.Random(ago).sample(stories, len(stories)):
            story()

    expected, given = count_from_the_log(copilot.store, NOW), api.get("/v1/dashboard").json()
    assert all(expected.values())
    assert given["outcomes"].items() >= expected.items()
    assert given["next_steps"][1]["link"].endswith("result=undelivered")
    links = {each.get("href"): each.text for each in tree(client.get("/dashboard")).xpath("//a[@data-count]")}
    assert len(links) > 20
    for link, figure in links.items():
        assert client.get(link).text.count("data-row") == int(figure.split()[-1]), link
    assert client.get("/decisions").text.count("Sending failed") == 2

    whole = next(csv.DictReader(io.StringIO(api.get("/v1/dashboard.csv").content.decode("utf-8-sig"))))
    assert {name: int(whole[name]) for name in expected} == expected
    listed = csv.DictReader(io.StringIO(api.get("/v1/dashboard/conversations.csv?figure=rated_no").text))
    assert [row["comment"] for row in listed] == [f"'{FORMULA}"] * 2
    scraped = metrics_router(copilot.store).routes[0].endpoint().body.decode()
    gauges = dict(re.findall(r'outcomes_past_week\{category="all",figure="(\w+)"\} (\d+)', scraped))
    assert {name: int(gauges[name]) for name in expected} == expected

    # As an upgrade leaves them.
    with copilot.store.write() as connection:
        old = [
            dict(row._mapping)
            for row in connection.execute(delete(outcomes).returning(*outcomes.c["thread_id", "day"]))
        ]
        connection.execute(insert(outcomes), old)
    events = len(copilot.stream())
    assert api.get("/v1/dashboard").json() == given
    assert len(copilot.stream()) == events


def test_advice_counts_what_happened_after_a_draft_was_sent(copilot):
    room = PostRoom(copilot)
    command("dashboard", "--level", 50, database_url=url_of(copilot))
    for failure in (None, None, None, None, FateUnknown("no answer")):
        room.receive(QUESTION)
        room.failure = failure
        room.send_draft()
    act(copilot.store, "RPL-5", "mark-sent", "sam")
    [advice] = current_summary(copilot.store, 7).auto_send
    assert (advice.good, advice.unedited, advice.advice) == (5, 5, "Recommended")

    report(copilot, "T-1")
    room.receive(NO_LUCK, thread="T-2")
    [advice] = current_summary(copilot.store, 7).auto_send
    assert (advice.good, advice.handled, advice.advice) == (3, 5, "Not yet")
    client = signed_in(copilot)
    [link] = tree(client.get("/dashboard")).xpath("//a[.='3 of 5']/@href")
    assert tree(client.get(link)).xpath("//a[@data-row]/@href") == [f"/tickets/T-{n}" for n in range(1, 6)]


def test_the_lead_is_told_once_of_a_failing_article_a_fall_and_the_week(copilot, hook):
    urls = {"notify_url": f"{hook.url}/hook", "notify_slack_url": f"{hook.url}/slack"}
    settings = ReviewSettings(**urls, notify_secret=SECRET, inbox_url="https://inbox.example")
    register(copilot.app, ApprovalsDeps(copilot.store, copilot.consumer, settings))
    room, question = PostRoom(with_articles(copilot)), "How do I connect Slack?"

    def fail(email):
        decision = room.receive(question, email=email)
        with copilot.store.write() as connection:
            newest = connection.execute(update(deliveries).values(automatic=True).returning(deliveries.c.id))
            set_reply_state(connection, max(newest.scalars()), "sent", copilot.now)
        report(copilot, decision.thread_id)
        return decision.outcome

    def news():
        hook.requests.clear()
        watch(copilot.store, settings)
        watch(copilot.store, settings)
        room.work()
        events = [json.loads(body) for path, _, body in hook.requests if path == "/hook"]
        assert len(hook.requests) == 2 * len(events)
        return {event["type"]: event["data"] for event in events}

    assert [fail(f"{name}@acme.example") for name in "aab"] == ["answer"] * 3
    assert list(news()) == ["auto_send.fell"]
    fail("c@acme.example")
    held = news()["article.held"]
    assert (held["failed"], held["url"].startswith("https://inbox.example/dashboard/")) == (3, True)
    copilot.library.refresh()
    assert copilot.send(question, email="d@acme.example").outcome == "hand_over"

    article_use.resume(copilot.store, held["article"], "sam")
    assert news() == {}
    copilot.now += timedelta(days=5)
    assert news()["outcomes.weekly"].items() >= {"last_day": "2026-07-12", "reported": 4}.items()


def test_feature_requests_are_grouped_with_who_asked(copilot):
    wishes = {
        "a@x.example": "Feature request: please add a dark mode.",
        "b@x.example": "Feature request: it would be great if you added an integration with Jira.",
        "c@x.example": "Feature request: we would love a dark mode for the app.",
    }
    for email, wish in wishes.items():
        copilot.send(wish, email=email)
    found = wanted_features(copilot.store, help_centre_of(copilot), 7)
    assert [sorted(each.customer_email[0] for each in f.requests) for f in found] == [["a", "c"], ["b"]]
