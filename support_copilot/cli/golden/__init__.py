"""The golden commands, in the order in which a mistake passes through them."""

from collections.abc import Callable

import typer

from support_copilot.cli.golden import capture, export, release, runs

app = typer.Typer(
    help="Turn mistakes into cases, prove fixes and gate releases. Start with `run`.", no_args_is_help=True
)

_PANELS: dict[str, tuple[Callable[..., None], ...]] = {
    "1. Catch a mistake": (capture.report, capture.capture),
    "2. Prove the fix": (runs.run, runs.compare),
    "3. Release it": (release.sign, runs.rescore, release.gate, release.release),
    "4. Watch it": (capture.incident,),
    "More": (runs.measure,),
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(export.app, name="export", rich_help_panel="More")
