"""A function that is called again and again is run once, on new symbols. Its effect is then applied at each call.

That needs no trust in what the function is meant to do: the effect is used only where all else that the run has read is
the same. For three functions it is also compared with the standard, whose result then stands for it.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from operator import attrgetter

import numpy as np

from aesgen.proof import bilinear
from aesgen.proof.algebra import substituted, xor
from aesgen.proof.cases import Split
from aesgen.proof.cells import Cell, unknown
from aesgen.proof.cipher import Block, Cipher, product_forms
from aesgen.proof.cpu import FINISHED, Cpu, Floating, Instruction, Lost
from aesgen.proof.standards import Standards
from aesgen.proof.values import Symbol, Value, ancestors

PRODUCT = "ghash_multiply"
# For each function, the arguments that point to the block that it takes and to the one that it gives.
FUNCTIONS: dict[str, tuple[int, ...]] = {
    "encrypt_block": (1, 2),
    "decrypt_block": (1, 2),
    PRODUCT: (0, 0),
    "sbox": (),
    "inverse_sbox": (),
}
FLOATING = 1 << 40  # the cells of blocks whose addresses are left open

Standard = Callable[[Standards, Block], Block]


@dataclass(frozen=True)
class Site:
    """A call, on entry."""

    name: str
    first: Instruction
    pointers: list[Sequence[int]]
    """The cells of those two arguments."""
    starts: list[int]
    floats: bool
    """Whether the effect is to hold for blocks anywhere in their pages."""

    @cached_property
    def blocks(self) -> list[range]:
        """As the effect knows them."""
        floating = (FLOATING + 16 * self.starts.index(start) for start in self.starts)
        return [range(start, start + 16) for start in (floating if self.floats else self.starts)]

    @cached_property
    def places(self) -> dict[Cell, int]:
        """The address of each of their cells."""
        return {
            cell: start + at
            for block, start in zip(self.blocks, self.starts, strict=True)
            for at, cell in enumerate(block)
        }


@dataclass(frozen=True)
class Effect:
    symbols: dict[Cell, Symbol]
    """What stood for each cell that the changes depend on."""
    read: dict[Cell, Value]
    changes: dict[Cell, Value]
    used: set[Cell]
    """All cells but the blocks'."""
    addresses: set[int]
    """Those of them that are outside the stack."""
    cycles: int
    context: Hashable
    standard: Standard | None
    """What it computes, if that is known. Then `changes` leaves out the block that it gives."""


