"""Loads and checks a policy folder, and works out what is in force on a given day."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cache
from importlib.resources import files
from pathlib import Path

from infra.policy.files import (
    BOILERPLATE_FILE,
    GUIDANCE_FILE,
    ROUTING_FILE,
    SENDING_FILE,
    is_procedure_file,
    policy_files,
)
from infra.policy.mistakes import LocatedYaml, Mistake, PolicyInvalid
from worker.languages import FOLDER, LANGUAGES
from worker.policy.model import Clause, Policy
from worker.policy.pages import PLACEHOLDER, Page, read_page
from worker.policy.procedure_files import MOST_PROCEDURES, read_procedure
from worker.policy.routing import Routing, read_routing, unknown_names
from worker.policy.sending import read_auto_send
from worker.policy.templates import template_mistakes
from worker.procedures.procedure import Procedure


def default_policy_path() -> Path:
    """A limit and a window, and no words: what real customers meet until the team has a policy."""
    return Path(str(files("worker.policy") / "default"))


def sample_policy_path() -> Path:
    """An imaginary company's, for the demo, the golden suite and trying things out."""
    return Path(str(files("worker.policy") / "sample"))


def with_templates(texts: Mapping[str, str], *languages: str) -> dict[str, str]:
    """A folder's content, with the built-in wording as files to edit where it has none of its own."""
    built_in = {
        f"templates/{code}.yaml": (FOLDER / code / "templates.yaml").read_text("utf-8") for code in languages
    }
    return built_in | dict(texts)


def read_texts(path: Path) -> dict[str, str]:
    """The folder's content, by path within it."""
    if not path.is_dir():
        raise PolicyInvalid(Mistake(str(path), 1, "no such folder; `support-copilot init` makes one"))
    texts = {}
    for file in policy_files(path):
        try:
            texts[file.relative_to(path).as_posix()] = file.read_bytes().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise PolicyInvalid(Mistake(str(file), line, "not UTF-8; save the file as UTF-8")) from None
        except OSError as error:
            raise PolicyInvalid(Mistake(str(file), 1, error.strerror or "cannot be read")) from None
    return texts


def digest_of(texts: Mapping[str, str]) -> str:
    return hashlib.sha256(json.dumps(sorted(texts.items())).encode()).hexdigest()[:16]


