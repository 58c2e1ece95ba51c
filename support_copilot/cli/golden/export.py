"""Commands that take cases and runs elsewhere."""

import json
from typing import Annotated

import typer

from support_copilot.cli.golden.shared import LAST_RUN, RunFolder, refusals, team_cases
from support_copilot.cli.terminal import fail, say

app = typer.Typer(help="Export cases for training, or a run to MLflow.", no_args_is_help=True)


@app.command()
def training(case_ids: Annotated[list[str], typer.Argument(metavar="CASE...", help="Case ids.")]) -> None:
    """Print cases as examples for `train`. Prints nothing if any of them may not be used."""
    from golden.capture.incident import load_incidents
    from golden.cases.suite import bundled_cases, load_cases
    from golden.exports.training import examples, objections
    from golden.settings import team_folder

    with refusals():
        suite, incidents = [*load_cases([bundled_cases()]), *team_cases()], load_incidents(team_folder())
    by_id = {case.id: case for case in suite}
    refused = False
    for case_id in dict.fromkeys(case_ids):
        found = (
            list(objections(by_id[case_id], suite, incidents))
            if case_id in by_id
            else ["there is no such case"]
        )
        if found:
            refused = True
            say(f"{case_id}: {'; '.join(found)}")
    if refused:
        fail("nothing was exported")
    for case_id in dict.fromkeys(case_ids):
        for example in examples(by_id[case_id]):
            print(json.dumps(example))


@app.command()
def mlflow(
    folder: RunFolder = LAST_RUN,
    *,
    uri: Annotated[
        str,
        typer.Option(envvar="MLFLOW_TRACKING_URI", help="A tracking server, or such as sqlite:///mlflow.db."),
    ],
) -> None:
    """Send a run to MLflow, with transcripts as traces and scores as feedback. Needs the mlflow extra."""
    from golden.exports.tracking import EXPERIMENT, export_run
    from golden.running.run import load_run

    with refusals():
        run_id = export_run(load_run(folder), folder, uri)
    print(f"It is the run {run_id} in the experiment {EXPERIMENT}.")
