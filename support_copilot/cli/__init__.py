"""The command line. Each command imports what it needs when it runs, so that --help stays quick."""

import atexit
import gc
import io
import os
import sys

import typer

from support_copilot.cli import (
    approvals,
    articles,
    backtest,
    data,
    golden,
    history,
    mailbox,
    outages,
    policy,
    procedures,
    replies,
    reporting,
    running,
    secret_key,
    serving,
    setup,
    threads,
    tickets,
    watching,
)
from support_copilot.cli.terminal import explain_failure, say

app = typer.Typer(
    help="Triage support tickets safely: the agent answers, and a person settles money and account access.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.add_typer(serving.app)
app.command(rich_help_panel="Try it")(tickets.triage)
app.add_typer(backtest.app)
app.command(rich_help_panel="Run")(running.worker)
app.command(rich_help_panel="Run")(tickets.submit)
app.command(rich_help_panel="Set up")(setup.init)
app.command(rich_help_panel="Set up")(setup.train)
app.command(rich_help_panel="Set up")(running.migrate)
app.add_typer(articles.app, name="articles", rich_help_panel="Set up")
app.add_typer(history.app, name="history", rich_help_panel="Set up")
app.add_typer(mailbox.app, name="mail", rich_help_panel="Set up")
app.add_typer(setup.orders, name="orders", rich_help_panel="Set up")
app.add_typer(policy.app, name="policy", rich_help_panel="Set up")
app.add_typer(procedures.app, name="procedures", rich_help_panel="Set up")
app.add_typer(approvals.app)
app.add_typer(threads.app)
app.add_typer(replies.app)
app.add_typer(outages.app, name="outages", rich_help_panel="Review")
app.add_typer(watching.app)
app.add_typer(reporting.app)
app.add_typer(golden.app, name="golden", rich_help_panel="Improve")
app.add_typer(data.app)
app.add_typer(secret_key.app)


@app.callback()
def _start() -> None:
    from infra.observability.logs import configure_logging

    configure_logging(service=False)


def _spare_the_processor() -> None:
    # Our matrices are small, and NumPy's idle threads would spin on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage, and at exit nothing needs collecting.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def _unquote_environment() -> None:
    """Read each variable as `.env` would be read. Compose passes that file's lines on with their quotes."""
    from dotenv import dotenv_values

    for name, raw in os.environ.copy().items():
        value = dotenv_values(stream=io.StringIO(f"VALUE={raw}"), interpolate=False).get("VALUE")
        os.environ[name] = raw if value is None else value


def main() -> None:
    if os.environ.pop("SUPPORT_COPILOT_RAW_ENV", None) == "true":
        _unquote_environment()
    _spare_the_processor()
    try:
        app(prog_name="support-copilot")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if (failure := explain_failure(error)) is None:
            raise
        message, status = failure
        say(f"error: {message}")
        sys.exit(status)
