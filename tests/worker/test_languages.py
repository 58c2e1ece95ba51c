"""Each phrase list does what its own examples say."""

import pytest

from worker.languages import FOLDER, LANGUAGES, language_file, phrases

LISTS = [
    pytest.param(language, f"{file.stem}.{name}", entry, id=f"{language}/{file.stem}.{name}")
    for language in LANGUAGES
    for file in sorted((FOLDER / language).glob("*.yaml"))
    for name, entry in language_file(language, file.stem).items()
    if isinstance(entry, dict) and "patterns" in entry
]


@pytest.mark.parametrize(("language", "name", "entry"), LISTS)
def test_a_phrase_list_agrees_with_its_examples(language, name, entry):
    pattern = phrases(name, language)

    assert entry["matches"]
    assert entry["misses"]
    assert [text for text in entry["matches"] if not pattern.search(text)] == []
    assert [text for text in entry["misses"] if pattern.search(text)] == []
