"""The lookup tables that each value of `tables` stands for."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal

from aesgen.aes import field
from aesgen.aes.direction import Direction

Source = Literal["sbox", "inverse_sbox", "identity"]


@dataclass(frozen=True)
class Table:
    """Entry x holds factor * source(x), for each factor in turn."""

    name: str
    source: Source
    factors: tuple[int, ...] = (1,)

    @property
    def size(self) -> int:
        return 256 * len(self.factors)

    @cached_property
    def contents(self) -> bytes:
        values = {"sbox": field.sbox(), "inverse_sbox": field.inverse_sbox(), "identity": range(256)}
        return bytes(field.multiply(value, f) for value in values[self.source] for f in self.factors)

    @property
    def formula(self) -> str:
        value = {"sbox": "S(x)", "inverse_sbox": "InvS(x)", "identity": "x"}[self.source]
        if len(self.factors) > 4:
            return f"what {value} adds to a column from each of its rows"
        return ", ".join(value if factor == 1 else f"{factor} * {value}" for factor in self.factors)


SBOX = Table("sbox", "sbox")
INVERSE_SBOX = Table("inverse_sbox", "inverse_sbox")
XTIME = Table("xtime", "identity", (2,))


@cache
def tables_for(layout: str, directions: tuple[Direction, ...], word_bytes: int) -> tuple[Table, ...]:
    """The S-box is there even without the forward cipher, because the key schedule needs it."""
    if layout in ("computed", "bitsliced"):
        return ()
    tables = [SBOX]
    if any(direction.inverse for direction in directions):
        tables.append(INVERSE_SBOX)
    if layout == "sbox_xtime":
        tables.append(XTIME)
    for direction in directions:
        if layout == "bytes":
            tables += _products(direction)
        if layout == "words":
            tables += _mixers(direction, word_bytes)
        if layout == "rotated":  # the others are its rotations, and this one's first byte is S(x) itself
            tables.append(replace(_mixers(direction, 4)[2], name=f"{direction.prefix}mix"))
        if layout == "interleaved_words":
            four = _mixers(direction, 4)
            factors = tuple(factor for table in four for factor in table.factors)
            tables.append(Table(f"{direction.prefix}mix", four[0].source, factors))
    return tuple(tables)


def _products(direction: Direction) -> list[Table]:
    """The inverse cipher adds the round key after the S-box, so its products cannot include the S-box."""
    if direction.inverse:
        return [Table(f"times{factor}", "identity", (factor,)) for factor in sorted(direction.factors)]
    return [Table(f"sbox_times{factor}", "sbox", (factor,)) for factor in (2, 3)]


def _mixers(direction: Direction, word_bytes: int) -> list[Table]:
    """Table r holds what a byte of row r adds to the first `word_bytes` rows of its column.

    The matrix is circulant, so with 16-bit words table r + 2 gives the other two rows.
    """
    source: Source = "inverse_sbox" if direction.inverse else "sbox"
    return [
        Table(f"{direction.prefix}mix{row}", source, tuple(direction.factor(r, row) for r in range(word_bytes)))
        for row in range(4)
    ]
