"""Keeps a running process on the policy folder's latest valid content."""

import logging
import threading
from datetime import date
from pathlib import Path

from infra.policy.files import policy_files
from infra.policy.mistakes import Mistake, PolicyInvalid
from worker.policy.folder import PolicyFolder, default_policy_path, read_texts
from worker.policy.model import Policy

log = logging.getLogger(__name__)


class LivePolicy:
    """After an edit with a mistake in it, the last valid policy stays in force."""

    def __init__(self, folder: PolicyFolder, today: date, watch: Path | None = None) -> None:
        self.folder = folder
        self.mistakes: tuple[Mistake, ...] = ()
        """What keeps the watched folder's present content out."""
        self._watch = watch
        self._today = today
        self._last_valid = folder.on(today)
        self._lock = threading.Lock()

    @property
    def is_built_in(self) -> bool:
        return self.folder.root == default_policy_path()

    def on(self, day: date) -> Policy:
        self._today = day
        try:
            self._last_valid = self.folder.on(day)
        except PolicyInvalid as error:
            self._complain(error)
        return self._last_valid

    def refresh(self) -> None:
        if (watch := self._watch) is None or (self.is_built_in and not policy_files(watch)):
            self.mistakes = () if watch else self.mistakes
            return
        with self._lock:
            try:
                texts, folder = read_texts(watch), self.folder
                if (texts, watch) != (folder.texts, folder.root):
                    folder = PolicyFolder(texts, watch)
                self._last_valid = folder.on(self._today)
                self.folder, self.mistakes = folder, ()
            except PolicyInvalid as error:
                self._complain(error)

    def _complain(self, error: PolicyInvalid) -> None:
        if error.mistakes != self.mistakes:
            self.mistakes = error.mistakes
            log.error("The policy has a mistake, so the last valid one stays in force: %s", error)
