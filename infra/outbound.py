"""Outgoing HTTP: one attempt, a time limit, no redirects, and a failure that says what may follow."""

import base64
import ssl
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Literal
from urllib.parse import urlencode

import httpx2
from standardwebhooks import Webhook

from infra.errors import Unavailable

Fate = Literal["transient", "permanent", "unknown"]
"""transient: it did not happen, and may later. permanent: it never will. unknown: it may have happened."""

TIMEOUT_SECONDS = 15
MOST_ANSWER_BYTES = 5 * 2**20
_LEAST_KEY_BYTES = 24
_TRY_LATER = (408, 425, 429, 503)
_NEVER_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)
_NEVER_SENDABLE = (httpx2.InvalidURL, httpx2.UnsupportedProtocol, httpx2.LocalProtocolError, UnicodeError)


class SendFailed(Unavailable):
    """The message is safe to log: it holds neither the address, which may be a secret, nor the answer."""

    def __init__(self, cause: str, fate: Fate, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.fate = fate
        self.status = status
        self.retry_after = retry_after
        """The least wait that the receiver asked for, in seconds."""


def post(
    url: str,
    body: bytes,
    *,
    headers: Mapping[str, str] | None = None,
    timeout: float = TIMEOUT_SECONDS,
    most_bytes: int | None = None,
) -> bytes:
    return _exchange("POST", url, body, headers or {}, timeout, lambda response: None, most_bytes=most_bytes)


def send(
    method: str,
    url: str,
    body: bytes | None = None,
    *,
    headers: Mapping[str, str] | None = None,
    timeout: float = TIMEOUT_SECONDS,
) -> bytes:
    """Returns the body of a 2xx answer, or raises SendFailed. `body` is JSON unless `headers` say not."""
    return _exchange(method, url, body, headers or {}, timeout, lambda response: None)


def post_form(url: str, fields: Mapping[str, str]) -> bytes:
    """For an OAuth token request. The body of a 400 or 401 is returned too, since it names the cause."""
    headers = {"content-type": "application/x-www-form-urlencoded", "accept": "application/json"}
    body = urlencode(fields).encode()
    return _exchange("POST", url, body, headers, TIMEOUT_SECONDS, lambda response: None, also_read=(400, 401))


def download(url: str, *, headers: Mapping[str, str], timeout: float, most_bytes: int | None = None) -> bytes:
    """GET a whole document. Anything but an uncompressed 200 raises SendFailed."""

    def check(response: httpx2.Response) -> None:
        if response.status_code != 200:
            raise _refusal(response)
        # A compressed answer could unpack to any size.
        if response.headers.get("content-encoding", "identity").lower() != "identity":
            raise SendFailed("the answer was compressed, though we asked that it not be", "permanent")

    return _exchange(
        "GET", url, None, {**headers, "accept-encoding": "identity"}, timeout, check, most_bytes=most_bytes
    )


def _exchange(
    method: str,
    url: str,
    body: bytes | None,
    headers: Mapping[str, str],
    timeout: float,
    check: Callable[[httpx2.Response], None],
    also_read: tuple[int, ...] = (),
    most_bytes: int | None = None,
) -> bytes:
    deadline = time.monotonic() + timeout
    answer: Future[bytes] = Future()

    def ask(client: httpx2.Client) -> None:
        try:
            sent = httpx2.Headers({"content-type": "application/json"} if body else {})
            sent.update({"user-agent": "support-copilot"})
            sent.update(headers)
            with client.stream(method, url, content=body, headers=sent) as response:
                if not (response.is_success or response.status_code in also_read):
                    raise _refusal(response)
                check(response)
                answer.set_result(_read(response, deadline, most_bytes or MOST_ANSWER_BYTES))
        except Exception as error:
            if not answer.done():
                answer.set_exception(error)

    # The client limits each read, not their sum or the name lookup, so the wait happens out here.
    # Connecting gets less, so that a request that never left is known not to have arrived.
    limits = httpx2.Timeout(timeout, connect=timeout * 0.8)
    try:
        with httpx2.Client(verify=tls_context(), timeout=limits, follow_redirects=False) as client:
            threading.Thread(target=ask, args=[client], name="outgoing request", daemon=True).start()
            return answer.result(timeout)
    except _NEVER_SENDABLE as error:
        raise SendFailed(
            f"the address or a header is invalid ({type(error).__name__})", "permanent"
        ) from None
    except _NEVER_CONNECTED as error:
        raise SendFailed(f"could not connect ({error})", "transient") from None
    except (TimeoutError, httpx2.TimeoutException):
        raise SendFailed(f"no answer within {timeout:g} s", "unknown") from None
    except httpx2.HTTPError as error:
        raise SendFailed(f"the connection broke ({type(error).__name__})", "unknown") from None


def signed_headers(secret: str, message_id: str, now: datetime, body: bytes) -> dict[str, str]:
    """Standard Webhooks headers. Keep `message_id` the same across retries, and sign each one anew."""
    now = now.astimezone(UTC)
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, now, body.decode()),
    }


def check_signing_secret(secret: str) -> None:
    """For a settings validator. Raises ValueError."""
    try:
        key = base64.b64decode(secret.removeprefix("whsec_"), validate=True)
    except ValueError:
        key = b""
    if len(key) < _LEAST_KEY_BYTES:
        raise ValueError(
            f"must be whsec_ and {_LEAST_KEY_BYTES} bytes or more in base64 (openssl rand -base64 32)"
        )


def check_url(url: str) -> None:
    """For a settings validator. Raises ValueError."""
    try:
        parsed = httpx2.URL(url)
    except httpx2.InvalidURL:
        parsed = httpx2.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise ValueError("must be an http:// or https:// address")


@cache
def tls_context() -> ssl.SSLContext:
    """Shared, because loading the certificates costs more than a request."""
    return httpx2.create_ssl_context()


def _read(response: httpx2.Response, deadline: float, most_bytes: int) -> bytes:
    answer = bytearray()
    for chunk in response.iter_bytes():
        answer += chunk
        if len(answer) > most_bytes:
            size = f"{most_bytes >> 20} MB" if most_bytes >> 20 else f"{most_bytes:,} bytes"
            raise SendFailed(f"the answer did not end within {size}", "unknown", response.status_code)
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(answer)


def _refusal(response: httpx2.Response) -> SendFailed:
    status = response.status_code
    fate: Fate = "transient" if status in _TRY_LATER else "unknown" if status >= 500 else "permanent"
    advice = "; redirects are not followed, so set the final address" if 300 <= status < 400 else ""
    wait = _seconds_until(response.headers.get("retry-after", ""))
    return SendFailed(f"the receiver answered {status}{advice}", fate, status, wait)


def _seconds_until(retry_after: str) -> float:
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        moment = parsedate_to_datetime(retry_after)
    except ValueError:
        return 0
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
