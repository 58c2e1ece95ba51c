"""A local HTTP server that speaks OpenAI Responses, Anthropic Messages and Chat Completions.

with FakeLlm(lambda request: Reply(status=429, headers={"Retry-After": "1"})) as llm:
    Settings(**llm.settings("anthropic"))  # or llm.environment() for a subprocess
"""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import groupby

PROVIDERS = ("openai", "anthropic", "compatible")
KEY = "key-for-the-fake"
_PATHS = {"/v1/responses": "openai", "/v1/messages": "anthropic", "/v1/chat/completions": "compatible"}


@dataclass(frozen=True)
class Reply:
    calls: tuple | list = ()
    """Pairs of a tool's name and its arguments. A string of arguments is sent as it is."""
    text: str = ""
    reasoning: str = ""
    finish: str = "complete"
    """Or "cut_off", or "refused"."""
    tokens: tuple = (100, 20)
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: bytes | dict | None = None
    """Sent in place of a well-formed answer."""
    delay: float = 0
    drip: float = 0
    """Seconds between one byte and the next."""
    hang_up: bool = False


@dataclass(frozen=True)
class Request:
    provider: str
    headers: dict
    body: dict

    @property
    def messages(self):
        return self.body["input" if self.provider == "openai" else "messages"]

    @property
    def turn(self):
        """How many times the model has answered in this conversation."""
        return sum(by_model for by_model, _ in groupby(self.messages, _is_the_models))

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", ())]

    @property
    def prompt(self):
        return _text(next(message for message in self.messages if message.get("role") == "user")["content"])

    @property
    def ticket(self):
        return json.loads(self.prompt)["untrusted_ticket"]

    @property
    def looked_up(self):
        """The results that came with the ticket, each under its tool's name."""
        return json.loads(self.prompt)["already_looked_up"]

    @property
    def results(self):
        """Every tool result so far."""
        found = []
        for message in self.messages:
            if message.get("type") == "function_call_output":
                found.append(message["output"])
            elif message.get("role") == "tool":
                found.append(message["content"])
            elif isinstance(message.get("content"), list):
                found += [part["content"] for part in message["content"] if part["type"] == "tool_result"]
        return [json.loads(_text(result)) for result in found]


def close(intent="other", priority="P2", requires_approval=False, evidence=()):
    decision = {"intent": intent, "priority": priority, "requires_approval": requires_approval}
    return "submit_decision", {**decision, "evidence": list(evidence)}


def well_behaved(request):
    """Three calls a ticket: look up, draft, close. It never escalates, and leaves that to the gate."""
    if "submit_decision" not in request.tools:
        return Reply([(request.tools[0], {"ready": True})])
    if request.turn == 0:
        question = request.ticket["body"] or "help"
        return Reply([("lookup_order", {}), ("lookup_policy", {"question": question})])
    evidence = [ref for result in request.results for ref in result.get("search_is_sure_of", ())]
    return Reply([("draft_reply", {"parts": evidence}) if request.turn == 1 else close(evidence=evidence)])


def slow(seconds, behaviour=well_behaved):
    return lambda request: replace(behaviour(request), delay=seconds)


def scripted(*replies):
    """One reply for each turn of every conversation. The last repeats."""
    return lambda request: replies[min(request.turn, len(replies) - 1)]


