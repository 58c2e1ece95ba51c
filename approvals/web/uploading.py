"""The set-up forms that take files. Only an admin's request is read past the usual limit."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException

from approvals.inputs import BadInput, Conflict, optional_text
from approvals.setup.runs import Work
from approvals.setup.steps import PAGES
from approvals.setup.uploads import MOST_BYTES, MOST_FILES, Upload, described, unpack
from approvals.web.auth import Admin, guard_page
from approvals.web.pages.setup import StepName, address_of, step_page
from approvals.web.protection import allow_body
from approvals.web.rendering import redirect
from approvals.web.site import setup_of
from infra.setup import Reading, Result, SetUp, Watcher

_Task = Literal["articles", "orders", "tickets", "history", "backtest"]
_FORM_BYTES = 1000 * MOST_FILES
_DAY_FIRST = {"day": True, "month": False}
_LOOSE_FILES, _FOLDER = "Uploaded files", "Uploaded folder “{}”"


async def _read_form(request: Request, _admin: Admin) -> AsyncIterator[FormData]:
    allow_body(request.scope, MOST_BYTES + _FORM_BYTES)
    try:
        form = await request.form(max_files=MOST_FILES + 1)  # a field with no file chosen counts as one
    except HTTPException as error:
        limits = f"{MOST_BYTES >> 20} MB and {MOST_FILES:,} files"
        raise HTTPException(
            error.status_code, f"an upload is at most {limits}; go back and split it"
        ) from None
    try:
        yield form
    finally:
        await form.close()


router = APIRouter(dependencies=[Depends(_read_form), Depends(guard_page)], include_in_schema=False)


@dataclass(frozen=True)
class _Order:
    work: Work
    about: str
    """For the audit log."""
    files: Sequence[Upload] = ()


@router.post(PAGES + "/start/{task}")
def start(
    request: Request, session: Admin, task: _Task, form: Annotated[FormData, Depends(_read_form)]
) -> Response:
    read_order, step, way = _FORMS[task]
    setup, own_runs = setup_of(request)
    try:
        order = read_order(setup, form)
        own_runs.start(task, session.name, order.work, order.about, order.files)
    except (BadInput, Conflict) as error:
        return step_page(request, step, way, error)
    return redirect(request, address_of(step, way))


def _articles(setup: SetUp, form: FormData) -> _Order:
    if "address" in form:
        address = _address(form, "address")
        if not address:
            raise BadInput("give your help centre's address")
        # Whatever stands before an @ is a password, which the import refuses.
        return _Order(partial(setup.import_site, address), address.rpartition("@")[2])
    files, base_url = _files(form), _address(form, "base_url")
    if not files:
        raise BadInput("choose files, a zip or a folder first")
    tops = {file.path.parts[0] if len(file.path.parts) > 1 else None for file in files}
    is_zip = tops == {None} and any(file.path.suffix.lower() == ".zip" for file in files)
    if len(tops) > 1 or (is_zip and len(files) > 1):
        raise BadInput("choose some files, or one zip, or one folder; upload the rest afterwards")
    top = tops.pop()

    def work(watcher: Watcher) -> Result:
        folder = unpack(watcher.folder / files[0].path) if is_zip else watcher.folder / (top or "")
        is_whole = is_zip or top is not None
        source = _FOLDER.format(folder.name) if is_whole else _LOOSE_FILES
        return setup.import_folder(folder, source, base_url, not is_whole, watcher)

    return _Order(work, described(files), files)


def _orders(setup: SetUp, form: FormData) -> _Order:
    return _on_one_file(form, setup.import_orders)


def _tickets(setup: SetUp, form: FormData) -> _Order:
    return _on_one_file(form, setup.submit_tickets)


def _history(setup: SetUp, form: FormData) -> _Order:
    if "zendesk" in form:
        return _Order(partial(setup.import_history, None, Reading()), "from Zendesk")
    return _on_one_file(form, setup.import_history)


def _backtest(setup: SetUp, form: FormData) -> _Order:
    typed = (_text(form, "sample") or "").replace(",", "")
    if typed and not (typed.isdecimal() and len(typed) < 8 and int(typed)):
        raise BadInput("say how many tickets as a whole number, or leave it empty for all")
    sample = int(typed) if typed else None
    if _files(form):
        return _on_one_file(form, lambda file, *rest: setup.backtest(file, sample, *rest))
    return _Order(partial(setup.backtest, None, sample, Reading()), "on the imported past tickets")


_FORMS: dict[_Task, tuple[Callable[[SetUp, FormData], _Order], StepName, str]] = {
    "articles": (_articles, "articles", ""),
    "orders": (_orders, "billing", "file"),
    "tickets": (_tickets, "channel", "file"),
    "history": (_history, "backtest", ""),
    "backtest": (_backtest, "backtest", ""),
}


def _on_one_file(form: FormData, work: Callable[[Path, Reading, Watcher], Result]) -> _Order:
    if len(files := _files(form)) != 1:
        raise BadInput("choose one file first")
    team = (_text(form, "team") or "").replace(",", " ").split()
    if unclear := [name for name in team if "@" not in name]:
        raise BadInput(f"write your team as an address or an @domain, not as {unclear[0][:100]}")
    reading = Reading(_DAY_FIRST.get(_text(form, "dates") or ""), "lower_refunds" in form, team)
    return _Order(
        lambda watcher: work(watcher.folder / files[0].path, reading, watcher), described(files), files
    )


def _files(form: FormData) -> list[Upload]:
    chosen = (each for each in form.getlist("files") if isinstance(each, UploadFile))
    return [Upload(each.filename, each.file, each.size or 0) for each in chosen if each.filename]


def _text(form: FormData, name: str) -> str | None:
    value = form.get(name)
    return optional_text(name, value if isinstance(value, str) else None)


def _address(form: FormData, name: str) -> str | None:
    typed = _text(form, name)
    return typed and (typed if "://" in typed else f"https://{typed}")
