import json
from pathlib import Path

from typer.testing import CliRunner

from support_copilot.cli import app
from tests.support.help_centre import write_articles


def said(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_folder_is_tried_then_imported_searched_and_removed(reader):
    Path("tickets.jsonl").write_text('{"body": "How do I connect Slack?"}')
    assert "Add to Slack" in said("triage", "tickets.jsonl", "--articles", write_articles())
    assert "No articles yet" in said("articles", "list")

    assert "5 articles: 5 new" in said("articles", "import", "help")
    assert "Add to Slack" in said("triage", "tickets.jsonl")
    found = json.loads(said("articles", "search", "How do I connect Slack?", "--json"))
    assert (found["sure"], found["excerpts"][0]["ref"]) == (True, "policy:slack#connect-slack")
    assert "Also in use: 5 articles" in said("articles", "import", write_articles("more", {"a.md": "Text."}))
    assert "Removed 5 articles" in said("articles", "remove", "help")


def test_an_article_is_stopped_also_for_triage_and_resumed(reader):
    Path("tickets.jsonl").write_text('{"body": "How do I connect Slack?"}')
    said("articles", "import", write_articles())
    said("articles", "stop", "slack", "--reason", "Wrong menu", "--reviewer", "sam")
    assert "Add to Slack" not in said("triage", "tickets.jsonl")
    stops = [each["stop"] for each in json.loads(said("articles", "list", "--json")) if each["stop"]]
    assert [(each["page"], each["actor"], each["reason"]) for each in stops] == [
        ("slack", "sam", "Wrong menu")
    ]
    assert "Nobody" in said("articles", "told", "slack")
    said("articles", "resume", "slack")
    assert "Add to Slack" in said("triage", "tickets.jsonl")
