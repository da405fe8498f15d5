"""Arithmetic on 32-bit words. A word is four values, the low byte first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import and_, or_

from aesgen.proof.algebra import byte, opaque, regrouped, xor
from aesgen.proof.operations import add, bit, carry_of_add, overflow_of_add, sign_mask
from aesgen.proof.values import TABLES_KEPT, Symbol, Value, masking, on, through
from aesgen.simulator.risc.operation import WORD

Word = Sequence[Value]


@dataclass(frozen=True)
class Joined:
    """A byte with bits of two others. They are added only when it is read, since a mask often drops one."""

    parts: tuple[Value, Value]

    def __call__(self) -> Value:
        return xor(*self.parts)


Lazy = Sequence[Value | Joined]


def word_of(number: int) -> Word:
    return (number & WORD).to_bytes(4, "little")


def number_of(word: Lazy) -> int | None:
    try:
        return int.from_bytes(word, "little")  # type: ignore[arg-type]
    except TypeError:
        return None


def settled(word: Lazy) -> Word:
    return [each() if isinstance(each, Joined) else each for each in word]


def computed(function: Callable[..., int], *words: Word) -> Word:
    """Any function of numbers. Unless the words depend on one byte at most, its result only gets a name."""
    bases = {each.base for word in words for each in word if isinstance(each, Symbol)}
    if len(bases) > 1:
        return [opaque((function, at), *(each for word in words for each in word)) for at in range(4)]
    tables = (tuple(each if isinstance(each, int) else each.table for each in word) for word in words)
    if not bases:
        return word_of(function(*map(number_of, words)))
    return list(map(partial(on, bases.pop()), _tabulated(function, *tables)))


def bitwise_xor(a: Word, b: Word) -> Word:
    return [x if y == 0 else y if x == 0 else xor(x, y) for x, y in zip(a, b, strict=True)]


def bitwise_or(a: Word, b: Word) -> Word:
    return [x if y == 0 else y if x == 0 else byte(or_, x, y) for x, y in zip(a, b, strict=True)]


def bitwise_and(a: Lazy, b: Word) -> Word:
    if number_of(b) is None:
        return [byte(and_, x, y) for x, y in zip(settled(a), b, strict=True)]
    return [_masked(each, mask) for each, mask in zip(a, bytes(b), strict=True)]  # type: ignore[arg-type]


def inverted(word: Word) -> Word:
    return [xor(each, 0xFF) for each in word]


def window(values: Word, start: int) -> Lazy:
    """32 bits of a longer row of bytes, from that bit on."""
    at, bits = divmod(start, 8)
    if not bits:
        return values[at : at + 4]
    lows = [through(_shifting(-bits), each) for each in values[at : at + 4]]
    highs = [through(_shifting(8 - bits), each) for each in values[at + 1 : at + 5]]
    pairs = zip(lows, highs, strict=True)
    return [Joined(pair) if all(isinstance(each, Symbol) for each in pair) else xor(*pair) for pair in pairs]


def extended(word: Lazy, bits: int, is_signed: bool) -> Word:
    """Its low bits."""
    low = bitwise_and(word, word_of((1 << bits) - 1))
    if not is_signed or bits == 32:
        return low
    signs = byte(sign_mask, through(_shifting(-bits % 8), low[(bits - 1) // 8]))
    return bitwise_xor(low, bitwise_and([signs] * 4, word_of(-1 << bits)))


@dataclass(frozen=True)
class Sum:
    word: Word
    carry: Callable[[], Value]
    overflow: Callable[[], Value]


def added(a: Word, b: Word, carry: Value) -> Sum:
    if a != b:  # as when a table's address is added
        a, b = regrouped(list(a)), regrouped(list(b))
    if carry == 0 and isinstance(b[0], Symbol) and max(b[0].table) == 1:  # a carry that was kept in a register
        b, carry = [0, *b[1:]], b[0]
    total = []
    for x, y in zip(a[:3], b, strict=False):
        total.append(byte(add, x, y, carry))
        carry = byte(carry_of_add, x, y, carry)
    top = a[3], b[3], carry
    return Sum([*total, byte(add, *top)], partial(byte, carry_of_add, *top), partial(byte, overflow_of_add, *top))


def bit_of(word: Lazy, number: int) -> Value:
    return byte(bit, settled(word)[number // 8], number % 8)


def _masked(value: Value | Joined, mask: int) -> Value:
    if isinstance(value, Joined):
        return xor(*(through(masking(mask), each) for each in value.parts))
    return value if mask == 0xFF else through(masking(mask), value)


@lru_cache
def _shifting(left: int) -> bytes:
    return bytes(value << 8 + left >> 8 & 0xFF for value in range(256))


@lru_cache(TABLES_KEPT // 16)
def _tabulated(function: Callable[..., int], *words: tuple[int | bytes, ...]) -> list[bytes]:
    def number(word: tuple[int | bytes, ...], at: int) -> int:
        return int.from_bytes([each if isinstance(each, int) else each[at] for each in word], "little")

    results = b"".join(
        (function(*(number(word, at) for word in words)) & WORD).to_bytes(4, "little") for at in range(256)
    )
    return [results[at::4] for at in range(4)]
