"""Operations on values. Every rule is an identity, and what no rule covers becomes a base of its own."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, partial, reduce
from math import prod
from operator import and_, or_
from typing import Any

import numpy as np

from aesgen.proof import bilinear
from aesgen.proof.operations import is_zero
from aesgen.proof.values import (
    IDENTITY,
    TABLES_KEPT,
    ZEROS,
    Base,
    Kind,
    Symbol,
    Value,
    added,
    array,
    composed,
    interned,
    masking,
    on,
    repeated,
    split,
    through,
)

Operation = Callable[..., Any]
"""Of bytes. It has to work on arrays of them too, and only the low byte of its result counts."""

MOST_BASES = 4
MOST_COMBINATIONS = 1 << 17  # of several bases' values that an operation is tried on


def byte(operation: Operation, *arguments: Value) -> Value:
    base = None
    for argument in arguments:
        if type(argument) is Symbol:
            if base is not None and base is not argument.base:
                return _across_bases(operation, arguments)
            base = argument.base
    if base is None:
        return operation(*arguments) & 0xFF  # type: ignore[no-any-return]
    result = _tabulated(operation, *[each if isinstance(each, int) else each.table for each in arguments])
    return result if isinstance(result, int) else Symbol(base, result)


def all_zero(values: Iterable[Value]) -> Value:
    return reduce(partial(byte, and_), (byte(is_zero, each) for each in values))


def xor(*values: Value) -> Value:
    constant, tables = 0, dict[Base, bytes]()
    for value in values:
        if isinstance(value, int):
            constant ^= value
        else:
            base, table = value
            tables[base] = added(tables[base], table) if base in tables else table
    if len(tables) > 1:
        return _sum(constant, tables)
    return on(base, added(tables[base], repeated(constant))) if tables else constant


def expanded(value: Value) -> Value:
    """The same, without the terms of a sum that its table drops."""
    return value if isinstance(value, int) else _sum(0, {value.base: value.table})


def regrouped(word: list[Value]) -> list[Value]:
    """The same bytes on one base, if no more than 8 of their bits vary: as when a shift has spread a byte over two."""
    symbols = [each for each in word if not isinstance(each, int)]
    if len({each.base for each in symbols}) < 2 or not (tables := _packing(*(each.table for each in symbols))):
        return word
    packed = xor(*(through(pack, each) for each, (pack, _) in zip(symbols, tables, strict=True)))
    unpacked = (through(unpack, packed) for _, unpack in tables)
    return [each if isinstance(each, int) else next(unpacked) for each in word]


def select(condition: Value, yes: Value, no: Value) -> Value:
    """`condition` is 0 or 1."""
    if yes == no:
        return no
    if len({value.base for value in (condition, yes, no) if not isinstance(value, int)}) < 2:
        return byte(_choose, condition, yes, no)
    return xor(no, byte(and_, byte(_spread, condition), xor(yes, no)))


def entry(index: Symbol, cells: Sequence[Value]) -> Value:
    """cells[index]"""
    try:
        return through(bytes(cells).ljust(256), index)  # type: ignore[arg-type]
    except TypeError:
        result = bilinear.entry(index, cells)
        return Symbol(interned(Kind.OPERATION, _chosen, (index, *cells)), IDENTITY) if result is None else result


def union(values: Iterable[Value]) -> Base:
    """Their OR, as a set of operands, so that a comparison may take its bytes in any order."""
    operands: set[Value] = set()
    for value in values:
        if not isinstance(value, int) and value.base.label is _any_of and value.table == IDENTITY:
            operands.update(value.base.parts)
        else:
            operands.add(value)
    return interned(Kind.OPERATION, _any_of, frozenset(operands))


def opaque(label: Hashable, *parts: Value) -> Symbol:
    return Symbol(interned(Kind.OPAQUE, label, parts), IDENTITY)


def substituted(value: Value, known: dict[Base, Value], oldest: int) -> Value:
    """With each base in `known` replaced, none of whose serials is below `oldest`. It adds what it works out."""
    if isinstance(value, int) or (base := value.base).serial < oldest:
        return value
    if base not in known:
        parts = [substituted(part, known, oldest) for part in base.parts]
        if base.kind is Kind.SUM:
            known[base] = xor(*parts)
        elif callable(base.label):
            known[base] = byte(base.label, *parts)
        elif base.kind is Kind.FORM:
            known[base] = Symbol(Base(Kind.OPAQUE, "part of a product", is_secret=True), IDENTITY)
        else:
            known[base] = opaque(base.label, *parts) if parts else Symbol(base, IDENTITY)
    return through(value.table, known[base])


def _sum(constant: int, tables: dict[Base, bytes]) -> Value:
    """Linear tables are distributed over sums, terms on one base are merged, and constants are pulled out."""
    terms: dict[Base, bytes] = {}
    for outer, whole in tables.items():
        if outer.kind is Kind.FORM:
            values: list[Value] = [constant, *map(Symbol._make, tables.items())]
            return opaque("sum", *values) if (result := bilinear.total(values)) is None else result
        offset, rest, linear = split(whole)
        constant ^= offset
        parts: Any = outer.parts if linear and outer.kind is Kind.SUM else ((outer, IDENTITY),)
        for base, table in parts:
            if rest != IDENTITY:
                table = composed(rest, table)
            if base in terms:
                table = added(terms.pop(base), table)
            if table != ZEROS:
                terms[base] = table
    if len(terms) < 2:
        return xor(constant, *(Symbol(*each) for each in terms.items()))
    base = interned(Kind.SUM, None, frozenset(map(Symbol._make, terms.items())))
    return Symbol(base, _within(frozenset(terms.values()), constant))


def _across_bases(operation: Operation, arguments: tuple[Value, ...]) -> Value:
    bases = list(dict.fromkeys(each.base for each in arguments if not isinstance(each, int)))
    shape = (each if isinstance(each, int) else (bases.index(each.base), each.table) for each in arguments)
    result = _separated(operation, len(bases), *shape)
    if isinstance(result, list):
        return xor(*map(on, bases, result))
    if operation is and_ and (product := bilinear.bitwise_and(*arguments)) is not None:
        return product
    if operation is or_:
        base = union(arguments)
        return on(base, composed(result, base.domain))
    return Symbol(interned(Kind.OPERATION, operation, arguments), result)


@lru_cache(TABLES_KEPT)
def _separated(operation: Operation, count: int, *arguments: int | tuple[int, bytes]) -> list[bytes] | bytes:
    """A table for each base, if the operation is their XOR: so are a shift with a carry, and an OR of disjoint bits.

    Otherwise one table, which leaves alone every result that the operation can have.
    """
    symbols = [each for each in arguments if not isinstance(each, int)]
    if count > MOST_BASES:
        return IDENTITY
    examples, classes = [], []
    for number in range(count):
        rows = np.array([array(table) for which, table in symbols if which == number])
        _, first, inverse = np.unique(rows, axis=1, return_index=True, return_inverse=True)
        examples.append(first)
        classes.append(inverse.ravel())
    if prod(map(len, examples)) > MOST_COMBINATIONS:
        return IDENTITY
    grid = np.ix_(*examples)
    spread = (each if isinstance(each, int) else _numbers(each[1])[grid[each[0]]] for each in arguments)
    results = np.broadcast_to(_bytes(operation(*spread)), tuple(map(len, examples)))
    corner = results.flat[0]
    edges = [np.moveaxis(results, axis, 0).reshape(size, -1)[:, 0] ^ corner for axis, size in enumerate(results.shape)]
    edges[0] ^= corner
    together = np.uint8(0)
    for edge in np.ix_(*edges):
        together = together ^ edge
    if np.array_equal(together, results):
        return [edge[each].tobytes() for edge, each in zip(edges, classes, strict=True)]
    return np.where(np.isin(array(IDENTITY), results), array(IDENTITY), corner).tobytes()


@lru_cache(TABLES_KEPT)
def _packing(*tables: bytes) -> list[tuple[bytes, bytes]]:
    """For each table: one that moves the bits that vary to their places in a shared byte, and one for the way back."""
    result, taken, every = [], 0, np.arange(256)
    for table in tables:
        varying = int(np.bitwise_or.reduce(array(table) ^ table[0]))
        pack, unpack = every * 0, every * 0 + (table[0] & ~varying)
        for position in (each for each in range(8) if varying >> each & 1):
            pack |= (every >> position & 1) << taken
            unpack |= (every >> taken & 1) << position
            taken += 1
        result.append((_bytes(pack).tobytes(), _bytes(unpack).tobytes()))
    return result if taken <= 8 else []


@lru_cache(TABLES_KEPT)
def _tabulated(operation: Operation, *arguments: int | bytes) -> int | bytes:
    results = _bytes(operation(*(each if isinstance(each, int) else _numbers(each) for each in arguments)))
    return int(results.flat[0]) if (results == results.flat[0]).all() else results.tobytes()


@lru_cache(TABLES_KEPT)
def _within(tables: frozenset[bytes], constant: int) -> bytes:
    """For a sum: it masks the bits that no term can set, so that later operations know of them."""
    return added(masking(int(np.bitwise_or.reduce(array(b"".join(tables))))), repeated(constant))


def _numbers(table: bytes) -> Any:
    return array(table).astype(np.int32)


def _bytes(results: Any) -> Any:
    return (np.asarray(results) & 0xFF).astype(np.uint8)


def _any_of(*values: int) -> int:
    return reduce(or_, values)


def _chosen(index: int, *cells: int) -> int:
    return sum((index == number) * cell for number, cell in enumerate(cells))


def _choose(condition: int, yes: int, no: int) -> int:
    return no ^ (yes ^ no) & -condition


def _spread(bit: int) -> int:
    return -bit
