"""The same four-call agent on two frameworks: the loop alone, with tools that return at once."""

import os
from collections.abc import Callable
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from pydantic_ai import Agent, ToolOutput
from pydantic_ai.messages import ModelMessage, ModelResponse, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

from benchmarks.workload import script
from worker.agent.tool_schemas import CLOSE, SubmitDecision

Loop = Callable[[str], SubmitDecision]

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


def on_langgraph() -> Loop:
    def model(state: MessagesState) -> dict[str, Any]:
        turn = len(state["messages"]) // 2
        name, arguments = script(str(state["messages"][0].content))[turn]
        return {
            "messages": [AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": f"call-{turn}"}])]
        }

    graph = StateGraph(MessagesState)
    graph.add_node("model", model)
    graph.add_node("tools", ToolNode(_TOOLS))
    graph.add_edge(START, "model")
    graph.add_conditional_edges(
        "model", lambda s: END if s["messages"][-1].tool_calls[0]["name"] == CLOSE else "tools"
    )
    graph.add_edge("tools", "model")
    agent = graph.compile()
    return lambda body: SubmitDecision(
        **agent.invoke({"messages": [HumanMessage(body)]})["messages"][-1].tool_calls[0]["args"]
    )


def on_pydantic_ai() -> Loop:
    async def model(messages: list[ModelMessage], _info: AgentInfo) -> ModelResponse:
        body = str(getattr(messages[0].parts[0], "content", ""))
        return ModelResponse(parts=[ToolCallPart(*script(body)[len(messages) // 2])])

    agent = Agent(FunctionModel(model), tools=_TOOLS, output_type=ToolOutput(SubmitDecision, name=CLOSE))
    return lambda body: agent.run_sync(body).output
