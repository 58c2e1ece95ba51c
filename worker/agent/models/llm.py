"""An LLM behind the loop's interface."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelRequestPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.tools import ToolAnnotations

from infra.settings import Settings, SettingsInvalid
from worker.agent.models.base import Brief, ModelError, ToolCall, ToolResult, Turn
from worker.agent.models.failures import REMEDIES
from worker.agent.models.prompt import REMINDER, system_prompt, ticket_message
from worker.agent.models.provider import Provider, answer_in, finish_of, tool
from worker.agent.tool_schemas import CLOSE, READ_ONLY, TOOLS, SubmitDecision
from worker.replies.judge import Judge, Judgement, Verdicts, instructions

# A server can report any number, and a run's total must fit the store's integer column.
_MOST_TOKENS = 100_000_000


class LlmModel:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.model
        self._provider = Provider(settings)
        self.judge: Judge | None = _LlmJudge(self._provider)
        self._parameters = ModelRequestParameters(
            function_tools=[
                replace(
                    tool(name, schema, "function"), annotations=ToolAnnotations(read_only=name in READ_ONLY)
                )
                for name, schema in TOOLS.items()
            ],
            output_mode="tool",
            output_tools=[tool(CLOSE, SubmitDecision, "output")],
            allow_text_output=False,
        )

    def start(self, brief: Brief) -> "_Conversation":
        return _Conversation(self._provider, self._parameters, brief)

    def close(self) -> None:
        self._provider.close()


class _LlmJudge:
    def __init__(self, provider: Provider) -> None:
        self._provider = provider

    def __call__(self, request: str) -> Judgement:
        tokens = (0, 0)
        try:
            response = self._provider.request_answer(instructions(), request, Verdicts)
            tokens = (_count(response.usage.input_tokens), _count(response.usage.output_tokens))
            return Judgement(answer_in(response, Verdicts), *tokens)
        except ModelError:
            return Judgement(None, *tokens)


class _Conversation:
    def __init__(self, provider: Provider, parameters: ModelRequestParameters, brief: Brief) -> None:
        self._provider = provider
        self._parameters = parameters
        self._ticket = ticket_message(brief, brief.look_ahead())
        self._instructions = system_prompt(brief.prose, brief.guidance)
        # Whole responses, because providers want their reasoning back. It goes no further than this list.
        self._messages: list[ModelMessage] = []

    def respond(self, results: Sequence[ToolResult]) -> Turn:
        parts: list[ModelRequestPart] = [
            ToolReturnPart(result.call.name, result.content, result.call.id) for result in results
        ] or [UserPromptPart(REMINDER if self._messages else self._ticket)]
        self._messages.append(ModelRequest(parts, instructions=self._instructions))
        response = self._provider.request(self._messages, self._parameters)
        self._messages.append(response)
        return Turn(
            calls=[
                ToolCall(call.tool_call_id, str(call.tool_name), call.args or {})
                for call in response.tool_calls
            ],
            text="".join(str(part.content) for part in response.parts if part.part_kind == "text"),
            finish=finish_of(response),
            input_tokens=_count(response.usage.input_tokens),
            output_tokens=_count(response.usage.output_tokens),
        )


def _count(tokens: object) -> int:
    return min(max(tokens, 0), _MOST_TOKENS) if isinstance(tokens, int) else 0


class _Ready(BaseModel):
    """Say that you are ready."""

    ready: bool


def check_model(settings: Settings) -> str | None:
    """Make one tiny tool call. Returns None if it works, or else the problem and how to mend it."""
    if settings.model == "builtin":
        return None
    try:
        provider = Provider(settings)
    except SettingsInvalid as error:
        return str(error)
    try:
        provider.ask("This is a connection check.", "Call `answer` with ready set to true.", _Ready)
    except ModelError as error:
        return f"{error.failure_class}: {REMEDIES[error.failure_class]}"
    finally:
        provider.close()
    return None