class PolicyFolder:
    """Every version in one folder. Raises PolicyInvalid with each mistake found."""

    def __init__(self, texts: Mapping[str, str], root: Path = Path()) -> None:
        self.texts = texts
        self.root = root
        self._pages: dict[str, Page] = {}
        self._templates: dict[str, LocatedYaml] = {}
        self._procedures: dict[str, Procedure] = {}
        self._routing = Routing()
        self._guidance = ""
        self._boilerplate = ""
        self._auto_send: str | None = None
        self._by_pages: dict[tuple[str, ...], Policy] = {}
        if mistakes := list(self._read()) or list(self._check()):
            raise PolicyInvalid(*mistakes)

    @classmethod
    def load(cls, path: Path | None) -> "PolicyFolder":
        path = path or sample_policy_path()
        return cls(read_texts(path), path)

    def on(self, day: date) -> Policy:
        pages = self._in_force(day)
        key = tuple(page.name for page in pages)
        if key not in self._by_pages:
            self._by_pages[key] = self._assemble(pages, day)
        return self._by_pages[key]

    def from_day(self, today: date) -> dict[date, Policy]:
        """Today's policy and each that is scheduled, in order."""
        return {day: self.on(day) for day in (today, *self._change_days(today))}

    def _change_days(self, after: date) -> list[date]:
        fronts = [page.front for page in self._pages.values()]
        ends = {
            date.fromordinal(f.effective_until.toordinal() + 1)
            for f in fronts
            if f.effective_until < date.max
        }
        return sorted(day for day in ends | {front.effective_from for front in fronts} if day > after)

    def _read(self) -> Iterator[Mistake]:
        for relative, text in sorted(self.texts.items()):
            file, name = str(self.root / relative), re.sub(r"[\s#]+", "-", Path(relative).stem)
            try:
                if relative == ROUTING_FILE:
                    located = LocatedYaml.parse(text, file)
                    self._routing = read_routing(located)
                    yield from unknown_names(self._routing, located)
                elif relative == GUIDANCE_FILE:
                    self._guidance = text.strip()
                elif relative == BOILERPLATE_FILE:
                    self._boilerplate = text
                elif relative == SENDING_FILE:
                    self._auto_send = read_auto_send(LocatedYaml.parse(text, file))
                elif is_procedure_file(relative):
                    self._procedures[name] = read_procedure(text, file)
                    if len(self._procedures) == MOST_PROCEDURES + 1:
                        yield Mistake(file, 1, f"a policy can have {MOST_PROCEDURES} procedures at most")
                elif relative.endswith(".yaml"):
                    self._templates[name] = LocatedYaml.parse(text, file)
                elif name in self._pages:
                    yield Mistake(file, 1, f"{self._pages[name].file} has the same name; rename one")
                else:
                    self._pages[name] = read_page(name, file, text)
            except PolicyInvalid as error:
                yield from error.mistakes

    def _check(self) -> Iterator[Mistake]:
        rules = next((page.front.rules for page in self._pages.values() if page.front.rules), None)
        if rules is None:
            yield Mistake(str(self.root), 1, "no page has `rules:` in its front matter")
            return
        numbers = rules.placeholders()
        starts: dict[tuple[str, date], Page] = {}
        for page in self._pages.values():
            twin = starts.setdefault((page.family, page.front.effective_from), page)
            if twin is not page:
                yield Mistake(page.file, 1, f"{twin.file} starts on the same day; change one effective_from")
            for line, name in page.placeholders:
                if name not in numbers:
                    yield Mistake(
                        page.file, line, f"unknown placeholder {{{name}}}; choose from {', '.join(numbers)}"
                    )
        for language in LANGUAGES:
            if language in self._templates:
                yield from template_mistakes(self._templates[language], numbers)

    def _in_force(self, day: date) -> list[Page]:
        newest: dict[str, Page] = {}
        for page in sorted(self._pages.values(), key=lambda page: page.front.effective_from):
            if page.front.effective_from <= day <= page.front.effective_until:
                newest[page.family] = page
        return sorted(newest.values(), key=lambda page: page.name)

    def _assemble(self, pages: list[Page], day: date) -> Policy:
        ruling = [(page, page.front.rules) for page in pages if page.front.rules]
        if len(ruling) != 1:
            where = ruling[-1][0].file if ruling else str(self.root)
            raise PolicyInvalid(
                Mistake(where, 1, f"{len(ruling)} pages have rules in force on {day}; one must")
            )
        [(rules_page, rules)] = ruling
        numbers = rules.placeholders()
        clauses = tuple(_filled(clause, numbers) for page in pages for clause in page.clauses)
        templates = {
            language: {name: text.strip() for name, text in self._templates[language].values.items()}
            for language in LANGUAGES
            if language in self._templates
        }
        words = [(clause.ref, clause.title, clause.text, clause.needs_person) for clause in clauses]
        optional = [
            self.texts[name] for name in (ROUTING_FILE, GUIDANCE_FILE, BOILERPLATE_FILE) if name in self.texts
        ]
        optional += (f"{name} {procedure.digest}" for name, procedure in self._procedures.items())
        digest = hashlib.sha256(json.dumps([rules.model_dump_json(), words, templates, *optional]).encode())
        return Policy(
            rules_page.name,
            digest.hexdigest()[:16],
            rules,
            clauses,
            templates,
            self._routing,
            self._guidance,
            self._boilerplate,
            self._procedures,
            self._auto_send,
            Path(rules_page.file).relative_to(self.root).as_posix(),
        )


@cache
def _sample_texts() -> set[str]:
    pages = sample_policy_path().glob("pages/*.md")
    clauses = (c for page in pages for c in read_page(page.stem, page.name, page.read_text("utf-8")).clauses)
    return {clause.text["en"] for clause in clauses}


def _filled(clause: Clause, numbers: Mapping[str, str]) -> Clause:
    def fill(text: str) -> str:
        return PLACEHOLDER.sub(lambda found: numbers.get(found[1], found[0]), text)

    filled = {language: fill(text) for language, text in clause.text.items()}
    return replace(clause, text=filled, from_sample=clause.text.get("en") in _sample_texts())