class Lemmas:
    def __init__(self, standards: Callable[[], Standards]) -> None:
        self._standards = standards
        self._effects: dict[object, list[Effect]] = defaultdict(list)
        self._failed: set[tuple[str, bool]] = set()

    def install(self, cpu: Cpu, names: Collection[str] = FUNCTIONS) -> None:
        binary = cpu.machine.binary
        for name in names:
            if (symbol := binary.symbols.get(f"{binary.plan.name}_{name}")) and symbol.is_function:
                with suppress(Lost):  # which the run then meets
                    enter = partial(self._enter, name=name, first=cpu.decode(symbol.address))
                    cpu.program[symbol.address] = Instruction(enter, 0, 0)

    def _enter(self, cpu: Cpu, name: str, first: Instruction) -> None:
        pointers = [cpu.argument(number) for number in FUNCTIONS[name]]
        for floats in (True, False):
            if (name, floats) not in self._failed:
                try:
                    starts = [cpu.known("a pointer", *map(cpu.cells.value, cells)) for cells in pointers]
                    site = Site(name, first, pointers, starts, floats)
                    return self._apply(cpu, site, self._effect(cpu, site))
                except (Lost, Split):
                    self._failed.add((name, floats))
        return cpu.execute(first)

    def _effect(self, cpu: Cpu, site: Site) -> Effect:
        pages, places = tuple(start >> 8 for start in site.starts), site.places
        cipher = self._standards().cipher if places else None
        effects = self._effects[site.name, cpu.sp, cpu.context, *site.blocks, pages, cipher]
        fitting = (each for each in effects if list(map(cpu.cells.value, each.read)) == list(each.read.values()))
        if not (effect := next(fitting, None)):
            effects.insert(0, effect := self._derive(cpu, site))
        addresses = set(map(cpu.checked, places.values()))
        if len(addresses) < len(places) or addresses & effect.used or not effect.addresses <= cpu.mapped:
            raise Lost("its blocks overlap, or it goes outside them")
        return effect

    def _derive(self, caller: Cpu, site: Site) -> Effect:
        """Numbers in scratch registers stay, since they are the arguments; but not the byte of an S-box."""
        scratch = [cell for number in caller.machine.scratch for cell in caller.register(number)]
        unknowns = [cell for cell in scratch if not isinstance(caller.cells.peek(cell), int)]
        unknowns += [] if site.starts else caller.argument(0)[:1]
        way_back, cpu = caller.return_address(), caller.apart()
        cells = *site.places, *way_back, *caller.kept_cells, *unknowns, *caller.flags
        symbols = {cell: unknown(cell) for cell in cells}
        if site.floats:
            lows = {start: unknown(start) for start in site.starts}
            for pointer, start, place in zip(site.pointers, site.starts, site.blocks, strict=True):
                symbols[pointer[0]] = lows[start]
                cpu.floating = cpu.floating | {lows[start].base: Floating(start >> 8, place)}
                cpu.mapped = cpu.mapped.union(place)
        taken, given = site.blocks or [range(0)] * 2
        block = tuple(symbols[cell] for cell in taken)
        if site.name == PRODUCT:
            bilinear.as_factor(block, 0)

        cpu.cells.update(symbols)
        cpu.exit = [symbols[cell] for cell in way_back]
        cpu.execute(site.first)
        cpu.run(FINISHED)
        if cpu.uneven or cpu.sp != caller.sp + sum(cell in caller.stack for cell in way_back):
            raise Lost("the caller has to see this for itself")

        standard = self._standard(site.name, block, [cpu.cells.value(cell) for cell in given]) if block else None
        read = cpu.cells.inherited
        changes = {
            cell: cpu.cells.value(cell)
            for cell, value in list(cpu.cells.items())
            if value is not symbols.get(cell, read.get(cell)) and not (standard and cell in given)
        }
        needed = set(ancestors(changes.values(), since=min(each.base.serial for each in symbols.values())))
        symbols = {cell: symbol for cell, symbol in symbols.items() if symbol.base in needed}
        used = cpu.cells.keys() - site.places.keys()
        cycles = cpu.cycles - caller.cycles
        return Effect(symbols, read, changes, used, caller.mapped & used, cycles, cpu.context, standard)

    def _standard(self, name: str, block: Block, results: Sequence[Value]) -> Standard | None:
        """Only the key's own H is ever the second factor of a form."""
        if name == PRODUCT:
            pairs = zip(map(bilinear.form_of, results), product_forms(), strict=True)
            is_product = all(form is not None and np.array_equal(form, wanted) for form, wanted in pairs)
            return Standards.times_h if is_product else None
        for cipher_of in map(attrgetter, ("cipher", "second_cipher")):
            cipher = cipher_of(self._standards())
            wanted = cipher.by_rounds(block) if name == "encrypt_block" else cipher.decrypt(block)
            if all(xor(*pair) == 0 for pair in zip(results, wanted, strict=True)):
                return partial(_through, cipher_of, name == "encrypt_block")
        return None

    def _apply(self, cpu: Cpu, site: Site, effect: Effect) -> None:
        places = site.places
        known = {symbol.base: cpu.cells.value(places.get(cell, cell)) for cell, symbol in effect.symbols.items()}
        oldest = min((base.serial for base in known), default=sys.maxsize)
        changes = {cell: substituted(value, known, oldest) for cell, value in effect.changes.items()}
        if effect.standard:
            taken, given = site.blocks
            block = tuple(cpu.cells.value(places[cell]) for cell in taken)
            changes.update(zip(given, effect.standard(self._standards(), block), strict=True))
        cpu.return_()
        for cell, value in changes.items():
            cpu.cells[places.get(cell, cell)] = value
        cpu.cycles, cpu.context = cpu.cycles + effect.cycles, effect.context


def _through(cipher_of: Callable[[Standards], Cipher], forward: bool, standards: Standards, block: Block) -> Block:
    cipher = cipher_of(standards)
    return cipher.encrypt(block) if forward else cipher.decrypt(block)
