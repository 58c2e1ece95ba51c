import json
import logging
import smtplib
import subprocess
import sys

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from infra.contracts import Ticket
from infra.observability.logs import JsonFormatter, LineFormatter
from infra.store import Store

MARKER = "zebra-marker-7731"


def logged(logger, message, *arguments, error=None, formatter=JsonFormatter, **extra):
    failure = error and (type(error), error, error.__traceback__)
    record = logging.getLogger(logger).makeRecord(
        logger, logging.ERROR, "file.py", 1, message, arguments, failure, extra=extra
    )
    return formatter().format(record)


def caught(action):
    with pytest.raises(Exception, match=MARKER) as failure:
        action()
    return failure.value


def test_a_line_carries_the_ticket_id_as_json_or_as_words():
    fields = json.loads(logged("worker.triage", "Decided", ticket_id="T-1"))
    assert fields.items() >= {"level": "error", "message": "Decided", "ticket_id": "T-1"}.items()
    line = logged("worker.triage", "Decided", ticket_id="T-1\x1b[2J\nforged", formatter=LineFormatter)
    assert line.endswith("error   Decided  ticket_id=T-1 [2J forged")


@pytest.mark.parametrize("formatter", [JsonFormatter, LineFormatter])
def test_an_exception_is_logged_by_type_and_place_without_its_message(formatter):
    def wrapped():
        try:
            Ticket(body="", customer_email=MARKER)
        except ValueError as error:
            raise RuntimeError(MARKER) from error

    line = logged("worker.triage", "Failed", error=caught(wrapped), formatter=formatter)
    assert "RuntimeError from ValidationError" in line
    assert "in wrapped" in line
    assert MARKER not in line


@pytest.mark.parametrize(
    "error", [KeyError(MARKER), OSError(2, "No such file", MARKER), smtplib.SMTPDataError(550, MARKER)]
)
def test_an_exception_passed_as_an_argument_loses_its_message_too(error):
    line = logged("producers.mail", "Failed: %s", error, cause=error)
    assert type(error).__name__ in line
    assert MARKER not in line


def test_a_database_error_does_not_quote_the_row(postgres):
    store = Store(postgres.new_database())
    with store.read() as connection:
        error = caught(lambda: connection.execute(text("SELECT CAST(:body AS integer)"), {"body": MARKER}))
    store.close()
    assert isinstance(error, DBAPIError)
    line = logged("infra.queues.consumer", "Failed: %s", error, error=error)
    assert "InvalidTextRepresentation" in line
    assert MARKER not in line


@pytest.mark.parametrize(
    ("logger", "message", "arguments"),
    [
        ("celery.app.trace", "Task %(name)s raised %(exc)s", ({"name": "x", "exc": MARKER},)),
        ("celery.worker.consumer", "Received an unknown message: %r", ([{"body": MARKER}],)),
        ("uvicorn.access", '%s - "%s %s HTTP/%s" %d', ("client", "GET", f"/?q={MARKER}", "1.1", 200)),
        ("asyncio", f"Task exception was never retrieved: {MARKER}", ()),
        ("other", ValueError(MARKER), ()),
        ("other", "Too few: %s %s", (MARKER,)),
    ],
)
def test_a_library_cannot_quote_what_it_was_handling(logger, message, arguments):
    line = logged(logger, message, *arguments, data={"args": MARKER})
    assert json.loads(line)["logger"] == logger
    assert MARKER not in line


def test_warnings_and_uncaught_exceptions_go_through_the_log():
    program = """
import sys, threading, warnings
from infra.observability.logs import configure_logging
configure_logging(service=True)
warnings.warn(sys.argv[1])
thread = threading.Thread(target=int, args=[sys.argv[1]]); thread.start(); thread.join()
float(sys.argv[1])
"""
    result = subprocess.run(
        [sys.executable, "-c", program, MARKER], capture_output=True, text=True, timeout=60
    )
    levels = [json.loads(line)["level"] for line in result.stderr.splitlines()]
    assert (result.returncode, levels) == (1, ["warning", "critical", "critical"])
    assert MARKER not in result.stderr
