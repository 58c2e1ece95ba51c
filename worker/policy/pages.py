"""Reads one Markdown page: optional front matter, then a clause under each heading."""

import re
from dataclasses import dataclass, field
from datetime import date

from pydantic import BaseModel, ConfigDict, ValidationError

from infra.policy.mistakes import LocatedYaml, Mistake, PolicyInvalid
from worker.policy.model import Clause, Rules

PLACEHOLDER = re.compile(r"(?<![{$/])\{([a-z_]+)\}(?!\})")
_HEADING = re.compile(r"#{1,6}\s+(?P<title>.*?)\s*(?:\{#(?P<anchor>[\w-]+)\})?")
_NOTE = re.compile(r"(asked as|needs a person|zh)\s*[:：]\s*(.*)", re.IGNORECASE)
# A short value after a key in lower case, or after a word of the routing rules in any case.
_SETTING = re.compile(
    r"(?:[a-z][a-z_-]*(?: [a-z]+){0,2}|(?i:priority|team|tags?|intent)) ?[:：] *(?!//)\S+(?: \S+){0,2}"
)
_LIST_ITEM = re.compile(r"([-*+]|\d+[.)])\s|\|")
_HAN = re.compile("[\u4e00-\u9fff]")
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)


class FrontMatter(BaseModel):
    # Pages taken from a help centre bring keys of their own.
    model_config = ConfigDict(extra="ignore")

    effective_from: date = date.min
    effective_until: date = date.max
    rules: Rules | None = None


@dataclass
class Page:
    name: str
    file: str
    front: FrontMatter
    clauses: list[Clause]
    placeholders: list[tuple[int, str]]

    @property
    def family(self) -> str:
        """refund-v2 and refund-v3 are versions of one page."""
        return re.sub(r"-v\d+$", "", self.name)


@dataclass
class _Section:
    line: int
    title: str
    anchor: str | None
    questions: list[str] = field(default_factory=list)
    needs_person: bool = False
    main: list[str] = field(default_factory=list)
    chinese: list[str] = field(default_factory=list)

    def take(self, line: str) -> None:
        note = _NOTE.fullmatch(line.strip())
        name = note[1].lower() if note else None
        if note and name == "asked as":
            self.questions += [question.strip() for question in note[2].split("|") if question.strip()]
        elif note and name == "needs a person":
            self.needs_person = note[2].strip().lower() not in ("no", "false")
        elif note:
            self.chinese.append(note[2])
        else:
            (self.chinese or self.main).append(line)

    def setting_like(self) -> tuple[str, ...]:
        prose = _CODE.sub("", "\n".join([*self.main, *self.chinese]))
        return tuple(line.strip() for line in prose.splitlines() if _SETTING.fullmatch(line.strip()))

    def texts(self) -> dict[str, str]:
        main = _unwrap(self.main)
        language = "zh" if len(_HAN.findall(main)) > len(main) / 5 else "en"
        return {code: text for code, text in (("zh", _unwrap(self.chinese)), (language, main)) if text}


def _unwrap(lines: list[str]) -> str:
    """Join an editor's wrapped lines. Paragraphs, lists and tables keep their breaks."""
    text = ""
    for before, line in zip(["", *lines], map(str.strip, lines), strict=False):
        if not line:
            continue
        if not before.strip():
            text += "\n\n"
        elif _LIST_ITEM.match(line):
            text += "\n"
        elif line[0].isascii() or text[-1].isascii():
            text += " "
        text += line
    return text.strip()


def _front_matter(lines: list[str], file: str) -> tuple[FrontMatter, int]:
    marks = [number for number, line in enumerate(lines) if line.strip() == "---"]
    if not marks or marks[0] != 0:
        return FrontMatter(), 0
    if len(marks) < 2:
        raise PolicyInvalid(Mistake(file, 1, "the front matter has no closing ---"))
    located = LocatedYaml.parse("\n".join(lines[1 : marks[1]]), file, first_line=2)
    for key in located.values.keys() - FrontMatter.model_fields.keys():
        if key.startswith(("effect", "rule")) or key in Rules.model_fields:
            expected = "effective_from, effective_until, or rules with its settings indented"
            raise PolicyInvalid(located.mistake((key,), f"unknown setting {key}: expected {expected}"))
    try:
        front = FrontMatter.model_validate(located.values)
    except ValidationError as error:
        raise located.refusal(error) from None
    if front.effective_until < front.effective_from:
        raise PolicyInvalid(located.mistake(("effective_until",), "effective_until is before effective_from"))
    return front, marks[1] + 1


def read_page(name: str, file: str, text: str) -> Page:
    lines = text.splitlines()
    front, start = _front_matter(lines, file)
    sections = [_Section(start + 1, name.replace("-", " "), None)]
    in_code = False
    for number, line in enumerate(lines[start:], start + 1):
        in_code ^= line.lstrip().startswith("```")
        if not in_code and (heading := _HEADING.fullmatch(line.strip())):
            sections.append(_Section(number, heading["title"], heading["anchor"]))
        else:
            sections[-1].take(line)
    prose = _CODE.sub(lambda code: "\n" * code[0].count("\n"), "\n".join(lines[start:]))
    placeholders = [
        (number, placeholder)
        for number, line in enumerate(prose.split("\n"), start + 1)
        for placeholder in PLACEHOLDER.findall(line)
    ]
    return Page(name, file, front, _clauses(name, file, sections), placeholders)


def _clauses(page: str, file: str, sections: list[_Section]) -> list[Clause]:
    clauses: dict[str, Clause] = {}
    for section in sections:
        anchor = section.anchor or re.sub(r"\W+", "-", section.title.lower()).strip("-")
        if not (texts := section.texts()):
            if section.anchor:
                raise PolicyInvalid(Mistake(file, section.line, f"the clause #{anchor} has no text"))
            continue
        if anchor in clauses:
            cause = f"#{anchor} is already used at {clauses[anchor].where}; end one heading with {{#another}}"
            raise PolicyInvalid(Mistake(file, section.line, cause))
        clauses[anchor] = Clause(
            page=page,
            anchor=anchor,
            title=section.title,
            text=texts,
            questions=tuple(section.questions),
            needs_person=section.needs_person,
            pinned=section.anchor is not None,
            setting_like=section.setting_like(),
            where=f"{file}:{section.line}",
        )
    return list(clauses.values())
