"""Blocking calls to an LLM, from any thread. Each ends in time, with a response or a ModelError."""

import asyncio
import logging
import os
import threading
import weakref
from collections.abc import Sequence
from typing import Any, Literal, TypeVar

import httpx2
from pydantic import BaseModel
from pydantic_ai import InlineDefsJsonSchemaTransformer
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from infra.outbound import tls_context
from infra.settings import Settings
from worker.agent.models.base import ModelError
from worker.agent.models.endpoints import Endpoint
from worker.agent.models.failures import REMEDIES, model_error

log = logging.getLogger(__name__)

# Text Generation Inference and Together say this when the model ended its turn itself.
_END_OF_TEXT = ("eos_token", "eos")

Answer = TypeVar("Answer", bound=BaseModel)


class Provider:
    """Raises SettingsInvalid if the settings name no usable LLM. Building one sends nothing."""

    def __init__(self, settings: Settings) -> None:
        os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")
        # At DEBUG, this SDK logs each request's body.
        logging.getLogger("anthropic._base_client").setLevel(logging.INFO)
        self._endpoint = Endpoint.read(settings)
        self._timeout = settings.model_timeout_seconds
        self._settings = ModelSettings(
            max_tokens=settings.model_max_tokens, timeout=self._timeout, cache=True
        )
        self._clients: dict[threading.Thread, _Client] = {}
        self._lock = threading.Lock()
        weakref.finalize(self, _close_all, self._clients)

    def request(self, messages: Sequence[ModelMessage], parameters: ModelRequestParameters) -> ModelResponse:
        client = self._client()

        async def call() -> ModelResponse:
            # The SDKs limit each read, so a server that drips bytes would never time out.
            async with asyncio.timeout(self._timeout):
                return await model_request(
                    client.model,
                    messages,
                    model_settings=self._settings,
                    model_request_parameters=parameters,
                    instrument=False,
                )

        try:
            return client.loop.run_until_complete(call())
        except Exception as error:  # a malformed response can raise anything from inside an SDK
            failure = model_error(error)
            status = getattr(error, "status_code", None)
            about = {"error": type(error).__name__, "status": status}
        cause = failure.failure_class
        log.warning("A model call failed (%s). %s", cause, REMEDIES[cause], extra={**about, "cause": cause})
        raise failure

    def ask(self, instructions: str, text: str, schema: type[Answer]) -> Answer:
        """One call that must answer in the given shape. The caller masks the text. Raises ModelError."""
        return answer_in(self.request_answer(instructions, text, schema), schema)

    def request_answer(self, instructions: str, text: str, schema: type[BaseModel]) -> ModelResponse:
        """The call that `ask` makes, for a caller who also needs its token counts."""
        parameters = ModelRequestParameters(
            output_mode="tool", output_tools=[tool("answer", schema, "output")], allow_text_output=False
        )
        return self.request([ModelRequest.user_text_prompt(text, instructions=instructions)], parameters)

    def close(self) -> None:
        """Optional, and only once no call is running."""
        _close_all(self._clients)

    def _client(self) -> "_Client":
        thread = threading.current_thread()
        with self._lock:
            if thread not in self._clients:
                for ended in [other for other in self._clients if not other.is_alive()]:
                    self._clients.pop(ended).close()
                self._clients[thread] = _Client(self._endpoint)
            return self._clients[thread]


def answer_in(response: ModelResponse, schema: type[Answer]) -> Answer:
    """Raises ModelError unless the response is complete and calls a tool in the given shape."""
    if (finish := finish_of(response)) != "complete":
        raise ModelError(f"model_{finish}", transient=False)
    if not response.tool_calls:
        raise ModelError("model_free_text", transient=False)
    arguments = response.tool_calls[0].args
    try:
        if isinstance(arguments, str):
            return schema.model_validate_json(arguments)
        return schema.model_validate(arguments)
    except ValueError:
        raise ModelError("model_malformed", transient=False) from None


def tool(name: str, schema: type[BaseModel], kind: Literal["function", "output"]) -> ToolDefinition:
    parameters = schema.model_json_schema()
    description = parameters.pop("description", None)
    parameters = _compact(InlineDefsJsonSchemaTransformer(parameters).walk())
    return ToolDefinition(name=name, description=description, parameters_json_schema=parameters, kind=kind)


def _compact(schema: Any) -> Any:
    """Drops what we check ourselves. It costs tokens, and llama.cpp cannot compile a large maxLength."""
    if isinstance(schema, list):
        return list(map(_compact, schema))
    if not isinstance(schema, dict):
        return schema
    match schema:
        case {"anyOf": [given, {"type": "null"}], "default": None, **rest}:  # it can be left out instead
            return _compact(given | rest)
    return {
        key: {name: _compact(field) for name, field in value.items()}
        if key == "properties"
        else _compact(value)
        for key, value in schema.items()
        if key not in ("title", "default", "maxLength", "maxItems")
    }


def finish_of(response: ModelResponse) -> Literal["complete", "cut_off", "refused"]:
    """A reason that we do not know counts as cut off."""
    as_sent = (response.provider_details or {}).get("finish_reason")
    if response.finish_reason in ("stop", "tool_call") or as_sent in _END_OF_TEXT:
        return "complete"
    return "refused" if response.finish_reason == "content_filter" else "cut_off"


class _Client:
    """One thread's model. Its connections belong to its event loop, so threads cannot share them."""

    def __init__(self, endpoint: Endpoint) -> None:
        # A redirect would carry the ticket and the key to an address that nobody set.
        self._http = httpx2.AsyncClient(verify=tls_context(), follow_redirects=False)
        self.model = endpoint.connect(self._http)
        self.loop = asyncio.new_event_loop()

    def close(self) -> None:
        self.loop.run_until_complete(self._http.aclose())
        self.loop.run_until_complete(self.loop.shutdown_asyncgens())
        self.loop.close()


def _close_all(clients: dict[threading.Thread, _Client]) -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        while clients:
            _, client = clients.popitem()
            if not client.loop.is_running():
                client.close()
    else:
        # Garbage collection can land inside another event loop, and loops do not nest.
        threading.Thread(target=_close_all, args=[clients], name="close-model").start()
