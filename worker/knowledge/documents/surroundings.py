"""What a page takes from the rest of its site."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urljoin


class Surroundings:
    """Those of a page that stands alone. A folder's pages can also include and link to its other files."""

    def __init__(self, url: str | None = None, variables: Mapping[str, Any] | None = None) -> None:
        self.url = url
        self.variables = variables or {}
        self.appended = ""
        """Markdown that the builder adds to every page, such as the addresses of links."""

    def include(self, target: str) -> "tuple[str, Surroundings] | None":
        """Another file's text, and its own surroundings. None if there is no such file."""
        return None

    def address(self, href: str) -> str:
        """Where a link leads. Raises ValueError."""
        return urljoin(self.url or "", href)
