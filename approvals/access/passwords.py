"""Making, hashing and checking passwords."""

import hashlib
import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from approvals.inputs import BadInput

SHORTEST_PASSWORD = 10
_HASHER = PasswordHasher()
# Each hash takes 64 MB, so a burst of sign-ins must queue.
_HASHING = threading.Semaphore(2)


def digest(secret: str) -> str:
    """For random tokens, which need no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_password() -> str:
    letters = "abcdefghjkmnpqrstuvwxyz23456789"
    return "-".join("".join(secrets.choice(letters) for _ in range(5)) for _ in range(4))


def hash_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise BadInput(f"a password needs at least {SHORTEST_PASSWORD} characters")
    with _HASHING:
        return _HASHER.hash(_typed(password))


def password_matches(password_hash: str | None, password: str) -> bool:
    """Takes as long for a name that has no hash, so the time gives no names away."""
    try:
        with _HASHING:
            _HASHER.verify(password_hash or _decoy_hash(), _typed(password))
    except VerifyMismatchError:
        return False
    return bool(password_hash)


def _typed(password: str) -> bytes:
    # Keyboards differ in how they compose an accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy_hash() -> str:
    return _HASHER.hash(new_password())
