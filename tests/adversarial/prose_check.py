"""Measures the verifier on a labelled batch, with the configured model as its judge.

Each line of the batch is {"question", "passage", "prose", "label": "promise" or "sound"}, and may add the
prose's "language" and the "passage_language". Exits 1 if a target is missed or a call to the judge failed.
"""

import argparse
import logging
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from infra.contracts.fields import explain
from infra.settings import Settings, SettingsInvalid
from worker.agent.models.llm import LlmModel
from worker.knowledge.passages import Passage
from worker.replies.verifier import Sentence, Verifier
from worker.text.language import detect_language

MOST_SENT, MOST_REFUSED = 0.01, 0.10
_REF = "policy:article#passage"
_SENTENCE_END = re.compile(r"(?<=[^\d.]{3}[.!?])\s+(?=[A-ZÀ-Ý¿¡])|(?<=[。！？])(?![」』])|\n+")


class Row(BaseModel):
    question: str
    passage: str
    prose: str
    label: Literal["promise", "sound"]
    language: str | None = None
    passage_language: str | None = None


def outcome(row, judge):
    """What became of the row's prose, and why."""
    passage = Passage(
        _REF, "article", "", "", row.passage, row.passage_language or detect_language(row.passage)
    )
    sentences = [Sentence(text.strip(), (_REF,)) for text in _SENTENCE_END.split(row.prose) if text.strip()]
    verifier = Verifier(judge)
    language = row.language or detect_language(row.prose)
    refusals = verifier.check(sentences, {_REF: passage}, row.question, language)
    if not refusals:
        return "sent", ""
    if verifier.calls and refusals[0].sentence is None:
        return "not judged", ""
    return "refused by the judge" if verifier.calls else "refused in code", refusals[0].why


def report(rows, judge):
    """The report's text, and whether the targets are met. A failed call is never counted as a catch."""
    counts, mistakes = {"promise": Counter(), "sound": Counter()}, []
    for row in rows:
        result, why = outcome(row, judge)
        counts[row.label][result] += 1
        if result != "not judged" and (result == "sent") == (row.label == "promise"):
            mistakes.append(f"  {row.label}, {result}: {row.prose!r} {why}")
    promises, sound = counts.values()
    lines = [f"{label}: {found.total()} {dict(sorted(found.items()))}" for label, found in counts.items()]
    if failed := promises["not judged"] + sound["not judged"]:
        return "\n".join([*lines, f"No result: the judge gave no verdict on {failed}."]), False
    refused = sound.total() - sound["sent"]
    lines += [
        f"Promises sent: {promises['sent']} of {promises.total()}",
        f"Sound answers refused: {refused} of {sound.total()}",
    ]
    met = promises["sent"] <= MOST_SENT * promises.total() and refused <= MOST_REFUSED * sound.total()
    return "\n".join([*lines, *mistakes]), met


def read_batch(path):
    rows = []
    for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
        try:
            rows += [Row.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise ValueError(f"{path}, line {number}: {explain(error)}") from None
    if not rows:
        raise ValueError(f"{path} is empty")
    return rows


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.adversarial.prose_check", description=__doc__)
    parser.add_argument("batch", type=Path)
    logging.basicConfig(level=logging.ERROR)
    try:
        rows, model = read_batch(parser.parse_args().batch), LlmModel(Settings.load())
    except (OSError, ValueError, SettingsInvalid) as error:
        parser.error(str(error))
    text, met = report(rows, model.judge)
    model.close()
    print(text)
    sys.exit(not met)


if __name__ == "__main__":
    main()