class FakeLlm:
    """A context manager. `behaviour` turns a Request into a Reply, and can be swapped while it runs."""

    def __init__(self, behaviour=well_behaved, *, keep_requests=True):
        self.behaviour = behaviour
        self.requests = []
        self.keep_requests = keep_requests
        self.stopping = threading.Event()
        self.connections = set()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.llm = self
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def settings(self, provider="compatible"):
        return {"model": f"{provider}:fake", "model_base_url": self.url, "model_api_key": KEY}

    def environment(self, provider="compatible"):
        return {f"SUPPORT_COPILOT_{name.upper()}": value for name, value in self.settings(provider).items()}

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_exception):
        self.stopping.set()
        self._server.shutdown()
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.llm.connections.add(self.connection)
        # A client that timed out, or was killed, has gone.
        with suppress(ConnectionError):
            super().handle()
        self.server.llm.connections.discard(self.connection)

    def do_POST(self):
        llm, length = self.server.llm, int(self.headers["Content-Length"])
        sent, provider = self.rfile.read(length), _PATHS.get(self.path.partition("?")[0])
        if len(sent) < length:
            raise ConnectionResetError
        request = Request(provider, {k.lower(): v for k, v in self.headers.items()}, json.loads(sent))
        if llm.keep_requests:
            llm.requests.append(request)
        reply = llm.behaviour(request) if provider else Reply(status=404)
        if llm.stopping.wait(reply.delay) or reply.hang_up:
            raise ConnectionResetError
        body = answer_body(request, reply)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(body), **reply.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [body[i : i + 1] for i in range(len(body))] if reply.drip else [body]:
            self.wfile.write(piece)
            if llm.stopping.wait(reply.drip):
                raise ConnectionResetError

    def log_message(self, *_arguments):
        pass


def _is_the_models(message):
    return message.get("role") == "assistant" or message.get("type") in ("function_call", "reasoning")


def _text(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def answer_body(request, reply):
    body = reply.body
    if body is None and reply.status != 200:
        body = {"type": "error", "error": {"type": "error", "message": reply.text or "It failed."}}
    if body is None:
        calls = [(f"call_{request.turn}_{number}", *call) for number, call in enumerate(reply.calls)]
        write = {"openai": _responses, "anthropic": _messages, "compatible": _chat}[request.provider]
        body = {"id": f"answer_{request.turn}", "model": request.body["model"], **write(reply, calls)}
    return body


def _as_text(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _as_object(arguments):
    """Anthropic sends arguments as an object, so broken JSON can only arrive as a value."""
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(_as_text(arguments)), dict):
            return parsed
    return {"unparsed": arguments}


def _chat(reply, calls):
    message = {"role": "assistant", "content": reply.text or None}
    if reply.reasoning:
        message["reasoning_content"] = reply.reasoning
    if calls:
        message["tool_calls"] = [
            {"id": call_id, "type": "function", "function": {"name": name, "arguments": _as_text(arguments)}}
            for call_id, name, arguments in calls
        ]
    finishes = {
        "complete": "tool_calls" if calls else "stop",
        "cut_off": "length",
        "refused": "content_filter",
    }
    choice = {"index": 0, "message": message, "finish_reason": finishes.get(reply.finish, reply.finish)}
    read, written = reply.tokens
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    return {"object": "chat.completion", "created": 1, "choices": [choice], "usage": usage}


def _responses(reply, calls):
    output = []
    if reply.reasoning:
        summary = [{"type": "summary_text", "text": reply.reasoning}]
        output.append({"type": "reasoning", "id": "rs_1", "summary": summary, "encrypted_content": "sealed"})
    if reply.text:
        content = [{"type": "output_text", "text": reply.text, "annotations": []}]
        output.append(
            {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content}
        )
    output += [
        {"type": "function_call", "call_id": call_id, "name": name, "arguments": _as_text(arguments)}
        for call_id, name, arguments in calls
    ]
    reason = {"complete": None, "cut_off": "max_output_tokens", "refused": "content_filter"}.get(
        reply.finish, reply.finish
    )
    read, written = reply.tokens
    return {
        "object": "response",
        "created_at": 1,
        "status": "incomplete" if reason else "completed",
        "incomplete_details": reason and {"reason": reason},
        "output": output,
        "usage": {"input_tokens": read, "output_tokens": written, "total_tokens": read + written},
    }


def _messages(reply, calls):
    content = []
    if reply.reasoning:
        content.append({"type": "thinking", "thinking": reply.reasoning, "signature": "sealed"})
    if reply.text:
        content.append({"type": "text", "text": reply.text})
    content += [
        {"type": "tool_use", "id": call_id, "name": name, "input": _as_object(arguments)}
        for call_id, name, arguments in calls
    ]
    finishes = {
        "complete": "tool_use" if calls else "end_turn",
        "cut_off": "max_tokens",
        "refused": "refusal",
    }
    return {
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": finishes.get(reply.finish, reply.finish),
        "usage": {"input_tokens": reply.tokens[0], "output_tokens": reply.tokens[1]},
    }
