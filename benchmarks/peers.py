"""The same four-call agent on several frameworks: the loop alone, with tools that return at once."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

from langchain.agents import create_agent
from langchain.agents.structured_output import ToolStrategy
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from pydantic import BaseModel
from pydantic_ai import Agent, ToolOutput
from pydantic_ai.messages import ModelMessage, ModelResponse, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

from benchmarks.workload import script
from infra.settings import Settings
from worker.agent.tool_schemas import CLOSE


class Decision(BaseModel):
    """Close the ticket."""

    intent: str
    priority: str
    requires_approval: bool
    evidence: list[str]


Loop = Callable[[str], Decision]

os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"
os.environ["LANGSMITH_TRACING"] = "false"


def lookup_order(order_id: str) -> dict[str, Any]:
    """Look up one of the sender's orders."""
    return {"orders": [{"evidence": f"order:{order_id}", "status": "shipped", "total": "450.00"}]}


def lookup_policy(question: str) -> dict[str, Any]:
    """Find policy clauses."""
    return {"clauses": [{"evidence": "policy:page#anchor", "text": question}]}


def draft_reply(parts: list[str]) -> dict[str, Any]:
    """Choose the parts of the reply."""
    return {"status": "drafted"}


def request_approval(kind: str, reason: str) -> dict[str, Any]:
    """Open a pending record."""
    return {"status": "pending", "kind": kind}


_TOOLS: list[Callable[..., Any]] = [lookup_order, lookup_policy, draft_reply, request_approval]


def _next_call(messages: Sequence[BaseMessage], close: str = CLOSE) -> AIMessage:
    turn = len(messages) // 2
    name, arguments = script(str(messages[0].content))[turn]
    call = {"name": close if name == CLOSE else name, "args": arguments, "id": f"call-{turn}"}
    return AIMessage("", tool_calls=[call])


class _ScriptedChat(BaseChatModel):
    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools: Sequence[Any], **_options: Any) -> "_ScriptedChat":
        return self

    def _generate(self, messages: list[BaseMessage], *_more: Any, **_options: Any) -> ChatResult:
        return ChatResult(generations=[ChatGeneration(message=_next_call(messages, Decision.__name__))])


def on_create_agent() -> Loop:
    agent = create_agent(_ScriptedChat(), _TOOLS, response_format=ToolStrategy(Decision))
    return lambda body: agent.invoke({"messages": [HumanMessage(body)]})["structured_response"]


@contextmanager
def checkpointer(settings: Settings) -> Iterator[BaseCheckpointSaver[str]]:
    """LangGraph's own, on the same kind of database as the worker."""
    url = settings.database_url
    opened = (
        PostgresSaver.from_conn_string(url)
        if url
        else SqliteSaver.from_conn_string(str(settings.home / "peer.db"))
    )
    with opened as saver:
        saver.setup()
        yield saver


def on_langgraph(saver: BaseCheckpointSaver[str] | None = None) -> Loop:
    def model(state: MessagesState) -> dict[str, Any]:
        return {"messages": [_next_call(state["messages"])]}

    graph = StateGraph(MessagesState)
    graph.add_node("model", model)
    graph.add_node("tools", ToolNode(_TOOLS))
    graph.add_edge(START, "model")
    graph.add_conditional_edges(
        "model", lambda s: END if s["messages"][-1].tool_calls[0]["name"] == CLOSE else "tools"
    )
    graph.add_edge("tools", "model")
    agent, threads = graph.compile(checkpointer=saver), count()

    def loop(body: str) -> Decision:
        state = agent.invoke(
            {"messages": [HumanMessage(body)]}, {"configurable": {"thread_id": str(next(threads))}}
        )
        return Decision(**state["messages"][-1].tool_calls[0]["args"])

    return loop


def on_pydantic_ai() -> Loop:
    async def model(messages: list[ModelMessage], _info: AgentInfo) -> ModelResponse:
        body = str(getattr(messages[0].parts[0], "content", ""))
        return ModelResponse(parts=[ToolCallPart(*script(body)[len(messages) // 2])])

    agent = Agent(FunctionModel(model), tools=_TOOLS, output_type=ToolOutput(Decision, name=CLOSE))
    return lambda body: agent.run_sync(body).output
