"""The first rounds of `make fuzz`."""

import pytest

from tests.fuzz.damage import damaged
from tests.fuzz.readers import READERS


@pytest.mark.parametrize(
    ("name", "rounds"), [("xlsx", 30), ("mbox", 60), ("articles", 30), ("tickets", 300), ("orders", 300)]
)
def test_a_damaged_file_gives_storable_records_or_a_cause(tmp_path, name, rounds):
    good = 0
    for number in range(rounds):
        file, data = damaged(READERS[name], number)
        (path := tmp_path / file).write_bytes(data)
        good += READERS[name].read(path)
        path.unlink()
    assert good
