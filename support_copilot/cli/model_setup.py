"""The part of `init` that chooses a model, saves it in `.env` and tries it."""

import logging
import os
from dataclasses import dataclass, field, replace
from pathlib import Path

import typer
from dotenv import dotenv_values, set_key, unset_key

from infra.settings import PREFIX, Settings, SettingsInvalid
from support_copilot.cli.terminal import say

_ENV = Path(".env")
_MODEL, _BASE_URL, _KEY, _PROSE = (f"{PREFIX}MODEL{end}" for end in ("", "_BASE_URL", "_API_KEY", "_PROSE"))
_OLLAMA_URL = "http://localhost:11434/v1"
_MENU = {
    "compatible": "Ollama or another local server",
    "openai": "OpenAI",
    "anthropic": "Anthropic",
    "builtin": "None: use the built-in model",
}


@dataclass(frozen=True)
class Choice:
    model: str
    base_url: str = ""
    prose: bool | None = None
    """None leaves the setting as it is."""
    typed_key: str = field(default="", repr=False)

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def key_names(self) -> list[str]:
        """In the order in which a worker looks."""
        return [_KEY] if self.provider == "compatible" else [_KEY, f"{self.provider.upper()}_API_KEY"]


def from_options(model: str | None, base_url: str | None, prose: bool | None) -> Choice:
    """What is not given stays as it is. Raises BadParameter."""
    choice = Choice(_checked_model(_current().model if model is None else model), prose=prose)
    if choice.model == "builtin" and (base_url or prose):
        raise typer.BadParameter("the built-in model has no address and writes no prose; give --model too")
    choice = replace(choice, base_url=_address(choice.provider, base_url))
    if choice.provider == "compatible" and not choice.base_url:
        raise typer.BadParameter(f"a compatible: model needs --model-base-url, such as {_OLLAMA_URL}")
    return choice


def ask(base_url: str | None, prose: bool | None) -> Choice:
    """An option that was given answers its question."""
    provider = _ask_provider()
    if provider == "builtin":
        return Choice("builtin")
    address = _address(provider, base_url)
    if provider == "compatible" and not base_url:
        address = typer.prompt("The server's address", default=address or _OLLAMA_URL, value_proc=checked_url)
    before, _, name = _current().model.partition(":")
    model = typer.prompt(
        "The model's name, as its provider lists it",
        default=name if before == provider and name else None,
        value_proc=lambda typed: _checked_model(f"{provider}:{typed.strip().removeprefix(f'{provider}:')}"),
    )
    choice = Choice(model, address)
    typed_key = _ask_key(choice)
    if prose is None:
        prose = typer.confirm(
            "May it word answers itself? Each is verified against your articles (recommended)",
            default=_setting(_PROSE).lower() not in ("false", "f", "no", "n", "off", "0"),
        )
    return replace(choice, prose=prose, typed_key=typed_key)


def save_and_try(choice: Choice) -> None:
    """A model that fails stays saved, since its server may only be stopped."""
    values = {_MODEL: choice.model, _BASE_URL: choice.base_url}
    if choice.prose is not None:
        values[_PROSE] = str(choice.prose).lower()
    overriding = [name for name, value in values.items() if os.environ.get(name, "") not in ("", value)]
    if choice.typed_key:
        name, _ = _find_key(choice) or (choice.key_names[-1], "")
        values[name] = choice.typed_key
    if _leaves_its_key_behind(choice) and _KEY not in values:
        values[_KEY] = ""
        say(f"Removed {_KEY} from .env, so that the last model's key goes to no other server.")
    _write(values)
    print(f"Model:  {choice.model} (saved in .env)")
    if overriding:
        say(f"warning: the environment overrides .env. Unset {' and '.join(overriding)}.")
        say("Then try the model with `support-copilot status --check`.")
    elif choice.model != "builtin":
        _try(choice)


def checked_url(url: str) -> str:
    from worker.agent.models.endpoints import Endpoint

    try:
        settings = Settings.load(model="compatible:any", model_base_url=url, model_api_key="any")
        return Endpoint.read(settings).base_url or ""
    except SettingsInvalid:
        raise typer.BadParameter(f"give an address such as {_OLLAMA_URL}") from None


