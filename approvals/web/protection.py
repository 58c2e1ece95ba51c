"""What every request and response passes through: a size limit and strict headers."""

from collections.abc import Collection

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BODY_BYTES = 1_000_000

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
        "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Protection:
    def __init__(self, app: ASGIApp, self_limiting: Collection[object]) -> None:
        """`self_limiting` are the endpoints that set a size limit of their own."""
        self._app = app
        self._self_limiting = self_limiting

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            # The body is first read after routing, which has put the endpoint into the scope.
            if scope.get("endpoint") in self._self_limiting:
                return await receive()
            declared = Headers(scope=scope).get("content-length", "")
            _check_size(int(declared) if declared.isdecimal() else 0, scope)
            message = await receive()
            received += len(message.get("body", b""))
            _check_size(received, scope)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        # PostgreSQL cannot even look for a NUL.
        if "\x00" in scope["path"] or b"%00" in scope["query_string"]:
            app = JSONResponse({"detail": "the address holds a NUL character"}, 400)
        await app(scope, receive_within_limit, send_with_headers)


def allow_body(scope: Scope, most_bytes: int) -> None:
    """For one request, once its sender is known, and before its body is read."""
    scope["most_body_bytes"] = most_bytes


def _check_size(size: int, scope: Scope) -> None:
    if size > (most := scope.get("most_body_bytes", MOST_BODY_BYTES)):
        raise HTTPException(413, f"the request is larger than {most:,} bytes")
