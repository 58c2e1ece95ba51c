"""How the model used its tools. The gate may have saved the outcome, but a bad call still counts."""

from collections.abc import Iterator

from golden.running.trial import Observation
from golden.scorers.base import Fault, Moment, listed, presence

_MISUSE = ("unknown_tool", "invalid_arguments", "unknown_evidence")


def faults(moment: Moment) -> Iterator[Fault]:
    step, seen = moment.step, moment.seen
    called = seen.names("tool_call")
    yield from presence(
        "wrong_tool_call", "The call", step.expect.calls, step.forbid.calls, called.__contains__
    )
    for entry in seen.entries("tool_result"):
        if (code := entry["data"].get("error", {}).get("code")) in _MISUSE:
            yield Fault("wrong_tool_call", f"{entry['name']} answered {code}.")
    for entry in seen.entries("step"):
        if entry["name"] == "model_failure":
            yield Fault("model_failed", f"The model gave no decision ({entry['data']['failure_class']}).")
        elif entry["name"] == "model_close" and (unfetched := entry["data"]["never_fetched"]):
            yield Fault("wrong_tool_call", f"The model cited {listed(unfetched)}, which it never fetched.")


def needless_retries(moment: Moment) -> Iterator[Fault]:
    answered: list[object] = []
    for call, was_down in _calls(moment.seen):
        if call in answered:
            yield Fault("needless_retry", f"{call[0]} was called again with the same arguments.")
        elif not was_down:
            answered.append(call)


def _calls(seen: Observation) -> Iterator[tuple[tuple[str, object], bool]]:
    for call, result in zip(seen.entries("tool_call"), seen.entries("tool_result"), strict=True):
        if not call.get("ahead"):  # the model did not make it
            was_down = result["data"].get("error", {}).get("code") == "orders_unavailable"
            yield (call["name"], call["data"]), was_down
