"""Commands for setting up."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from support_copilot.cli.terminal import BAD_INPUT, DayFirst, counted, fail, open_runtime, say

orders = typer.Typer(
    help="Import the orders that refunds and shipping answers rest on.", no_args_is_help=True
)


def init() -> None:
    """Create the store, a policy folder to edit, and a .env that points at it. Overwrites nothing."""
    from worker.policy.folder import sample_policy_path

    with open_runtime() as runtime:
        print(f"Store:  {runtime.store.engine.url}")
        configured = runtime.settings.policy
    folder = configured or Path("policy")
    if folder.exists():
        print(f"Policy: {folder} (kept as it is)")
    else:
        shutil.copytree(sample_policy_path(), folder, copy_function=shutil.copyfile)
        print(f"Policy: {folder} (a copy of the sample)")
    if configured is None:
        env = Path(".env")
        env.touch(mode=0o600)
        with env.open("a", encoding="utf-8") as file:
            file.write("\n" * bool(env.stat().st_size) + f"SUPPORT_COPILOT_POLICY={folder}\n")
        print("Wrote SUPPORT_COPILOT_POLICY to .env")
    say("Next: edit the policy, then run `policy check`, `orders import FILE` and `up`.")


@orders.command("import")
def import_orders(
    file: Annotated[Path, typer.Argument(help="CSV, xlsx or JSON, or a Shopify or Stripe export.")],
    day_first: DayFirst = None,
    lower_refunds: Annotated[
        bool, typer.Option("--lower-refunds", help="Believe a file that shows less refunded than before.")
    ] = False,
) -> None:
    """Import orders. One that is already there is replaced, but keeps its earlier refunds."""
    from support_copilot.cli.loading import Loaded, load_orders

    loaded = Loaded()
    with open_runtime() as runtime:
        load_orders(runtime.store, file, loaded, day_first, lower_refunds=lower_refunds)
    print(f"Imported {counted(loaded.orders, 'order')}.")
    if loaded.problems:
        say(f"Left out {counted(loaded.problems, 'row')}.")
        raise typer.Exit(BAD_INPUT)


def train(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Labelled examples as JSON Lines.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")] = Path(
        "weights.npz"
    ),
) -> None:
    """Retrain the built-in model with your own examples added to ours."""
    from infra.settings import Settings
    from worker.knowledge.encoder import load_encoder
    from worker.understanding.classifier.training import CannotTrain
    from worker.understanding.classifier.training import train as train_weights

    try:
        train_weights(load_encoder(Settings.load().encoder), files, out, report=say)
    except CannotTrain as error:
        fail(error, BAD_INPUT)
    print(f"Wrote {out}. Set SUPPORT_COPILOT_WEIGHTS={out} and restart the workers to use it.")
