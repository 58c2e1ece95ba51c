"""The policy: what is in force, and a form for each part. Everyone may read, and admins may save."""

import time
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response

from approvals.inputs import NotFound
from approvals.policy.auto_send import AutoSendForm
from approvals.policy.company import CompanyForm
from approvals.policy.drafting import Draft, draft_of, token_of
from approvals.policy.fields import Typed
from approvals.policy.form import Form
from approvals.policy.hours import HoursForm
from approvals.policy.overview import overview_of
from approvals.policy.procedure import ProcedureForm, addresses_in
from approvals.policy.routing import RuleForm, TopicForm
from approvals.policy.saving import PolicyChanged, save
from approvals.policy.text import FileForm, GuidanceForm
from approvals.web.auth import Admin
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore, site_of
from infra.errors import Refused
from infra.observability.workers_policy import WorkerPolicy, workers_policies
from infra.policy.editor import Folder, PolicyEditor
from infra.policy.mistakes import PolicyInvalid
from infra.store import Store

router = APIRouter(prefix="/settings/policy")

_WAIT_SECONDS = 4


def _editor(request: Request) -> PolicyEditor:
    if editor := site_of(request).policy:
        return editor
    raise Refused("this service runs without a policy folder")


Editor = Annotated[PolicyEditor, Depends(_editor)]


def _form(
    part: str,
    editor: Editor,
    store: TheStore,
    name: str | None = None,
    number: Annotated[int | None, Query(ge=0)] = None,
) -> Form:
    """A file that its form cannot show opens as text."""
    folder = editor.read()
    forms: dict[str, Callable[[], Form]] = {
        "company": lambda: CompanyForm(folder),
        "hours": lambda: HoursForm(folder),
        "rule": lambda: RuleForm(folder, number),
        "topic": lambda: TopicForm(folder, name),
        "auto-send": lambda: AutoSendForm(folder, _auto_send(_held(store))),
        "guidance": lambda: GuidanceForm(folder),
        "procedure": lambda: ProcedureForm(folder, name),
        "file": lambda: FileForm(folder, name or ""),
    }
    if part not in forms:
        raise NotFound("there is no such page")
    try:
        (form := forms[part]()).groups()
    except PolicyInvalid as error:
        return FileForm(folder, error.mistakes[0].file)
    return form


async def _typed(request: Request) -> Typed:
    given = await request.form()
    return Typed({name: [each for each in given.getlist(name) if isinstance(each, str)] for name in given})


TheForm = Annotated[Form, Depends(_form)]


@router.get("")
def overview(request: Request, editor: Editor, store: TheStore) -> Response:
    folder, held = editor.read(), _held(store)
    alike = {(each.digest, each.mistakes): each for each in held}
    parts = overview_of(folder, _auto_send(held))
    return render(request, "settings/policy.html", folder=folder, held=list(alike.values()), parts=parts)


@router.get("/{part}")
def show(request: Request, form: TheForm) -> Response:
    draft = Draft(token_of(form))
    draft.place(form, form.folder.mistakes, form.folder.texts)
    return _page(request, form, draft)


@router.post("/{part}")
def change(
    request: Request,
    session: Admin,
    editor: Editor,
    store: TheStore,
    form: TheForm,
    typed: Annotated[Typed, Depends(_typed)],
) -> Response:
    draft, wanted = draft_of(form, typed, editor), typed.text("do") or ""
    if not draft.is_ready:
        return _page(request, form, draft, typed, 409 if draft.is_stale else 422 if draft.has_errors else 200)
    # What is saved or handed over is exactly what was previewed.
    was_previewed = typed.text("previewed") == draft.digest
    if was_previewed and (text := draft.changes.get(name := wanted.removeprefix("download:"))) is not None:
        disposition = f"attachment; filename*=UTF-8''{quote(PurePosixPath(name).name)}"
        return Response(text, media_type="text/plain", headers={"Content-Disposition": disposition})
    if was_previewed and wanted == "save":
        try:
            save(store, editor, form.folder, draft.changes, form.title, session.name, "inbox")
        except (PolicyInvalid, Refused) as error:
            draft.is_stale, draft.refusal = isinstance(error, PolicyChanged), str(error)
            return _page(request, form, draft, typed, 409)
        notice, onward = _once_taken_up(store, editor.read()), "" if form.folder.is_own else "/settings"
        return redirect(request, "/settings/policy", notice, link=onward, label="Go on setting up")
    draft.effects = editor.preview(form.folder, draft.changes)
    return _page(request, form, draft, typed)


def _page(
    request: Request, form: Form, draft: Draft, typed: Typed | None = None, status: int = 200
) -> Response:
    return render(
        request,
        "settings/policy_form.html",
        status_code=status,
        form=form,
        draft=draft,
        typed=typed,
        addresses=addresses_in(form),
    )


def _held(store: Store) -> list[WorkerPolicy]:
    with store.read() as connection:
        return workers_policies(connection, store.now())


def _auto_send(held: list[WorkerPolicy]) -> list[str]:
    return list(dict.fromkeys(entry for each in held for entry in each.auto_send or ()))


def _once_taken_up(store: Store, folder: Folder) -> str:
    """Waits a moment, so that the next page can show the change in force."""
    until = time.monotonic() + _WAIT_SECONDS
    while held := _held(store):
        if all(each.digest == folder.digest for each in held):
            return "Saved, and in force."
        if folder.mistakes or time.monotonic() > until:
            return "Saved, but not every worker has it yet."
        time.sleep(0.1)
    return "Saved. It applies once a worker runs."
