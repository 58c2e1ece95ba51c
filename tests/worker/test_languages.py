"""Each language folder is whole, and each phrase list does what its own examples say."""

from string import Formatter

import pytest

from worker.languages import FOLDER, LANGUAGES, find, language_file

LISTS = [
    pytest.param(language, f"{file.stem}.{name}", entry, id=f"{language}/{file.stem}.{name}")
    for language in LANGUAGES
    for file in sorted((FOLDER / language).glob("*.yaml"))
    for name, entry in language_file(language, file.stem).items()
    if isinstance(entry, dict) and entry.keys() & {"patterns", "together"}
]


@pytest.mark.parametrize(("language", "name", "entry"), LISTS)
def test_a_phrase_list_agrees_with_its_examples(language, name, entry):
    assert entry["matches"]
    assert entry["misses"]
    assert [text for text in entry["matches"] if find(name, language, text) is None] == []
    assert [text for text in entry["misses"] if find(name, language, text) is not None] == []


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
