"""The latest run of each slow piece of setting up, such as an import or a backtest."""

from datetime import datetime

from sqlalchemy import Connection, update

from infra.store.upkeep_tables import setup_runs

DETAILS_KEPT_DAYS = 30
UNDER_WAY = ("running", "asking", "stopping")


def forget_details(connection: Connection, before: datetime) -> None:
    """A report quotes tickets, and so can the note on a bad row. The counts stay."""
    connection.execute(update(setup_runs).where(setup_runs.c.report_at < before).values(report=None))
    connection.execute(update(setup_runs).where(setup_runs.c.started_at < before).values(notes=[]))


def erase_details(connection: Connection) -> None:
    """A report's addresses are masked, so nobody can tell whose words it holds. One in the making stops."""
    connection.execute(update(setup_runs).values(report=None, notes=[]))
    in_the_making = (setup_runs.c.task == "backtest") & setup_runs.c.state.in_(UNDER_WAY)
    stopped = {"state": "stopped", "token": "", "lines": ["A customer was erased meanwhile. Run it again."]}
    connection.execute(update(setup_runs).where(in_the_making).values(stopped))
