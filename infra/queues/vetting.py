"""The Redis transport, with every message checked and rebuilt before Celery reads it.

Gateways write to the queue too. Left to itself, Celery exits on some malformed messages and drops the rest.
"""

import base64
import uuid
from typing import Any

from kombu import compression
from kombu.transport import redis as redis_transport
from kombu.utils import json
from redis import Redis

from infra.queues.names import INGEST_TICKET, QUEUES, wake_task

PARK_MESSAGE = "tickets.park"
"""Stands in for a message that cannot run. Arguments: its text and the cause."""

_WAKE_UPS = {wake_task(queue) for queue in QUEUES}
_JSON = "application/json"


def _vetted(raw: bytes, queue: str) -> str:
    """A well-formed message that makes the call in `raw`, or else parks it."""
    content = raw
    cause = "not a Celery message"
    try:
        envelope = json.loads(raw)
        headers = envelope.get("headers") or {}
        content = _body(envelope, headers)
        cause = "the body is not a task call in JSON and Celery's protocol 2"
        task, args, kwargs = _call(json.loads(content), headers)
        if task in _WAKE_UPS:
            return _message(queue, task, [], {})
        if task == INGEST_TICKET:
            return _message(queue, task, args, kwargs)
        cause = f"unknown task; send {INGEST_TICKET}"
    except Exception:  # whatever is wrong with it, the remedy is the same
        pass
    return _message(queue, PARK_MESSAGE, [content.decode(errors="replace"), cause], {})


def _body(envelope: dict[str, Any], headers: dict[str, Any]) -> bytes:
    body: bytes = envelope["body"].encode()
    if envelope["properties"].get("body_encoding") == "base64":
        body = base64.b64decode(body)
    if method := headers.get("compression"):
        body = compression.decompress(body, method)
    return body


def _call(body: Any, headers: dict[str, Any]) -> tuple[str, list[Any], dict[str, Any]]:
    task, args, kwargs = headers["task"], body[0], body[1]
    if not isinstance(args or [], list) or not isinstance(kwargs or {}, dict):
        raise TypeError
    return task, args or [], kwargs or {}


def _message(queue: str, task: str, args: list[Any], kwargs: dict[str, Any]) -> str:
    tag = str(uuid.uuid4())
    route = {"exchange": "", "routing_key": queue}  # where it returns to if the worker stops first
    envelope = {
        "body": base64.b64encode(json.dumps([args, kwargs, {}]).encode()).decode(),
        "content-type": _JSON,
        "content-encoding": "utf-8",
        "headers": {"task": task, "id": tag},
        "properties": {"body_encoding": "base64", "delivery_tag": tag, "delivery_info": route},
    }
    return str(json.dumps(envelope))


class _Client(Redis):
    def parse_response(self, connection: Any, command_name: str, **options: Any) -> Any:
        response = super().parse_response(connection, command_name, **options)  # type: ignore[no-untyped-call]
        if command_name != "BRPOP" or not response:
            return response
        key, raw = response
        return key, _vetted(raw, key.decode().partition(_Channel.sep)[0])


class _Channel(redis_transport.Channel):  # type: ignore[misc]
    def _get_client(self) -> type[Redis]:
        return _Client


class Transport(redis_transport.Transport):  # type: ignore[misc]
    Channel = _Channel
