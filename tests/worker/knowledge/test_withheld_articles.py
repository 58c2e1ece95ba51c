"""Text that no customer gets unread: flawed passages, stopped articles and notes for staff."""

import json

import pytest

from approvals.review import article_use
from infra.errors import Invalid
from tests.support.help_centre import ARTICLES, help_centre_of, with_articles, write_articles
from tests.worker.agent.test_what_a_model_can_do import Plays, close
from worker.knowledge.importing import fetch, import_articles

SLACK, REF = "How do I connect Slack?", "policy:slack#connect-slack"
FLAWED = ARTICLES | {"slack.md": f"{ARTICLES['slack.md']} It needs the {{{{plan}}}} plan."}
NOTES = {
    "slack.md": "---\ninternal: true\n---\n# Connect Slack by hand\n\nUse the flag OTTER to connect Slack."
}


def stop(copilot, **more):
    article_use.stop(copilot.store, "slack", "sam", "Out of date", **more)
    copilot.library.refresh()


def test_a_flawed_passage_is_reported_and_suggested_but_not_sent(make_copilot):
    copilot = make_copilot()
    source = write_articles(articles=FLAWED)
    for _ in range(2):
        done = import_articles(copilot.store, copilot.library.encoder, fetch(source))
        assert done.flaws == {"slack": ["unfilled {{plan}}"]}
    decision = copilot.send(SLACK)
    assert (decision.outcome, decision.suggested[0], "Add to" in decision.reply) == ("hand_over", REF, False)


@pytest.mark.parametrize(
    "draft", [{"parts": [REF]}, {"prose": [{"text": "Select Add to Slack.", "cites": [REF]}]}]
)
@pytest.mark.parametrize("why", ["flawed", "stopped", "suggested"])
def test_an_llm_can_neither_quote_nor_reword_it(make_copilot, draft, why):
    model = Plays(*[[("lookup_policy", {"question": SLACK})], [("draft_reply", draft)], [close()]] * 2)
    copilot = with_articles(make_copilot(model=model, allow_prose=True))
    assert "Add to Slack" in copilot.send(SLACK).reply
    if why == "flawed":
        with_articles(copilot, FLAWED)
    else:
        stop(copilot, state=why)
    decision = copilot.send(SLACK, email="bo@birch.example")
    assert (decision.outcome, "Add to Slack" in decision.reply) == ("hand_over", False)


def test_a_stop_outlasts_imports_until_it_is_lifted(make_copilot):
    copilot = with_articles(make_copilot())
    first = copilot.send(SLACK)
    stop(copilot)
    with_articles(copilot, ARTICLES | {"slack.md": f"{ARTICLES['slack.md']} It is free."})

    decision = copilot.send(SLACK, email="bo@birch.example")
    assert (decision.outcome, REF in decision.suggested) == ("hand_over", False)
    assert help_centre_of(copilot).excerpt(REF) is None
    with copilot.store.read() as connection:
        assert [each.ticket_id for each in article_use.told(connection, "slack")] == [first.ticket_id]

    article_use.resume(copilot.store, "slack", "sam")
    copilot.library.refresh()
    assert "It is free" in copilot.send(SLACK, email="cy@cedar.example").reply


def test_notes_for_staff_reach_reviewers_and_no_model(make_copilot):
    lookups = [("lookup_policy", {"question": SLACK}), ("lookup_policy", {"article": "slack"})]
    copilot = make_copilot(model=(model := Plays(lookups, [close()])))
    source = write_articles("notes", NOTES)
    import_articles(copilot.store, copilot.library.encoder, fetch(source, internal=True), internal=True)

    decision = copilot.send(SLACK)

    assert "OTTER" not in json.dumps(model.told) + decision.model_dump_json()
    assert "OTTER" in help_centre_of(copilot).notes(SLACK)[0].text
    assert help_centre_of(copilot).notes("Do you ship to Canada?") == []
    with pytest.raises(Invalid, match="holds notes for staff"):
        import_articles(copilot.store, None, fetch(source))
