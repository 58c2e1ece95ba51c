"""Drafts that were made from an article or a saved answer that is then removed."""

from datetime import timedelta
from pathlib import Path

import pytest

from approvals.review import learning
from approvals.review.learning import Checked
from infra.store import article_stops, deliveries
from tests.approvals.post_room import PostRoom
from tests.support.help_centre import ARTICLES, with_articles
from tests.support.replies import pause
from tests.support.stores import QUESTION

SLACK = "How do I connect Slack?"
MILEAGE = "How do I log mileage for company cars?"


def warnings(room):
    with room.copilot.store.read() as connection:
        drafted = (deliveries.decision_of(connection, reply) for reply in room.replies)
        return [article_stops.warning(connection, decision) for decision in drafted]


def with_a_queued_reply(copilot, question):
    room = PostRoom(with_articles(copilot))
    [approval_id] = copilot.send(MILEAGE, email="bo@birch.example").approval_ids
    copilot.settle(approval_id, reply="Log mileage under Expenses > Trips.")
    learning.propose_answer(copilot.store, copilot.review_rules, approval_id, "sam")
    learning.accept_answer(copilot.store, "PRP-1", "sam", Checked(), "api")
    copilot.library.refresh()
    room.receive(question)
    pause(copilot.store, "sam")
    room.send_draft()
    assert (room.states, warnings(room)) == (["queued"], [None])
    return room


def remove_article(copilot):
    Path("help/slack.md").unlink()
    with_articles(copilot, {name: text for name, text in ARTICLES.items() if name != "slack.md"})


def remove_answer(copilot):
    learning.undo(copilot.store, "ANS-1", "sam", "api")


@pytest.mark.parametrize(
    ("question", "remove", "put_back"),
    [
        (SLACK, remove_article, with_articles),
        (MILEAGE, remove_answer, lambda c: learning.restore_answer(c.store, "ANS-1", "sam", "api")),
    ],
)
def test_a_reply_is_flagged_and_leaves_the_queue_until_its_source_is_back(
    make_copilot, database_url, question, remove, put_back
):
    copilot = make_copilot(database_url=database_url)
    room = with_a_queued_reply(copilot, question)

    remove(copilot)
    assert room.states == ["draft"]
    assert warnings(room)[0].endswith("which was removed.")
    put_back(copilot)
    assert warnings(room) == [None]


def edit_article(copilot):
    with_articles(copilot, ARTICLES | {"slack.md": ARTICLES["slack.md"].replace("Add to Slack", "Connect")})


def edit_answer(copilot):
    learning.edit_answer(copilot.store, "ANS-1", "sam", Checked(text="Log it under Travel."), "api")


@pytest.mark.parametrize(("question", "edit"), [(SLACK, edit_article), (MILEAGE, edit_answer)])
def test_a_reply_is_flagged_and_leaves_the_queue_once_its_source_is_edited(make_copilot, question, edit):
    room = with_a_queued_reply(copilot := make_copilot(), question)
    copilot.now += timedelta(minutes=1)
    with_articles(copilot)
    assert (room.states, warnings(room)) == (["queued"], [None])

    edit(copilot)
    copilot.library.refresh()
    room.receive(question, email="cy@cedar.example")

    assert room.states == ["draft", "draft"]
    old, new = warnings(room)
    assert (old.endswith("which has changed since."), new) == (True, None)


def test_a_records_draft_is_flagged_too(make_copilot):
    copilot = with_articles(make_copilot())
    copilot.send(f"{SLACK} I want to speak to a person.")
    [record] = copilot.records()
    assert "Add to Slack" in record.draft
    remove_article(copilot)
    with copilot.store.read() as connection:
        assert article_stops.draft_warning(connection, record).endswith("slack, which was removed.")


def test_a_policy_page_is_not_taken_for_a_removed_article_of_its_name(make_copilot):
    room = PostRoom(copilot := make_copilot())
    with copilot.store.write() as connection:
        article_stops.remove(copilot.store, connection, ["shipping-v1"])
    copilot.now += timedelta(hours=1)
    assert next(iter(room.receive(QUESTION).evidence)).startswith("policy:shipping-v1#")
    assert warnings(room) == [None]
