"""Reads an HTML table, so that each cell has its own row and column."""

from collections.abc import Callable, Iterator

from worker.knowledge.documents.paragraphs import Element
from worker.knowledge.documents.plain_text import flat
from worker.knowledge.documents.tree import Node, Paragraph, Picture, Table, flaw

_WIDEST = 50


def table_of(table: Element, read: Callable[[Element], tuple[Node, ...]]) -> Iterator[Node]:
    for caption in table.findall("caption"):
        yield from read(caption)
    rows = table.xpath("./tr|./*/tr")
    grid = _grid(rows)
    if all(len(set(row)) <= 1 for row in grid) and not table.xpath(".//th"):
        # It only draws a box.
        yield from (node for cell in table.xpath("./tr/td|./*/tr/td") for node in read(cell))
        return
    nodes = {
        cell: read(cell) for cell in dict.fromkeys(cell for row in grid for cell in row) if cell is not None
    }
    text = {None: ""} | {cell: _worded(each) for cell, each in nodes.items()}
    heads = next((n for n, row in enumerate(rows) if not _is_header(row, n)), 0)
    width = max(map(len, grid), default=0)
    grid = [[*row, *[None] * (width - len(row))] for row in grid]
    # GitBook keeps a card's cover and target in columns that it does not show.
    shown = [n for n in range(width) if (top := grid[0][n]) is None or top.get("data-hidden") is None]
    header = tuple(
        " ".join(" ".join(dict.fromkeys(text[row[n]] for row in grid[:heads])).split()) for n in shown
    )
    # A cell across the whole table is a subheading.
    body = [row[:1] if width > 1 and len(set(row)) == 1 else [row[n] for n in shown] for row in grid[heads:]]
    yield Table(header, tuple(tuple(text[cell] for cell in row) for row in body))


def _grid(rows: list[Element]) -> list[list[Element | None]]:
    grid: list[dict[int, Element]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row.xpath("./th|./td"):
            while column in grid[number]:
                column += 1
            if column >= _WIDEST:
                raise ValueError(f"a table has more than {_WIDEST} columns")
            width = min(_span(cell, "colspan"), _WIDEST - column)
            for covered in grid[number : number + _span(cell, "rowspan")]:
                covered.update(dict.fromkeys(range(column, column + width), cell))
    return [[row.get(column) for column in range(max(row, default=-1) + 1)] for row in grid]


def _span(cell: Element, name: str) -> int:
    written = cell.get(name, "").strip()
    return max(int(written[:4]), 1) if written.isdecimal() else 1


def _is_header(row: Element, number: int) -> bool:
    """Editors without header cells set the first row in bold."""
    cells = [cell for cell in row.findall("td") if cell.text_content().strip()]
    if row.getparent().tag == "thead" or (not cells and len(row.findall("th")) > (number > 0)):
        return True
    plain = row.xpath("./td//text()[normalize-space()][not(ancestor::b or ancestor::strong)]")
    return number == 0 and bool(cells) and not plain


def _worded(nodes: tuple[Node, ...]) -> str:
    if nodes and all(node == Picture("") for node in nodes):
        nodes = (Paragraph(flaw("picture with no description in a table")),)
    return flat(nodes)
