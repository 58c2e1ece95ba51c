"""Commands for setting up."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.terminal import BAD_INPUT, DayFirst, counted, fail, open_runtime, say, start_loading

if TYPE_CHECKING:
    from support_copilot.runtime import Runtime

orders = typer.Typer(
    help="Import the orders that refunds and shipping answers rest on.", no_args_is_help=True
)


def init(
    company: Annotated[str | None, typer.Option(metavar="NAME", help="Signs the replies.")] = None,
    limit: Annotated[
        str | None, typer.Option(metavar='"USD 200"', help="A refund above this needs a person.")
    ] = None,
    window: Annotated[
        int | None, typer.Option(min=0, metavar="DAYS", help="How long after a payment it can be refunded.")
    ] = None,
    sample: Annotated[
        bool, typer.Option("--sample", help="Copy the sample company's policy instead.")
    ] = False,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="openai:NAME, anthropic:NAME, compatible:NAME or builtin."),
    ] = None,
    model_base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The model's server. A compatible: model needs it.")
    ] = None,
    prose: Annotated[
        bool | None, typer.Option("--prose/--no-prose", help="Whether an LLM may word verified answers.")
    ] = None,
) -> None:
    """Create the store, a policy folder and .env, and choose a model. Run it again to change any of them.

    At a terminal it asks. In a script, what is not given stays as it is: at first, USD 200 and 30 days.
    """
    from infra.settings import Settings
    from support_copilot.cli import model_setup
    from support_copilot.runtime import Runtime

    # Bad options are refused before anything is made.
    if limit is not None:
        _checked_limit(limit)
    asks_for_model, choice = model is None and _at_terminal(), None
    if asks_for_model and model_base_url:
        model_setup.checked_url(model_base_url)
    elif not asks_for_model and (model, model_base_url, prose) != (None, None, None):
        choice = model_setup.from_options(model, model_base_url, prose)
    # A wrong model in .env must not stop the command that replaces it.
    with Runtime(Settings.load(model="builtin") if choice or asks_for_model else Settings.load()) as runtime:
        print(f"Store:  {runtime.store.engine.url}")
        _make_policy(runtime, company, limit, window, sample)
        configured, folder = runtime.settings.policy, runtime.settings.policy_folder
    if configured is None:
        env = Path(".env")
        env.touch(mode=0o600)
        with env.open("a", encoding="utf-8") as file:
            file.write("\n" * bool(env.stat().st_size) + f"SUPPORT_COPILOT_POLICY={folder}\n")
        print("Wrote SUPPORT_COPILOT_POLICY to .env")
    if asks_for_model:
        choice = model_setup.ask(model_base_url, prose)
    if choice:
        model_setup.save_and_try(choice)
    say("Next: `articles import SOURCE`, `orders import FILE` and `up`.")


def _make_policy(
    runtime: "Runtime", company: str | None, limit: str | None, days: int | None, sample: bool
) -> None:
    from approvals.policy.saving import save
    from support_copilot.policy_editor import FolderEditor
    from worker.policy.changing import changed, write_files
    from worker.policy.starter import Limit, sample_files, with_answers

    editor, path = FolderEditor(runtime), runtime.settings.policy_folder
    folder, has_answers = editor.read(), (company, limit, days) != (None, None, None)
    is_new = not folder.is_own
    if not (is_new or has_answers):
        print(f"Policy: {path} (kept as it is; --company, --limit and --window change it)")
        return
    if is_new and sample:
        write_files(path, sample_files())
        folder = editor.read()
        say("This is an imaginary company's policy. Rewrite its pages before customers see them.")
    elif not has_answers and _at_terminal():
        company = typer.prompt("Your company's name, to sign replies", default="", show_default=False)
        limit = typer.prompt("A refund needs a person above", default="USD 200", value_proc=_checked_limit)
        days = typer.prompt("Days in which a payment can be refunded", default=30, value_proc=_checked_days)
    changes = with_answers(folder, company, Limit.parse(limit) if limit else None, days)
    if is_new:
        # With no audit entry, the store is still empty enough to restore a backup into.
        editor.check(folder, changes)
        write_files(path, changed(folder.texts, changes))
    elif changes:
        save(runtime.store, editor, folder, changes, "Company and refunds", "init", "command")
    rules = runtime.policy.on(runtime.store.now().date()).rules
    limits = rules.placeholders()["approval_limit"]
    print(f"Policy: {path} (a limit of {limits}, and a {rules.window_days}-day window)")


def _at_terminal() -> bool:
    return sys.stdin.isatty()


def _checked_limit(words: str) -> str:
    from worker.policy.starter import Limit

    try:
        Limit.parse(words)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    return words


def _checked_days(days: object) -> int:
    if not str(days).strip().isdecimal():
        raise typer.BadParameter("give a whole number of days")
    return int(str(days))


@orders.command("import")
def import_orders(
    file: Annotated[Path, typer.Argument(help="CSV, xlsx or JSON, or a Shopify or Stripe export.")],
    day_first: DayFirst = None,
    lower_refunds: Annotated[
        bool, typer.Option("--lower-refunds", help="Believe a file that shows less refunded than before.")
    ] = False,
) -> None:
    """Import orders. One that is already there is replaced, but keeps its earlier refunds."""
    from support_copilot.loading import load_orders

    loaded = start_loading()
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
    from worker.text.encoder import load_encoder
    from worker.understanding.classifier.training import CannotTrain
    from worker.understanding.classifier.training import train as train_weights

    try:
        train_weights(load_encoder(Settings.load().encoder), files, out, report=say)
    except CannotTrain as error:
        fail(error, BAD_INPUT)
    print(f"Wrote {out}. Set SUPPORT_COPILOT_WEIGHTS={out} and restart the workers to use it.")
