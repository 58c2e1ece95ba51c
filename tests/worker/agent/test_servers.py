import json
from dataclasses import replace

import pytest

from tests.support.fake_llm import PROVIDERS, Reply, close, scripted
from tests.worker.agent.test_providers import BRIEF
from worker.agent.models.base import ToolResult
from worker.agent.models.endpoints import Endpoint


@pytest.mark.parametrize(
    ("name", "limit", "tool_choice"),
    [
        ("qwen3:8b", "max_tokens", "required"),
        ("deepseek-chat", "max_tokens", "required"),
        ("deepseek-reasoner", "max_tokens", "auto"),
        ("deepseek-v4-flash", "max_tokens", "auto"),
        ("kimi-k2.6", "max_completion_tokens", "auto"),
        ("mistral-large-latest", "max_tokens", "required"),
        ("gemini-2.5-flash", "max_completion_tokens", "required"),
        ("my-model", "max_completion_tokens", "required"),
    ],
)
def test_a_server_gets_the_token_limit_and_tool_choice_that_it_reads(name, limit, tool_choice, llm, connect):
    connect("compatible", model=f"compatible:{name}", model_max_tokens=777).start(BRIEF).respond([])
    body = llm.requests[0].body
    assert {key: value for key, value in body.items() if key.startswith("max_")} == {limit: 777}
    assert body["tool_choice"] == tool_choice


@pytest.mark.parametrize(
    ("url", "flag"),
    [
        ("http://gpu.example:11434/v1", "openai_chat_supports_max_completion_tokens"),
        ("https://api.deepseek.com", "openai_chat_supports_max_completion_tokens"),
        ("https://api.mistral.ai/v1", "openai_chat_supports_max_completion_tokens"),
        ("https://api.moonshot.cn/v1", "supports_forced_tool_choice"),
    ],
)
def test_a_server_is_known_by_its_address_whatever_the_model_is_called(url, flag):
    assert Endpoint("compatible", "my-model", url, "none").server_profile()[flag] is False


def test_the_thinking_that_gemini_shows_only_in_its_total_is_counted(llm, connect):
    choice = {"index": 0, "message": {"role": "assistant", "content": "Hm."}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 1000, "completion_tokens": 20, "total_tokens": 2520}
    body = {"id": "1", "model": "m", "object": "chat.completion", "created": 1, "choices": [choice]}
    llm.behaviour = scripted(Reply(body=body | {"usage": usage}))
    turn = connect("compatible", model="compatible:gemini-2.5-flash").start(BRIEF).respond([])
    assert (turn.input_tokens, turn.output_tokens) == (1000, 1520)


def test_the_end_of_text_token_is_not_a_cut_off(llm, connect):
    llm.behaviour = scripted(Reply([close()], finish="eos_token"))
    assert connect("compatible").start(BRIEF).respond([]).finish == "complete"


@pytest.mark.parametrize("provider", PROVIDERS)
def test_every_request_starts_the_same_so_that_it_can_be_cached(provider, llm, connect):
    llm.behaviour = scripted(Reply([("lookup_order", {})]))
    model = connect(provider)
    conversation = model.start(BRIEF)
    conversation.respond([ToolResult(conversation.respond([]).calls[0], {"orders": []})])
    model.start(replace(BRIEF, ticket_id="T-2", body="Something else")).respond([])

    first, second, other = llm.requests
    assert second.messages[: len(first.messages)] == first.messages
    assert other.messages[:-1] == first.messages[:-1]
    for part in ("tools", "system", "instructions"):
        assert len({json.dumps(request.body.get(part)) for request in llm.requests}) == 1
    if provider == "anthropic":
        assert "cache_control" in first.body["system"][-1]
