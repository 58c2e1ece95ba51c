"""Logging to standard error. A service writes JSON, or plain lines on a terminal, and never ticket text.

Exceptions and libraries quote whatever they were handling, so a service logs only what cannot hold it:
an exception's type and frames, and a library's message template.
"""

import json
import logging
import re
import sqlite3
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

_OUR_PACKAGES = ("support_copilot", "golden", "worker", "producers", "approvals", "infra")
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}
# Their messages speak of a server, never of the data sent to it.
_CONNECTION_ERRORS = {
    "psycopg.OperationalError",
    "redis.exceptions.ConnectionError",
    "redis.exceptions.TimeoutError",
}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]+")
_WITHHELD = "[withheld]"

log = logging.getLogger(__name__)


def configure_logging(*, service: bool) -> None:
    """A service logs each job. A one-off command logs only what needs attention, and in full."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s", force=True)
    for name in _OUR_PACKAGES:
        logging.getLogger(name).setLevel(logging.INFO if service else logging.WARNING)
    if service:
        logging.root.handlers[0].setFormatter(LineFormatter() if sys.stderr.isatty() else JsonFormatter())
        logging.raiseExceptions = False  # logging's own report of a bad call prints the arguments
        logging.captureWarnings(True)
        sys.excepthook = lambda _type, error, _frames: log.critical("Crashed", exc_info=error)
        threading.excepthook = lambda crash: log.critical("A thread crashed", exc_info=crash.exc_value)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_fields(record), default=str)


class LineFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        del fields["time"], fields["logger"]
        frames = fields.pop("frames", [])
        start = f"{self.formatTime(record, '%H:%M:%S')} {fields.pop('level'):<7} {fields.pop('message')}"
        line = "  ".join([start, *(f"{name}={value}" for name, value in fields.items())])
        return "\n    ".join([_CONTROL.sub(" ", line), *(frames if isinstance(frames, list) else [])])


def describe_error(error: BaseException) -> str:
    """The types of an exception and its causes, up to the first whose message cannot quote a ticket."""
    kinds: dict[str, None] = {}
    for cause in _chain(error):
        kinds[type(cause).__name__] = None
        if detail := _safe_detail(cause):
            return f"{' from '.join(kinds)}: {detail}"
    return " from ".join(kinds)


def _fields(record: logging.LogRecord) -> dict[str, object]:
    ours = _is_ours(record.name)
    fields: dict[str, object] = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": _message(record, ours),
    }
    if ours:
        fields |= {
            name: _safe(value, ours) for name, value in vars(record).items() if name not in _STANDARD_FIELDS
        }
    else:
        fields["source"] = f"{record.filename}:{record.lineno}"
    if record.exc_info and (error := record.exc_info[1]):
        fields["error"] = describe_error(error)
        fields["frames"] = [
            f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
            for cause in reversed(list(_chain(error)))
            for frame, line in traceback.walk_tb(cause.__traceback__)
        ]
    return fields


def _message(record: logging.LogRecord, ours: bool) -> str:
    template, arguments = record.msg, record.args
    if not isinstance(template, str):
        return str(_safe(template, ours))
    if not arguments:
        # Without arguments, a library's message may have been filled in already. Uvicorn's are fixed.
        return template.strip() if ours or record.name == "uvicorn.error" else _WITHHELD
    try:
        if isinstance(arguments, Mapping):
            return (template % {name: _safe(value, ours) for name, value in arguments.items()}).strip()
        return (template % tuple(_safe(value, ours) for value in arguments)).strip()
    except (TypeError, ValueError, KeyError):
        return template


def _safe(value: object, ours: bool) -> object:
    if isinstance(value, BaseException):
        return value if ours and _is_ours(type(value).__module__) else describe_error(value)
    return value if ours or isinstance(value, int | float) else _WITHHELD


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in _OUR_PACKAGES


def _chain(error: BaseException) -> Iterator[BaseException]:
    seen: set[int] = set()
    cause: BaseException | None = error
    while cause is not None and id(cause) not in seen:
        seen.add(id(cause))
        yield cause
        cause = cause.__cause__ or (None if cause.__suppress_context__ else cause.__context__)


def _safe_detail(error: BaseException) -> str | None:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorname", None)
    if isinstance(error, OSError):
        # Some subclasses, such as smtplib's, put a server's reply in strerror.
        return error.strerror if type(error).__module__ in ("builtins", "socket", "ssl") else None
    if _CONNECTION_ERRORS & {f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__}:
        return str(error).partition("\n")[0]
    return None
