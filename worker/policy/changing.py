"""Checks a change to the policy folder, and writes it whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from infra.errors import Refused
from infra.policy.editor import Folder
from infra.policy.files import RULES_FILE, Changes, is_procedure_file, policy_files
from infra.policy.mistakes import LocatedYaml, Mistake, PolicyInvalid
from worker.policy.folder import PolicyFolder, default_policy_path, digest_of, read_texts
from worker.policy.procedure_files import read_procedure
from worker.procedures.procedure import Procedure

_ADDRESSES = ("lookup", "run")


def read_folder(path: Path, today: date) -> Folder:
    is_own = bool(policy_files(path))
    nearest = next(each for each in (path.absolute(), *path.absolute().parents) if each.exists())
    parts = {nearest, *(each for file in policy_files(path) for each in (file, file.parent))}
    can_write = nearest.is_dir() and all(os.access(each, os.W_OK) for each in parts)
    folder = Folder(str(path.absolute()), {}, "", RULES_FILE, is_own, can_write)
    try:
        texts = read_texts(path if is_own else default_policy_path())
    except PolicyInvalid as error:
        # With a file unread, a save could neither be checked nor taken back.
        return replace(folder, is_writable=False, mistakes=error.mistakes)
    folder = replace(folder, texts=texts, digest=digest_of(texts))
    try:
        policies = PolicyFolder(texts).from_day(today)
    except PolicyInvalid as error:
        with_rules = [name for name in texts if name.endswith(".md") and "\nrules:" in texts[name]]
        return replace(folder, rules_file=max(with_rules, default=RULES_FILE), mistakes=error.mistakes)
    policy = policies[today]
    later = ((day, each.rules_file) for day, each in policies.items() if each.version != policy.version)
    return replace(
        folder,
        rules_file=policy.rules_file,
        next_rules=next(later, None),
        sample_clauses=sum(clause.from_sample for clause in policy.clauses),
    )


def changed(texts: Mapping[str, str], changes: Changes) -> dict[str, str]:
    return {name: text for name, text in {**texts, **changes}.items() if text is not None}


def check_change(folder: Folder, changes: Changes, in_force: Mapping[str, Procedure], today: date) -> None:
    """Raises PolicyInvalid. Files with mistakes may be mended one at a time."""
    for name, text in changes.items():
        if text is not None and is_procedure_file(name):
            before = _addresses_before(name, folder.texts.get(name), in_force)
            if mistakes := list(_address_changes(name, text, before, folder.path)):
                raise PolicyInvalid(*mistakes)
    try:
        PolicyFolder(changed(folder.texts, changes)).from_day(today)
    except PolicyInvalid as error:
        faulty = {mistake.file for mistake in folder.mistakes}
        is_mending = faulty >= changes.keys() and all(each.file not in changes for each in error.mistakes)
        if not is_mending:
            raise


def _addresses_before(name: str, text: str | None, in_force: Mapping[str, Procedure]) -> dict[str, object]:
    if text is None:
        return {}
    try:
        return LocatedYaml.parse(text, name).values
    except PolicyInvalid:
        return _addresses_of(in_force.get(Path(name).stem))


def _addresses_of(procedure: Procedure | None) -> dict[str, object]:
    return {key: getattr(procedure, key, None) for key in _ADDRESSES}


def _address_changes(name: str, text: str, before: Mapping[str, object], path: str) -> Iterator[Mistake]:
    """Compares what the workers' own reader makes of the text, so no way of writing it gets past."""
    for key, address in _addresses_of(read_procedure(text, name)).items():
        if address != before.get(key):
            remedy = f"put back `{key}: {before[key]}`" if before.get(key) else "take it out"
            yield LocatedYaml.parse(text, name).mistake(
                (key,),
                f"`{key}` cannot be added, changed or removed from the browser. To save the rest, {remedy}. "
                f"Your ops engineer sets it in {Path(path, name)}",
            )


def write_files(root: Path, files: Changes) -> None:
    with writing(root, files):
        pass


@contextmanager
def writing(root: Path, files: Changes) -> Iterator[None]:
    """Every file is on the disk before the first takes its place. If anything fails, all go back."""
    with ExitStack() as undo, ExitStack() as tidy:
        try:
            # A file that is a link stays one, and a link that is removed leaves its target alone.
            texts = {(root / name).resolve(): text for name, text in files.items() if text is not None}
            staged = {place: _staged(place, text, tidy) for place, text in texts.items()}
            for place in (*staged, *(root / name for name, text in files.items() if text is None)):
                was = place.read_bytes() if place.exists() else None
                if place in staged:
                    staged[place].replace(place)
                else:
                    place.unlink()
                undo.callback(_put_back, place, was)
        except OSError as error:
            raise Refused(f"{root} cannot be written to ({error.strerror}), so nothing was changed") from None
        yield
        undo.pop_all()


def _staged(place: Path, content: str | bytes, tidy: ExitStack) -> Path:
    place.parent.mkdir(parents=True, exist_ok=True)
    staged = place.with_name(f".{secrets.token_hex(8)}.tmp")
    with staged.open("xb") as file:
        tidy.callback(staged.unlink, missing_ok=True)
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())
    with suppress(FileNotFoundError):
        shutil.copymode(place, staged)
    return staged


def _put_back(place: Path, content: bytes | None) -> None:
    if content is None:
        place.unlink()
        return
    with ExitStack() as tidy:
        _staged(place, content, tidy).replace(place)
