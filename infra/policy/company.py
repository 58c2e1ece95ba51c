"""The company's name, which is kept in the replies' sign-off."""

import re

_SIGN_OFF = "Kind regards,\n{} Support"


def sign_off_of(company: str) -> str | None:
    name = " ".join(company.split()).replace("{", "{{").replace("}", "}}")
    return _SIGN_OFF.format(name) if name else None


def company_in(sign_off: str) -> str | None:
    """None for a sign-off in the team's own words."""
    found = re.fullmatch(_SIGN_OFF.format("(.+)"), sign_off.strip())
    if found and found[1] == "Customer":  # the built-in wording
        return ""
    return found[1].replace("{{", "{").replace("}}", "}") if found else None
