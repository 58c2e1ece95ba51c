"""Trains the weights. `python -m worker.understanding.classifier.training` writes the shipped ones again."""

import hashlib
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from infra.errors import Invalid
from infra.tabular.rows import UnreadableFile
from worker.languages import FOLDER
from worker.text.chunks import sentences_of
from worker.text.encoder import Encoder, load_encoder
from worker.text.mail.courtesies import is_thanks, message_of
from worker.understanding.classifier.columns import COLUMNS
from worker.understanding.classifier.labelled import Example, bundled_examples, read_tickets
from worker.understanding.classifier.loading import Classifier, load_classifier, shipped_weights
from worker.understanding.classifier.mails import bundled_mails
from worker.understanding.classifier.messages import made_messages
from worker.understanding.classifier.training_set import TrainingSet
from worker.understanding.classifier.variations import with_variations
from worker.understanding.classifier.weights import SHIPPED_FILE, pack, unpack

_TEAM_WEIGHT = 3.0


class CannotTrain(Invalid):
    """The message names the cause and the fix."""


def train(
    encoder: Encoder | None,
    extra_examples: Sequence[Path],
    out: Path,
    report: Callable[[str], None] = lambda step: None,
    weigh_anew: bool = False,
) -> None:
    """Write weights learned from the bundled examples and a team's own. `report` hears of each step.

    Raises UnreadableFile or CannotTrain before any long work. With no encoder only the fallback is trained.
    Fitting the weighing takes several times as long as the rest, so a team's weights keep the shipped one.
    """
    tickets = read_tickets(extra_examples)
    if out.is_dir() or not out.parent.is_dir():
        raise CannotTrain(f"Cannot write {out}: name a file in a folder that exists.")
    if any(out.exists() and out.samefile(path) for path in extra_examples):
        raise CannotTrain(f"{out} holds your examples. Name another file for the weights.")
    try:
        import scipy  # noqa: F401
    except ImportError as error:
        raise CannotTrain("Training needs SciPy. Install it with `pip install scipy`.") from error
    report(f"Reading the bundled examples and {len(tickets)} labelled tickets")
    material = training_set(encoder, tickets)
    report("Fitting the heads")
    weights = material.fit()
    if weigh_anew:
        report("Fitting the weighing, by cross-validation")
        weights = weights.weighed(*material.weighings())
    else:
        shipped = unpack(shipped_weights(), SHIPPED_FILE)
        weights = weights.weighed(shipped.lexical.weighing, (shipped.full or shipped.lexical).weighing)
    # A running worker may load the file at any moment, so it is never half written.
    partial = out.with_name(f"{out.name}.partial")
    partial.write_bytes(pack(replace(weights, examples_digest=examples_digest())))
    partial.replace(out)


def training_set(encoder: Encoder | None, tickets: Sequence[Example] = ()) -> TrainingSet:
    examples, mails = bundled_examples(), bundled_mails()
    messages = [mail.whole for mail in mails]
    messages += [*made_messages(examples, messages)]
    if tickets:
        guide = load_classifier(encoder)
        examples = [*examples, *(example for ticket in tickets for example in as_sentences(ticket, guide))]
        messages += [replace(ticket, weight=_TEAM_WEIGHT) for ticket in tickets]
    passages = [*with_variations(examples), *(passage for mail in mails for passage in mail.passages)]
    return TrainingSet(encoder, passages, messages)


def examples_digest() -> str:
    """Changes with the examples, the mails or the concepts, and so tells when weights are stale."""
    patterns = ("*/concepts.txt", "*/examples/*.txt", "*/mails/*.jsonl")
    files = sorted(file for pattern in patterns for file in FOLDER.glob(pattern))
    return hashlib.sha256("".join(file.read_text(encoding="utf-8") for file in files).encode()).hexdigest()


def as_sentences(ticket: Example, guide: Classifier) -> Iterator[Example]:
    """A ticket's labels, moved to its sentences.

    A false flag holds for every sentence. Each other label goes to the one that fits it best.
    """
    written = sentences_of(ticket.text)
    sentences = [line for line in written if message_of(line) and not is_thanks(line)] or written
    # A greeting or a sign-off is never the alarm, and would be one if it were only seen beside alarms.
    yield from (
        Example(line, frozenset({"none"}), {"security": False}) for line in written if line not in sentences
    )
    scores = np.array([guide.score(sentence) for sentence in sentences])
    # Where no sentence fits, the one that says the most is a better guess than a greeting.
    scores += 0.2 * (1 - scores[:, [COLUMNS.index("none")]])
    best = dict(zip(COLUMNS, scores.argmax(axis=0), strict=True))
    for index, sentence in enumerate(sentences):
        flags = {flag: value for flag, value in ticket.flags.items() if not value or best[flag] == index}
        choices = frozenset(choice for choice in ticket.choices if best[choice] == index)
        if choices or flags:
            telling = choices or any(flags.values())
            yield Example(sentence, choices, flags, _TEAM_WEIGHT if telling else 1.0)


def main() -> None:
    encoder = load_encoder()
    if encoder is None:
        sys.exit("The shipped weights need the default encoder.")
    try:
        out = Path(__file__).with_name(SHIPPED_FILE)
        train(encoder, [], out, lambda step: print(step, file=sys.stderr), weigh_anew=True)
    except (CannotTrain, UnreadableFile) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
