"""Each language folder is whole, and each phrase list does what its own examples say."""

from string import Formatter

import pytest

from worker.languages import FOLDER, LANGUAGES, find, language_file
from worker.text.phrase_matching import says
from worker.text.plain import lower, plain

FILES = [
    (language, file.stem) for language in LANGUAGES for file in sorted((FOLDER / language).glob("*.yaml"))
]


def is_found(name, language, text):
    """As the product matches it: the readers of a yes and of a request go by whole words."""
    if name.startswith(("stance.", "requests.")):
        return says(name, lower(plain(text)), (language,))
    return find(name, language, text) is not None


@pytest.mark.parametrize(
    ("language", "file"), [pair for pair in FILES if pair[1] not in ("templates", "formats")]
)
def test_each_phrase_list_agrees_with_its_examples(language, file):
    for name, entry in language_file(language, file).items():
        if not isinstance(entry, dict) or not entry.keys() & {"patterns", "together"}:
            continue
        examples = (*entry["matches"], *entry["misses"])
        found = [text for text in examples if is_found(f"{file}.{name}", language, text)]
        assert found, name
        assert found == entry["matches"], name


def placeholders(language):
    return {
        name: {field for _, field, _, _ in Formatter().parse(text) if field}
        for name, text in language_file(language, "templates").items()
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_every_template_with_the_same_placeholders(language):
    assert placeholders(language) == placeholders("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_a_safety_floor_and_a_yes_and_a_no(language):
    floor = language_file(language, "floor")
    assert floor.keys() >= {"security", "security_doubt", "outage", "legal_threat", "wants_person"}
    assert language_file(language, "stance").keys() >= {"yes", "no"}
    assert language_file(language, "words").keys() & {"common", "script"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_list_names_only_lists_of_its_own_file(language):
    for file in (FOLDER / language).glob("*.yaml"):
        lists = language_file(language, file.stem)
        entries = [entry for entry in lists.values() if isinstance(entry, dict)]
        rules = [rule for entry in entries for rule in entry.get("together", ())]
        assert {term.removeprefix("not ") for rule in rules for term in rule} <= lists.keys()


def test_a_pattern_matches_its_words_typed_without_accents():
    assert find("floor.tampered", "de", "wurde geaendert") is not None
    assert find("floor.attack", "fr", "compte pirate") is not None
