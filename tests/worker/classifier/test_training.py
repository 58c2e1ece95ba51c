import io
import json
from importlib.resources import files

import numpy as np
import pytest

from infra.tabular.rows import UnreadableFile
from worker.understanding.classifier import fitting, load_classifier, training, training_set
from worker.understanding.classifier.columns import COLUMNS
from worker.understanding.classifier.weights import SHIPPED_FILE, unpack

JARGON = [
    {"body": f"Hello,\n{sentence}\nThanks", "intent": "account", "security": True}
    for sentence in (
        "We have a purple walrus.",
        "Purple walrus on floor two!",
        "Another purple walrus today.",
    )
]


@pytest.fixture
def few_examples(monkeypatch):
    """Training on all of them takes minutes."""
    examples, mails = training.bundled_examples()[::70], training.bundled_mails("gyms")
    monkeypatch.setattr(training, "bundled_examples", lambda: examples)
    monkeypatch.setattr(training, "bundled_mails", lambda: mails[::3])
    monkeypatch.setattr(training_set, "_LANDMARKS", 200)
    monkeypatch.setattr(fitting, "_FEWEST_STEPS", 100)


@pytest.fixture
def ours(tmp_path):
    path = tmp_path / "ours.jsonl"
    path.write_text("\r\n".join(map(json.dumps, JARGON)), encoding="utf-8-sig")
    return path


def test_the_shipped_weights_were_trained_on_todays_examples():
    weights = unpack(
        files("worker.understanding.classifier").joinpath(SHIPPED_FILE).read_bytes(), SHIPPED_FILE
    )
    assert weights.examples_digest == training.examples_digest(), "Run make weights"


def test_a_team_teaches_it_their_own_words(encoder, classifier, few_examples, ours, tmp_path):
    after = tmp_path / "after.npz"
    training.train(encoder, [ours], after)

    ticket = "I think there is a purple walrus."
    assert not classifier.read(ticket).security
    taught = load_classifier(encoder, after)
    assert taught.read(ticket).security
    assert not taught.read("Hello,\nThanks").security
    assert not taught.read("I think there is a green otter.").security
    assert not taught.degraded


def test_weights_from_before_the_newer_heads_keep_their_own_and_borrow_the_rest(encoder, tmp_path):
    shipped = files("worker.understanding.classifier").joinpath(SHIPPED_FILE).read_bytes()
    with np.load(io.BytesIO(shipped)) as arrays:
        # Those files had twelve columns. The eighth and ninth are no longer read.
        columns = [0, 1, 2, 3, 4, 5, 6, 0, 0, 7, 8, 9]
        old = {
            name: array[..., columns] if name.startswith(("lexical", "full")) else array
            for name, array in arrays.items()
            if not name.endswith("weighing")
        } | {"format": 1}
    old["full_bias"][-1] = 100
    np.savez(tmp_path / "ours.npz", **old)

    meaning = load_classifier(encoder, tmp_path / "ours.npz").read("None of our staff can open the app.")
    assert meaning.wants_person
    assert meaning.outage
    assert load_classifier(encoder, tmp_path / "ours.npz").read("What plan am I on?").kinds["account"] > 0.75

    own, shipped = (load_classifier(encoder, file) for file in (tmp_path / "ours.npz", None))
    differs = ~np.isclose(own.score("Please refund ORD-1."), shipped.score("Please refund ORD-1."), atol=1e-4)
    assert [COLUMNS[column] for column in np.flatnonzero(differs)] == ["wants_person"]


def test_a_team_teaches_it_a_category_and_training_twice_writes_the_same_bytes(few_examples, tmp_path):
    path, first, second = (tmp_path / name for name in ("ours.jsonl", "first.npz", "second.npz"))
    bodies = ("The walrus is sulking.", "Our walrus sulks on Mondays.", "Sulking walrus again")
    path.write_text("\n".join(json.dumps({"body": body, "category": "bug"}) for body in bodies))
    training.train(None, [path], first)
    training.train(None, [path], second)

    assert first.read_bytes() == second.read_bytes()
    taught = load_classifier(None, first)
    assert taught.read("A walrus is sulking here.").kinds["bug"] >= 0.5
    assert taught.read("Please refund my order").wants_refund


def test_every_bad_row_is_named_and_nothing_is_written(tmp_path):
    path = tmp_path / "ours.jsonl"
    rows = [
        '{"body": "ok", "intent": "other"}',
        "",
        "{",
        '{"body": "x", "intent": "billing"}',
        '{"body": "x"}',
    ]
    path.write_text("\n".join(rows))
    with pytest.raises(UnreadableFile, match=r"jsonl:3: Invalid JSON.*\n.*:4: intent.*\n.*:5: no label"):
        training.train(None, [path], tmp_path / "out.npz")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("out", ["ours.jsonl", "missing/out.npz", "."])
def test_an_unusable_output_path_is_refused_before_training(ours, tmp_path, out):
    with pytest.raises(training.CannotTrain):
        training.train(None, [ours], tmp_path / out)
