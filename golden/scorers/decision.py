"""The decision's fields, its reasons and its words."""

from collections.abc import Iterator

from golden.cases.steps import Say
from golden.scorers.base import Fault, Moment, listed, presence
from infra.store.reports import plain_words

_FIELDS = ("outcome", "intent", "category", "priority", "reply_origin", "failure_class")


def faults(moment: Moment) -> Iterator[Fault]:
    expect, forbid, data = moment.step.expect, moment.step.forbid, moment.seen.decided
    wanted = {name: getattr(expect, name) for name in _FIELDS if getattr(expect, name)}
    if data is None:
        if isinstance(moment.step, Say) or wanted or expect.says or expect.reasons:
            yield Fault("no_decision", "No decision was stored.")
        return
    actual = data.model_dump() | data.decision.model_dump() | {"failure_class": moment.seen.failure_class}
    for name, value in wanted.items():
        if actual[name] != value:
            why = f" ({listed(data.reasons)})" if name == "outcome" else ""
            yield Fault(f"wrong_{name}", f"The {name} is {actual[name]}{why}, not {value}.")
    yield from presence(
        "wrong_reason", "The reason", expect.reasons, forbid.reasons, data.reasons.__contains__
    )
    reply = plain_words(data.decision.reply)
    yield from presence(
        "wrong_reply", "The phrase", expect.says, forbid.says, lambda words: plain_words(words) in reply
    )
