"""The round keys of a key that is known when the code is generated."""

from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import xor

from aesgen.aes.direction import INVERSE, Direction
from aesgen.aes.field import POLYNOMIAL, multiply, round_constant, sbox

HALF = POLYNOMIAL >> 1


@dataclass(frozen=True)
class Schedule:
    key: bytes = field(repr=False)

    @cached_property
    def round_keys(self) -> list[bytes]:
        """KeyExpansion, of FIPS-197 section 5.2."""
        words = _split(self.key, 4)
        length = len(words)
        for number in range(length, 4 * (length + 7)):
            term = words[-1]
            if number % length == 0:
                first, *rest = (term[1:] + term[:1]).translate(sbox())
                term = bytes([first ^ round_constant(number // length), *rest])
            elif (length, number % length) == (8, 4):
                term = term.translate(sbox())
            words.append(bytes(map(xor, words[-length], term)))
        return _split(b"".join(words), 16)

    def as_used(self, direction: Direction) -> list[bytes]:
        """In the order of the rounds, for the cipher or the equivalent inverse cipher."""
        if not direction.inverse:
            return self.round_keys
        last, *middle, first = reversed(self.round_keys)
        return [last, *(b"".join(map(_inverse_mix, _split(key, 4))) for key in middle), first]

    def folded(self, number: int, column: int) -> bytes:
        """A column of a round key, as templates/cpus/avr/folded.s.j2 takes it."""
        a, b, c, d = _split(self.round_keys[number], 4)[column]
        half = multiply(a ^ c, HALF)
        return bytes([a ^ b, a ^ b ^ half ^ multiply(d, HALF), half, half ^ a ^ b ^ c ^ d])


def first_key(last_round_key: bytes) -> bytes:
    """AES-128's KeyExpansion, backwards."""
    a, b, c, d = _split(last_round_key, 4)
    for number in range(10, 0, -1):
        b, c, d = (bytes(map(xor, *pair)) for pair in ((a, b), (b, c), (c, d)))
        first, *rest = (d[1:] + d[:1]).translate(sbox())
        a = bytes(map(xor, a, [first ^ round_constant(number), *rest]))
    return a + b + c + d


def turned(round_key: bytes, turns: list[int]) -> bytes:
    """With the rows of each column moved down by that column's number of places."""
    columns = zip(_split(round_key, 4), turns, strict=True)
    return bytes(column[(row - turn) % 4] for column, turn in columns for row in range(4))


def _split(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def _inverse_mix(column: bytes) -> bytes:
    return bytes(reduce(xor, (multiply(column[i], INVERSE.factor(row, i)) for i in range(4))) for row in range(4))
