"""Encrypts the secrets that must be read back. The key is never in the database, and so never in a backup."""

import base64
import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import Connection, Engine

from infra.errors import Unavailable
from infra.settings import PREFIX, SHORTEST_SECRET_KEY, Settings

_SETTING = f"{PREFIX}SECRET_KEY"


class SecretLocked(Unavailable):
    """The key is missing or wrong. What it encrypted is left as it is, and opens when the key is back."""


def encrypt(connection: Connection, secret: str) -> str:
    """The first secret makes the key's file, unless the setting gives a key. Raises SecretLocked."""
    configured, file = _source(connection.engine)
    if configured is None:
        _make_unless_there(file)
    return _fernet(configured, file).encrypt(secret.encode()).decode()


def decrypt(connection: Connection, encrypted: str) -> str:
    """Raises SecretLocked."""
    configured, file = _source(connection.engine)
    try:
        return _fernet(configured, file).decrypt(encrypted).decode()
    except InvalidToken:
        raise _locked(f"{_SETTING if configured else file} is not the key that encrypted them") from None


@lru_cache(maxsize=8)
def _source(engine: Engine) -> tuple[str | None, Path]:
    settings = Settings.load()
    # Every process that shares a SQLite file shares its folder, wherever it was started.
    folder = Path(engine.url.database or "").parent if engine.dialect.name == "sqlite" else settings.home
    configured = settings.secret_key.get_secret_value() if settings.secret_key else None
    return configured, folder.absolute() / "secret.key"


def _fernet(configured: str | None, file: Path) -> Fernet:
    """The file is read each time, so that putting it back needs no restart."""
    try:
        key = (configured or file.read_text("utf-8-sig", errors="replace")).strip()
    except OSError as error:
        raise _locked(f"their key {file} cannot be read ({error.strerror})") from None
    if len(key) < SHORTEST_SECRET_KEY:
        raise _locked(f"{_SETTING if configured else file} is too short to be a key")
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(key.encode()).digest()))


def _make_unless_there(file: Path) -> None:
    try:
        if file.exists():
            return
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as new, suppress(FileExistsError):
            print(secrets.token_urlsafe(32), file=new, flush=True)
            os.fsync(new.fileno())
            # It appears whole and private, and of two processes only the first makes it.
            os.link(new.name, file)
    except OSError as error:
        raise SecretLocked(
            f"A key for the stored secrets cannot be written to {file} ({error.strerror}). "
            f"Set {_SETTING} to {SHORTEST_SECRET_KEY} or more random characters, the same for every process."
        ) from None


def _locked(cause: str) -> SecretLocked:
    return SecretLocked(
        f"The stored secrets cannot be opened: {cause}. Give every process the same secret.key, or its text "
        f"as {_SETTING}. If that key is lost, run `support-copilot secret-key reset`."
    )
