"""The bounded agent loop. Whatever the model does, it ends with its choices for the gate."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel, ValidationError

from infra.contracts.fields import explain, storable
from worker.agent.models.base import Brief, Model, ModelError, ToolCall, ToolResult, Turn
from worker.agent.tool_schemas import CLOSE, TOOLS, SubmitDecision
from worker.agent.tools import Toolbox, failure
from worker.replies.transcript import Transcript

MAX_MODEL_CALLS = 6
_MAX_CALLS_PER_TURN = 12
_RECORDED_LENGTH = 2000


@dataclass
class LoopRun:
    transcript: Transcript = field(default_factory=Transcript)
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    error: ModelError | None = None


def run_loop(model: Model, brief: Brief, toolbox: Toolbox) -> LoopRun:
    run = LoopRun()
    try:
        _converse(model, brief, toolbox, run)
    except ModelError as error:
        run.error = error
        run.transcript.step("model_failure", failure_class=error.failure_class)
    return run


def _converse(model: Model, brief: Brief, toolbox: Toolbox, run: LoopRun) -> None:
    conversation = model.start(replace(brief, look_ahead=lambda: _look_ahead(toolbox, run)))
    results: list[ToolResult] = []
    turn = Turn()
    while run.model_calls < MAX_MODEL_CALLS:
        run.model_calls += 1
        turn = conversation.respond(results)
        run.input_tokens += turn.input_tokens
        run.output_tokens += turn.output_tokens
        if turn.finish != "complete":
            # Such a turn can still carry calls, and a cut-off 450 reads as 45.
            raise ModelError(f"model_{turn.finish}", transient=False)
        if len(turn.calls) > _MAX_CALLS_PER_TURN:
            break
        if not turn.calls:
            run.transcript.step("free_text_ignored", characters=len(turn.text))
        results = []
        # The close goes last, so that an escalation in the same turn is never skipped.
        for call in sorted(turn.calls, key=lambda call: call.name == CLOSE):
            # A model hears of a refusal while it has a call left to repair it with.
            refused = any("error" in r.content for r in results if r.call.name == "draft_reply")
            content = _perform(call, toolbox, run, refused)
            if content is None:
                return
            results.append(ToolResult(call, content))
    raise ModelError("model_looped" if turn.calls else "model_free_text", transient=False)


def _look_ahead(toolbox: Toolbox, run: LoopRun) -> list[ToolResult]:
    """They are recorded as tool calls, so a replay makes them too."""
    calls = (ToolCall("ahead", *lookup) for lookup in toolbox.likely_lookups())
    results = [ToolResult(call, _perform(call, toolbox, run, False) or {}) for call in calls]
    for entry in run.transcript.entries:
        entry["ahead"] = True
    return results


def _perform(call: ToolCall, toolbox: Toolbox, run: LoopRun, draft_refused: bool) -> dict[str, Any] | None:
    """Returns the tool's result, or None once the model has closed."""
    name, transcript = str(storable(call.name[:100])), run.transcript
    schema = SubmitDecision if name == CLOSE else TOOLS.get(name)
    arguments = (
        _parse(call, schema) if schema else failure("unknown_tool", f"Use {', '.join([*TOOLS, CLOSE])}.")
    )
    if isinstance(arguments, SubmitDecision):
        faults = ["The draft was refused."] if draft_refused else toolbox.faults_in(arguments)
        if faults and run.model_calls < MAX_MODEL_CALLS and not toolbox.decision:
            toolbox.decision = arguments  # its risks stand, even if the model now fails
            transcript.step("close_sent_back", faults=faults)
            return failure("not_closed", " ".join([*faults, "Repair that if you can, and submit again."]))
        closing = arguments.model_dump(exclude_defaults=True)
        transcript.step("model_close", **closing, never_fetched=toolbox.close(arguments))
        return None
    if isinstance(arguments, BaseModel):
        transcript.add("tool_call", name, arguments.model_dump(exclude_defaults=True))
        content = toolbox.run(arguments)
    else:
        transcript.add("tool_call", name, {"unparsed": storable(str(call.arguments)[:_RECORDED_LENGTH])})
        content = arguments
    transcript.add("tool_result", name, _without_passage_text(content))
    return content


def _without_passage_text(content: dict[str, Any]) -> dict[str, Any]:
    """The decision keeps a copy of what it cites. Every article that was merely shown would swell it."""
    if "passages" not in content:
        return content
    return {
        **content,
        **(
            {"procedures": [p["procedure"] for p in content["procedures"]]} if "procedures" in content else {}
        ),
        "passages": [{"evidence": p["evidence"], "title": p["title"]} for p in content["passages"]],
    }


def _parse(call: ToolCall, schema: type[BaseModel]) -> BaseModel | dict[str, Any]:
    try:
        given = (
            json.loads(call.arguments or "{}", parse_constant=str)
            if isinstance(call.arguments, str)
            else call.arguments
        )
        return schema.model_validate(storable(given))
    except ValidationError as error:
        return failure("invalid_arguments", explain(error))
    except (ValueError, RecursionError):
        return failure("invalid_arguments", "The arguments are not complete JSON.")