def _checked_model(model: str) -> str:
    provider, _, name = model.partition(":")
    is_llm = provider in _MENU and provider != "builtin" and name.split() == [name]
    if not (is_llm or model == "builtin"):
        raise typer.BadParameter(
            "a model is builtin, openai:NAME, anthropic:NAME or compatible:NAME, with no spaces"
        )
    return model


def _ask_provider() -> str:
    providers = {str(number): provider for number, provider in enumerate(_MENU, 1)}

    def chosen(typed: str) -> str:
        if typed.strip() not in providers:
            raise typer.BadParameter(f"give a number from 1 to {len(providers)}")
        return providers[typed.strip()]

    print("\nWhich model should read tickets? An LLM is recommended: it answers many more of them.")
    for number, provider in providers.items():
        print(f"  {number}  {_MENU[provider]}")
    in_use = _setting(_MODEL).partition(":")[0]
    default = next((number for number, provider in providers.items() if provider == in_use), "1")
    return str(typer.prompt("Model", default=default, value_proc=chosen))


def _ask_key(choice: Choice) -> str:
    name, place = _find_key(choice) or ("", "")
    if name and os.environ.get(name):
        print(f"Using {name} from the environment. It is not copied to .env, so workers need it too.")
        return ""
    without = "if the server needs none" if choice.provider == "compatible" else "to add it later"
    question = f"API key (hidden; Enter {f'keeps the one in {place}' if name else without})"
    return str(typer.prompt(question, default="", show_default=False, hide_input=True)).strip()


def _try(choice: Choice) -> None:
    from worker.agent.models.llm import check_model

    say("Trying it with one small call...")
    logging.disable(logging.WARNING)  # the log would say the same as we do
    try:
        problem = check_model(Settings.load())
    finally:
        logging.disable(logging.NOTSET)
    if problem is None:
        print("The model works.")
        return
    say(f"warning: the model does not work yet. {problem}")
    if found := _find_key(choice):
        say(f"The key is {found[0]}, in {found[1]}.")
    if choice.provider == "compatible" and problem.startswith(("model_unavailable", "model_not_found")):
        say("The server must be running and have the model (`ollama pull NAME`). Most addresses end in /v1.")
    say("Mend it, and run `init` again or `status --check`. The rest is set up.")


def _address(provider: str, given: str | None) -> str:
    """An address outlives a change of model, but not one of provider."""
    if given is not None:
        return given and checked_url(given)
    current = _current()
    return current.base_url if provider == current.provider != "builtin" else ""


def _find_key(choice: Choice) -> tuple[str, str] | None:
    """The name of the key that a worker would use, and where it is."""
    for name in choice.key_names:
        if os.environ.get(name):
            return name, "the environment"
        if _saved(name) and not (name == _KEY and _leaves_its_key_behind(choice)):
            return name, ".env"
    return None


def _leaves_its_key_behind(choice: Choice) -> bool:
    """The general key goes to whichever server is set, so it must not follow us to a new one."""
    before = Choice(_saved(_MODEL), _saved(_BASE_URL).rstrip("/"))
    moved = (before.provider, before.base_url) != (choice.provider, choice.base_url.rstrip("/"))
    return bool(_saved(_KEY)) and before.provider in _MENU and before.provider != "builtin" and moved


def _current() -> Choice:
    """Read without checks, so that `init` can mend a setting that is wrong."""
    return Choice(_setting(_MODEL) or "builtin", _setting(_BASE_URL))


def _setting(name: str) -> str:
    return os.environ.get(name) or _saved(name)


def _saved(name: str) -> str:
    return dotenv_values(_ENV).get(name) or ""


def _write(values: dict[str, str]) -> None:
    """An empty value removes its line."""
    file = _ENV.resolve()  # set_key would put a file in a link's place
    file.touch(mode=0o600)
    file.chmod(0o600)
    for name, value in values.items():
        if value:
            set_key(file, name, value, quote_mode="auto")
        elif _saved(name):
            unset_key(file, name)
