"""Downloads from one public site, without credentials and without leaving it."""

import time
from dataclasses import dataclass
from typing import Self
from urllib.parse import urljoin, urlsplit

import httpx2

from infra.errors import Unavailable
from infra.public_hosts import PublicOnly

MOST_BYTES = 50_000_000
AGENT = "support-copilot"

_SECONDS = 30
_REDIRECTS = 5
_TRIES = 3
_LONGEST_WAIT = 60


class DownloadFailed(Unavailable):
    def __init__(self, url: str, cause: str, status: int | None = None) -> None:
        super().__init__(f"{url}: {cause}")
        self.status = status


class MovedAway(DownloadFailed):
    """The address leads to another site."""


@dataclass(frozen=True)
class Download:
    url: str
    """After any redirects."""
    content: bytes
    media_type: str
    charset: str | None
    robots: str
    """Its X-Robots-Tag header."""


class Site:
    """Thread-safe. Use in a `with`."""

    def __init__(self, url: str, public_only: bool = False) -> None:
        self._host, transport = _host_of(url), PublicOnly() if public_only else None
        self._client = httpx2.Client(timeout=_SECONDS, headers={"user-agent": AGENT}, transport=transport)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._client.close()

    def has(self, url: str) -> bool:
        return url.startswith(("https://", "http://")) and _host_of(url) == self._host

    def get(self, url: str, most_bytes: int = MOST_BYTES) -> Download:
        """Follows redirects within the site, and waits when it asks us to. Raises DownloadFailed."""
        asked, waits = url, 0
        for _ in range(_REDIRECTS + _TRIES):
            if not self.has(url):
                raise MovedAway(asked, "it is on another site" if url == asked else f"it has moved to {url}")
            try:
                with self._client.stream("GET", url) as response:
                    status, headers = response.status_code, response.headers
                    if status == 200:
                        media_type = headers.get("content-type", "").partition(";")[0].lower()
                        body, robots = _body(response, most_bytes), headers.get("x-robots-tag", "")
                        return Download(url, body, media_type, response.charset_encoding, robots)
            except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
                raise DownloadFailed(asked, str(error) or type(error).__name__) from None
            if 300 <= status < 400 and "location" in headers:
                url = urljoin(url, headers["location"])
            elif status in (429, 503) and (waits := waits + 1) < _TRIES:
                wait = headers.get("retry-after", "")
                time.sleep(min(int(wait) if wait.isdecimal() else waits, _LONGEST_WAIT))
            else:
                raise DownloadFailed(asked, f"the site answered {status}", status)
        raise DownloadFailed(asked, "too many redirects")


def _body(response: httpx2.Response, most_bytes: int) -> bytes:
    body, deadline = bytearray(), time.monotonic() + 4 * _SECONDS
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > most_bytes:
            raise DownloadFailed(str(response.url), f"larger than {most_bytes // 1_000_000} MB")
        if time.monotonic() > deadline:
            raise DownloadFailed(str(response.url), "the answer did not end")
    return bytes(body)


def _host_of(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower().removeprefix("www.")
    except ValueError:
        return ""
