"""The manual's example API on a free port, with its procedures, and with faults on demand."""

import json
import runpy
import threading
from contextlib import suppress
from pathlib import Path

from tests.support.copilot import policy_with

EXAMPLE = Path(__file__).parents[2] / "docs" / "example"
SECRET = "whsec_" + "c2VjcmV0" * 5
_example = runpy.run_path(str(EXAMPLE / "api.py"))


class _Handler(_example["Handler"]):
    def admits(self, path, signed):
        self.server.calls.append((self.command, self.headers.get("webhook-id"), signed.decode()))
        if faults := self.server.faults[self.command]:
            if isinstance(fault := faults.pop(0), tuple):
                self.answer(*fault)
                return False
            self.loses_answer = fault == "lose the answer"
        return super().admits(path, signed)

    def answer(self, status, content):
        self.server.before_answering(self.command)
        if not getattr(self, "loses_answer", False):
            with suppress(ConnectionError):
                super().answer(status, content)

    def log_message(self, *_arguments):
        pass


class ExampleApi(_example["ExampleApi"]):
    """A context manager. A fault is a status with its JSON, or "lose the answer", and is used once."""

    def __init__(self):
        super().__init__(SECRET, port=0)
        self.RequestHandlerClass = _Handler
        self.calls = []
        self.faults = {"GET": [], "POST": []}
        self.before_answering = lambda method: None
        self.ana = self.accounts["ana@acme.example"]
        self.ana["trial_end"] = "2026-07-10"

    @property
    def runs(self):
        return [json.loads(body) for method, _, body in self.calls if method == "POST"]

    def files(self, *edits):
        """The example's procedures, by path in a policy folder, with each (old, new) edit made."""
        texts = {f"procedures/{file.name}": file.read_text("utf-8") for file in EXAMPLE.glob("procedures/*")}
        for old, new in (*edits, (":8100", f":{self.server_port}")):
            assert any(old in text for text in texts.values()), old
            texts = {name: text.replace(old, new) for name, text in texts.items()}
        return texts

    def write_policy(self, folder, *edits):
        for name, text in policy_with(pages=self.files(*edits)).texts.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, "utf-8")
        return Path(folder).resolve()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_exception):
        self.shutdown()
        self.server_close()
