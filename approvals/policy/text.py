"""The forms that show a whole file: the guidance, and any other as it is written."""

from collections.abc import Sequence

from approvals.inputs import NotFound
from approvals.policy.fields import Field, Group, Typed
from approvals.policy.form import Form
from infra.policy.editor import Folder
from infra.policy.files import (
    BOILERPLATE_FILE,
    GUIDANCE_FILE,
    ROUTING_FILE,
    SENDING_FILE,
    WORDING_FILE,
    Changes,
)

_CAN_BE_MADE = (BOILERPLATE_FILE, GUIDANCE_FILE, ROUTING_FILE, SENDING_FILE, WORDING_FILE)
_MOST_CHARACTERS = 100_000


class FileForm(Form):
    def __init__(self, folder: Folder, file: str) -> None:
        super().__init__(folder)
        if file not in (*folder.texts, *_CAN_BE_MADE):
            raise NotFound("the policy folder has no such file")
        self.file = self.title = file
        self.can_remove = file in folder.texts and file != folder.rules_file
        self._text = folder.texts.get(file, "")

    def groups(self) -> Sequence[Group]:
        return [Group("The file", [[Field("text", "Its text", self._text, "file", key=())]])]

    def texts(self, typed: Typed) -> Changes:
        text = "".join(typed.picked("text")).rstrip()
        if len(text) > _MOST_CHARACTERS:
            typed.errors["text"] = f"a file can have {_MOST_CHARACTERS:,} characters at most"
        if text == self._text.replace("\r\n", "\n").rstrip():
            return {}
        return {self.file: f"{text}\n".replace("\n", "\r\n" if "\r\n" in self._text else "\n")}


class GuidanceForm(FileForm):
    intro = "Tone and house rules for the LLM, if you use one. They cannot lift a limit or a hold."

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder, GUIDANCE_FILE)
        self.title, self.can_remove = "Guidance", False

    def groups(self) -> Sequence[Group]:
        hint = "Plain sentences, such as “Be brief. Call our customers members.”"
        return [
            Group("House rules", [[Field("text", "What the LLM is told", self._text, "lines", hint, key=())]])
        ]
