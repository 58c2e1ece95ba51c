"""Who has an account. Everybody may look, and admins add, change and remove."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from approvals.access import accounts
from approvals.access.accounts import ChangedBy, NoSuchReviewer
from approvals.access.passwords import new_password
from approvals.access.roles import Role
from approvals.access.teams import read_teams
from approvals.inputs import BadInput, login_of
from approvals.web.auth import Admin
from approvals.web.failures import status_of
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore, site_of
from infra.errors import CopilotError, Refused

_PATH = "/settings/people"
_Name = Annotated[str, Form()]

router = APIRouter(prefix=_PATH)


class PersonForm(BaseModel):
    name: str = ""
    role: Role = "reviewer"
    ceiling: str = ""
    teams: list[str] = []
    sso: bool = False

    @property
    def ceilings(self) -> list[str]:
        return [part for part in re.split(r";|,(?=\s*[^\d\s])", self.ceiling) if part.strip()]


@router.get("")
def everyone(request: Request, store: TheStore) -> Response:
    with store.read() as connection:
        return render(request, "settings/people.html", people=accounts.list_people(connection))


@router.get("/add")
def show_new(request: Request, _admin: Admin) -> Response:
    return _form(request, PersonForm(sso=request.app.state.sso))


@router.post("/add")
def add(request: Request, store: TheStore, admin: Admin, form: Annotated[PersonForm, Form()]) -> Response:
    password, by = None if form.sso else new_password(), ChangedBy(admin.name, "inbox")
    try:
        added = accounts.add_reviewer(store, form.name, password, form.role, form.ceilings, form.teams, by=by)
    except (BadInput, Refused) as error:
        return _form(request, form, error=error)
    if password:
        return _password_page(request, added.name, password)
    return redirect(
        request, _PATH, f"{added.name} can now use single sign-on. Send them this site’s address."
    )


@router.get("/person")
def show(request: Request, _admin: Admin, name: str) -> Response:
    return _form(request, of=name)


@router.post("/person")
def change(request: Request, store: TheStore, admin: Admin, form: Annotated[PersonForm, Form()]) -> Response:
    by = ChangedBy(admin.name, "inbox")
    try:
        freed = accounts.change_reviewer(
            store, form.name, role=form.role, ceilings=form.ceilings, teams=form.teams, by=by
        )
    except (BadInput, Refused) as error:
        return _form(request, form, of=form.name, error=error)
    return redirect(request, _PATH, f"Saved {form.name}.{freed.freed_text}")


@router.post("/password")
def reset_password(request: Request, store: TheStore, admin: Admin, name: _Name) -> Response:
    if login_of(name) == login_of(admin.name):
        return redirect(request, "/settings/account", "Change your own password here.")
    accounts.set_password(store, name, password := new_password(), by=ChangedBy(admin.name, "inbox"))
    return _password_page(request, name, password)


@router.post("/remove")
def remove(request: Request, store: TheStore, admin: Admin, name: _Name) -> Response:
    try:
        freed = accounts.remove_reviewer(store, name, by=ChangedBy(admin.name, "inbox"))
    except NoSuchReviewer:
        return redirect(request, _PATH, f"{name} was removed already.")
    except Refused as error:
        return _form(request, of=name, error=error)
    return redirect(request, _PATH, f"Removed {name}.{freed.freed_text}")


def _form(
    request: Request,
    form: PersonForm | None = None,
    *,
    of: str | None = None,
    error: CopilotError | None = None,
) -> Response:
    """For the person named `of`, or for a new one. It shows what was typed, or else what is stored."""
    site = site_of(request)
    with site.store.read() as connection:
        person = None if of is None else accounts.find_person(connection, of)
        work = str(accounts.work_of(connection, of)) if of else ""
        in_use = [team for each in accounts.list_people(connection) for team in each.account.teams]
    if person and form is None:
        account = person.account
        form = PersonForm(role=account.role, ceiling=account.ceiling_text, teams=list(account.teams))
    routed = read_teams(team for team in site.routed_teams() if team.isprintable())
    return render(
        request,
        "settings/person.html",
        status_code=status_of(error) if error else 200,
        person=person,
        form=form,
        work=work,
        teams=read_teams([*routed, *in_use]),
        routed=routed,
        sso=request.app.state.sso,
        error=error,
    )


def _password_page(request: Request, name: str, password: str) -> Response:
    """Not a redirect with a notice, because a notice is stored."""
    return render(request, "settings/password.html", name=name, password=password)
