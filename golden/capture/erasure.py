"""Removes a customer's captured cases, and the copies of them in runs."""

from pathlib import Path

from golden.capture.personal import customer_hash
from golden.cases.files import read_data, read_text, write_data, write_text
from golden.cases.suite import case_files
from golden.running.output import RUN_FILES, save_run
from golden.running.run import RUN_FILE, Run, load_run
from infra.tabular.rows import UnreadableFile

_RUN_LIST = ".runs"


def remember_run(team: Path, run: Run, folder: Path) -> None:
    """A run can be written anywhere, so the team's folder lists those that hold captured cases."""
    if any(case.source.customer_hash for case in run.record.cases) and folder.resolve() not in _listed(team):
        write_text(team / _RUN_LIST, "".join(f"{path}\n" for path in (*_listed(team), folder.resolve())))
        if not (team / ".gitignore").exists():
            write_text(team / ".gitignore", f"{_RUN_LIST}\n")


def erase_cases(folder: Path, email: str) -> list[Path]:
    """`folder` is the team's. Returns the case files and run folders that were changed or removed."""
    if not folder.is_dir():
        return []
    wanted = customer_hash(email)
    runs = {*_listed(folder), *(file.parent.resolve() for file in folder.rglob(RUN_FILE))}
    changed = [run for run in sorted(runs) if _mentions(run / RUN_FILE, wanted)]
    for run in changed:
        _erase_from_run(run, wanted)
    files = [file for file in case_files(folder) if _mentions(file, wanted)]
    for file in files:
        content = read_data(file)
        if isinstance(content, list) and (others := [case for case in content if wanted not in str(case)]):
            write_data(file, others)
        else:
            file.unlink()
    return [*files, *changed]


def _listed(team: Path) -> list[Path]:
    return list(map(Path, read_text(team / _RUN_LIST).splitlines())) if (team / _RUN_LIST).exists() else []


def _mentions(file: Path, wanted: str) -> bool:
    return file.is_file() and any(wanted.encode(code) in file.read_bytes() for code in ("ascii", "utf-16-le"))


def _erase_from_run(folder: Path, wanted: str) -> None:
    try:
        run = load_run(folder)
    except UnreadableFile:
        for name in RUN_FILES:
            (folder / name).unlink(missing_ok=True)
        return
    kept = [(case, result) for case, result in run.scored if case.source.customer_hash != wanted]
    # The figures stay, so that an erasure never turns a blocked run into a passing one.
    changes = {
        "cases": tuple(case for case, _ in kept),
        "results": tuple(result for _, result in kept),
        "erased_cases": run.record.erased_cases + len(run.scored) - len(kept),
    }
    trials = {case.id: run.trials[case.id] for case, _ in kept}
    save_run(Run.sealed(run.record.model_copy(update=changes), trials), folder)
