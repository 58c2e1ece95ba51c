"""Loads cases. A folder is a dataset: `dataset.yaml` names it, and gives its cases their defaults."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import Field

from golden.cases.case import Case, Name
from golden.cases.files import (
    Format,
    Record,
    read_data,
    read_record,
    validated,
    write_data,
    write_record,
)
from infra.errors import Refused
from infra.tabular.rows import UnreadableFile

_DATASET_FILE = "dataset.yaml"
_SUFFIXES = (".yaml", ".yml", ".json")


class Dataset(Record):
    format: Format = 1
    name: Name
    version: int
    defaults: dict[str, Any] = Field(default={})


def bundled_cases() -> Path:
    return Path(str(files("golden") / "cases"))


def load_suite(team: Path, chosen: Sequence[Path] = ()) -> list[Case]:
    """The chosen files, folders or bundled datasets. By default, all bundled cases and the team's."""
    if not chosen:
        return load_cases([bundled_cases(), *([team / "cases"] if (team / "cases").is_dir() else [])])
    paths = []
    for path in chosen:
        if not path.exists() and (bundled_cases() / path).exists():
            path = bundled_cases() / path
        paths.append(path / "cases" if (path / "cases").is_dir() else path)
    return load_cases(paths)


def load_cases(paths: Sequence[Path]) -> list[Case]:
    """Raises UnreadableFile with every mistake: a suite that ran without some of its cases would mislead."""
    cases: dict[str, tuple[Case, Path]] = {}
    mistakes = []
    for file in dict.fromkeys(file for path in paths for file in case_files(path)):
        try:
            entries = list(_entries(file))
        except UnreadableFile as error:
            mistakes.append(str(error))
            continue
        for number, entry in enumerate(entries, 1):
            try:
                case = validated(Case, entry, f"{file}: case {entry.get('id', number)}")
            except UnreadableFile as error:
                mistakes.append(str(error))
                continue
            if case.id in cases:
                mistakes.append(f"{file}: the id {case.id} is already used in {cases[case.id][1]}")
            cases[case.id] = case, file
    if mistakes or not cases:
        raise UnreadableFile(
            "\n".join(dict.fromkeys(mistakes)) or f"no cases in {', '.join(map(str, paths))}"
        )
    return [case for case, _ in cases.values()]


def case_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix in _SUFFIXES and file.name[0] != ".")
    return sorted(file for file in found if file.name != _DATASET_FILE)


def _entries(file: Path) -> Iterator[dict[str, Any]]:
    defaults: dict[str, Any] = {}
    if (file.parent / _DATASET_FILE).is_file():
        dataset = read_record(Dataset, file.parent / _DATASET_FILE)
        defaults = {**dataset.defaults, "dataset": dataset.name, "dataset_version": dataset.version}
    content = read_data(file)
    for entry in content if isinstance(content, list) else [content]:
        if not isinstance(entry, dict):
            raise UnreadableFile(f"{file}: expected a case, or a list of cases")
        merged = defaults | entry
        if isinstance(entry.get("policy"), dict) and isinstance(defaults.get("policy"), str):
            merged["policy"] = {"version": defaults["policy"]} | entry["policy"]
        yield merged


def add_case(team: Path, case: Case, existing: Sequence[Case]) -> Path:
    """Only a case that was kept for reading is replaced."""
    folder = team / "cases"
    path = folder / f"{case.id}.yaml"
    if any(other.id == case.id and not (other.reading_only and path.exists()) for other in existing):
        raise Refused(f"{folder} already has the case {case.id}; edit it, or delete it to capture it again")
    if not (folder / _DATASET_FILE).exists():
        write_record(folder / _DATASET_FILE, Dataset(name="team", version=1))
    content = case.model_dump(mode="json", exclude_defaults=True, exclude={"dataset", "dataset_version"})
    # Whatever the dataset's defaults say, a customer's words start with the fewest rights.
    fixed = case.model_dump(mode="json", include={"format", "id", "version", "rights", "role", "gating"})
    for step in content["steps"]:
        step |= {labels: step.pop(labels) for labels in ("expect", "forbid") if labels in step}
    write_data(path, fixed | content)
    return path
