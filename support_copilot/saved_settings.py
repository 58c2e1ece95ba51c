"""Compares the settings that this process started with to those that it would start with now."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from dotenv import dotenv_values

from infra.settings import PREFIX, Settings, SettingsInvalid
from infra.setup import Part, PartSettings

_Values = dict[str, str]
_STARTS: dict[Part, tuple[str, ...]] = {
    "billing": (f"{PREFIX}ORDERS_", f"{PREFIX}STRIPE_"),
    "model": (f"{PREFIX}MODEL", "OPENAI_API_KEY", "ANTHROPIC_API_KEY"),
    "channel": tuple(f"{PREFIX}{start}" for start in ("IMAP_", "SMTP_", "MAIL_", "ZENDESK_", "API_TOKEN")),
}
_SERVICES: dict[Part, dict[str, str]] = {
    "billing": {"STRIPE_KEY": "Stripe", "ORDERS_URL": "Your orders API"},
    "channel": {"IMAP_URL": "Mail", "SMTP_URL": "Mail", "ZENDESK_URL": "Zendesk"},
}
_PROVIDERS = {"openai": "OpenAI", "anthropic": "Anthropic", "compatible": "Your model server"}
# Enough to notice a change, and too little to test a guess at a password against.
_STAMP_DIGITS = 4


class SavedSettings:
    def __init__(self) -> None:
        self.file = Path(".env").resolve()
        self._at_start = _filled(dotenv_values(self.file)) | _filled(os.environ)

    def of(self, part: Part) -> PartSettings:
        before, mistake = _own(part, self._at_start), None
        try:
            in_file = _own(part, _filled(dotenv_values(self.file)))
            Settings.load()
        except SettingsInvalid as error:
            if any(start in str(error) for start in _STARTS[part]):
                mistake = f"Correct this before a restart: {error}."
        except (OSError, UnicodeError):
            in_file, mistake = before, f"{self.file} cannot be read. Save it as plain text, in UTF-8."
        now = in_file | _own(part, _filled(os.environ))
        return PartSettings(
            running=_service(part, before),
            saved=_service(part, now),
            names=sorted(before),
            changed=sorted(name for name in before | now if before.get(name) != now.get(name)),
            overridden=sorted(name for name in in_file if in_file[name] != now[name]),
            stamp=hashlib.sha256(ascii(sorted(now.items())).encode()).hexdigest()[:_STAMP_DIGITS],
            mistake=mistake,
        )


def _filled(values: Mapping[str, str | None]) -> _Values:
    return {name.upper(): value for name, value in values.items() if value}


def _own(part: Part, values: _Values) -> _Values:
    return {name: value for name, value in values.items() if name.startswith(_STARTS[part])}


def _service(part: Part, values: _Values) -> str | None:
    if part == "model":
        # A value that is no model's name may be a key on the wrong line.
        provider, _, name = values.get(f"{PREFIX}MODEL", "builtin").partition(":")
        return f"{_PROVIDERS[provider]} ({name})" if provider in _PROVIDERS else None
    found = (service for name, service in _SERVICES[part].items() if f"{PREFIX}{name}" in values)
    return " and ".join(dict.fromkeys(found)) or None
