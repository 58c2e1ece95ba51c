"""Which procedures a text is about, by meaning. It can only rank and suggest."""

from collections.abc import Collection

from worker.procedures.procedure import Procedure
from worker.text.encoder import Encoder
from worker.text.sentences import split_sentences

_LIKELY, _LIKELY_FOR_A_REQUEST = 0.4, 0.25
_MOST_SENTENCES = 20


def ranked(text: str, procedures: Collection[Procedure], encoder: Encoder | None) -> list[Procedure]:
    return [procedure for _, procedure in _scored(text, procedures, encoder)] or list(procedures)


def likeliest(
    text: str, procedures: Collection[Procedure], encoder: Encoder | None, asks_us_to_act: bool
) -> Procedure | None:
    least = _LIKELY_FOR_A_REQUEST if asks_us_to_act else _LIKELY
    return next((each for score, each in _scored(text, procedures, encoder) if score >= least), None)


def _scored(
    text: str, procedures: Collection[Procedure], encoder: Encoder | None
) -> list[tuple[float, Procedure]]:
    sentences = split_sentences(text)[:_MOST_SENTENCES] if procedures else []
    if not (encoder and sentences):
        return []
    said = encoder.encode([*sentences, text])
    scores = [float((said @ encoder.encode([p.title, p.when]).T).mean(axis=1).max()) for p in procedures]
    return sorted(zip(scores, procedures, strict=True), key=lambda pair: -pair[0])
