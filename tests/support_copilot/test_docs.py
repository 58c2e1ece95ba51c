"""The manual lists the whole public surface, and its links lead somewhere."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from typer.main import get_command

import support_copilot
from infra.settings import PREFIX, EnvSettings
from support_copilot.cli import app

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
REFERENCE = PAGES[ROOT / "docs" / "reference.md"]


def commands(group, prefix=""):
    for name, command in group.commands.items():
        yield from commands(command, f"{prefix}{name} ") if hasattr(command, "commands") else [prefix + name]


def test_every_command_and_export_is_in_the_reference():
    names = [*commands(get_command(app)), *support_copilot.__all__]
    assert [name for name in names if not re.search(f"`{name}[` ]", REFERENCE)] == []


def test_every_setting_is_in_the_manual():
    for path in ROOT.glob("[!.t]*/**/*.py"):
        if "(EnvSettings)" in path.read_text(encoding="utf-8"):
            import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    ours = [
        group for group in EnvSettings.__subclasses__() if group.model_config["env_prefix"].startswith(PREFIX)
    ]
    names = [
        field.validation_alias or (group.model_config["env_prefix"] + name).upper()
        for group in ours
        for name, field in group.model_fields.items()
    ]
    manual = "\n".join(PAGES.values())
    # A whole name, in full or as code without the prefix: `MODEL_PROSE` does not document MODEL.
    documented = {*re.findall(rf"{PREFIX}(\w+)", manual), *re.findall(r"`([A-Z][A-Z0-9_]*)[`=]", manual)}

    assert f"{PREFIX}IMAP_URL" in names
    assert [name for name in names if name.removeprefix(PREFIX) not in documented] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        headings = re.findall(r"^#+ (.*)", PAGES.get(path, ""), re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
        ], anchor
