"""Each person's own account. It stands apart from the pages, because a viewer may send its form."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from approvals.access.accounts import find_person
from approvals.access.passwords import SHORTEST_PASSWORD
from approvals.access.sessions import (
    TooManyAttempts,
    WrongPassword,
    change_own_password,
    find_session,
    set_notice,
)
from approvals.inputs import BadInput
from approvals.web.auth import SignedIn, guard_form
from approvals.web.rendering import render
from approvals.web.signing_in import client_address, signed_in_response
from approvals.web.site import TheStore

_PATH = "/settings/account"
_Field = Annotated[str, Form()]

router = APIRouter(include_in_schema=False, dependencies=[Depends(guard_form)])


@router.get(_PATH)
def show(request: Request, store: TheStore, session: SignedIn) -> Response:
    return _page(request, store, session)


@router.post(_PATH)
def change_password(
    request: Request,
    store: TheStore,
    session: SignedIn,
    current: _Field = "",
    new: _Field = "",
    again: _Field = "",
) -> Response:
    try:
        if new != again:
            raise BadInput("the two new passwords differ")
        token = change_own_password(store, session.name, current, new, client_address(request))
    except BadInput as error:
        return _page(request, store, session, str(error), 422)
    except WrongPassword:
        return _page(request, store, session, "that is not your current password", 403)
    except TooManyAttempts as error:
        return _page(request, store, session, str(error), 429)
    if renewed := find_session(store, token):
        text = "Your password is changed, and you are signed out everywhere else."
        set_notice(store, renewed, {"text": text, "link": "", "label": ""})
    return signed_in_response(request, token, _PATH)


def _page(
    request: Request, store: TheStore, session: SignedIn, error: str = "", status: int = 200
) -> Response:
    with store.read() as connection:
        person = find_person(connection, session.name)
    values = {"person": person, "error": error, "shortest": SHORTEST_PASSWORD}
    return render(request, "settings/account.html", status_code=status, **values)
