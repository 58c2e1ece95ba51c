"""Seeded damage to a file."""

import io
import random
import re
import zipfile

_PIECES = [bytes([byte]) for byte in b"\",;\t\n\r{}[]()<>:.-09 \x00\xff\x81\\#*`|=&'/@"]
_PIECES += [b"\\ud800", b"&#xD800;", b"_xD800_", b"null", b"[[]]", b"NaN", b"\xff\xfe", "²٣".encode()]
_PIECES += [b"=?utf-7?Q?+2AA-?=", b"\nFrom ", b"\n---\n", b"<div>", b"<table>", b"<li>", b"&a", b"*a"]
_NUMBERS = [b"0", b"-1", b"99999999", b"9" * 30, b"9" * 5000, b"1e999", b"1e9999999999999999999", b"NaN"]


def damaged(reader, round_number):
    """A file's name and content. The same round always gives the same damage."""
    chance = random.Random(round_number)
    name, data = chance.choice(reader.samples())
    inside = name.endswith(".xlsx") and chance.random() < 0.9
    return name, _in_archive(data, chance) if inside else _mutate(data, chance)


def _mutate(data, chance):
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        piece = chance.choice([chance.choice(_PIECES), b"", data[other : other + chance.randrange(30)]])
        end = at + chance.choice([0, 0, 1, 4])
        kind = chance.random()
        if kind < 0.03:
            piece *= 3000  # shows work that grows faster than the input
        elif kind < 0.25 and (numbers := list(re.finditer(rb"\d+", data))):
            (at, end), piece = chance.choice(numbers).span(), chance.choice(_NUMBERS)
        data = data[:at] + piece + data[end:]
    return data


def _in_archive(data, chance):
    """Damage to the archive itself only ever fails its checksum."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w") as new:
        parts = [name for name in old.namelist() if name.startswith("xl/") and "theme" not in name]
        chosen = chance.choice([*parts, *["xl/worksheets/sheet1.xml"] * len(parts)])
        for name in old.namelist():
            new.writestr(name, _mutate(old.read(name), chance) if name == chosen else old.read(name))
    return result.getvalue()
