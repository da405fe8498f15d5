"""What every instruction set shares: memory, calls, and branches on what is not known."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from aesgen.proof.algebra import entry, regrouped, select
from aesgen.proof.cases import Split
from aesgen.proof.cells import Cells, Deferred
from aesgen.proof.values import TABLES_KEPT, Base, Kind, Symbol, Value, array, on, repeated
from aesgen.simulator.machine import CYCLE_LIMIT, Machine

FINISHED = -1  # a program counter
PATIENCE = 5000  # steps, for the two sides of a branch to meet
PATIENCE_IN_PUBLIC = 4
DEEPEST_BRANCH = 40

Turn = Callable[[Any], None]
"""What an instruction does to a CPU, on one side of a condition."""


class Lost(Exception):
    """The proof cannot go on. It may be at a fault, or at code that is beyond it."""


class Instruction(NamedTuple):
    execute: Callable[[Any], None]
    size: int
    cycles: int


class Uneven(NamedTuple):
    """An instruction whose time may depend on a condition."""

    address: int
    condition: Symbol
    reason: str = "the two sides of the branch at {} were not seen to take the same time"


class Floating(NamedTuple):
    """16 bytes that may start anywhere in a page."""

    page: int
    cells: range
    """Outside the address space."""


class Cpu(ABC):
    """It takes its code, its memory map and its calling convention from a simulator's machine."""

    flags: ClassVar[Sequence[str]]
    """Those that an instruction can leave depending on data."""
    register_bytes: int
    always_mapped: Sequence[int] = ()
    cycle_limit = CYCLE_LIMIT
    first_context: Hashable = None
    context: Hashable = None
    """What earlier instructions mean for the next one, besides the cells."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.timing = machine, machine.timing
        self.cells = Cells()
        self.mapped: set[int] = set()
        """The addresses outside the stack that may be used."""
        self.flash_as_data, self.flash_offset = range(0), 0
        """Data addresses, and what they are above the same bytes' in the flash."""
        self.is_cached = machine.binary.plan.target.is_cached_at(machine.binary.plan.clock_mhz)
        self.path = 0
        """Behind a cache: a hash of the flash addresses that were used, in their order, which decides the waits."""
        self.pc = self.cycles = self.instruction = 0
        self.sp = machine.ram.end - machine.stack_bias
        self.uneven: list[Uneven] = []
        self.exit: Sequence[Value] = ()
        """A return address that ends the run."""
        self.floating: dict[Base, Floating] = {}
        """By the base that stands for the low byte of their address."""
        self.program: dict[int, Instruction] = {}
        self.static = range(machine.ram.start, machine.ram.start + len(machine.binary.static_data))
        self.stack = range(self.static.stop, machine.ram.end)
        machine.pass_arguments(fixed := dict[int, int](), [])
        self.kept_cells = [cell for number in machine.saved if number not in fixed for cell in self.register(number)]
        """Of the registers that a function has to keep, and may not assume anything of."""
        self._flash_tables: dict[tuple[bytes, bytes, int, int], bytes] = {}
        self._stop, self._depth, self._patience = FINISHED, 0, [0]

    @abstractmethod
    def decode(self, address: int) -> Instruction: ...

    @abstractmethod
    def argument(self, number: int) -> Sequence[int]:
        """Its cells, on entry to a function whose arguments are pointers."""

    @abstractmethod
    def return_address(self) -> Sequence[int]:
        """Its cells, on entry to a function."""

    @abstractmethod
    def return_(self) -> None:
        """As the instruction does, but in no time."""

    def fork(self) -> Self:
        """The same state, with changes kept apart."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), cells=Cells(self.cells))
        return other

    def apart(self) -> Self:
        """A fork for a run of its own."""
        other = self.fork()
        other.uneven, other._depth, other._patience = [], 0, [0]
        return other

    def register(self, number: int) -> Sequence[int]:
        return range(self.register_bytes * number, self.register_bytes * (number + 1))

    def step(self) -> None:
        self.instruction = at = self.pc
        if at not in self.program:
            self.program[at] = self.decode(at)
        execute, size, cycles = self.program[at]
        self.pc = at + size
        self.cycles += cycles
        if self.is_cached:
            self.path = hash((self.path, at))
        execute(self)

    def execute(self, instruction: Instruction) -> None:
        """In place of what the program has at this address."""
        self.pc += instruction.size
        self.cycles += instruction.cycles
        instruction.execute(self)

    def run(self, stop: int) -> None:
        self._stop = stop
        while self.pc != stop:
            if self.cycles > self.cycle_limit:
                raise Lost("it does not return")
            self.step()

    def may_be_secret(self, value: Value) -> bool:
        """A run with an exit of its own is for a lemma, whose symbols stand for whatever a caller has."""
        return isinstance(value, Symbol) and (bool(self.exit) or value.base.is_secret)

    def checked(self, address: int) -> int:
        if address in self.mapped or (address in self.stack and address >= self.sp + self.machine.stack_bias):
            return address
        raise Lost(f"it uses {address:#x}, which is in no buffer and not on the stack")

    def known(self, what: str, *values: Value) -> int:
        """Little-endian."""
        number = 0
        for value in reversed(values):
            if not isinstance(value, int):
                raise Split(value) if _is_public_input(value) else Lost(f"{what} depends on the data")
            number = number << 8 | value
        return number

    def address(self, low: Value, high: Value, offset: int, mask: int = 0xFFFF) -> int:
        if isinstance(low, int) or not (block := self.floating.get(low.base)):
            return self.known("an address that is written", low, high) + offset & mask
        is_one_pointer = isinstance(high, int) or high.base is low.base
        index = _distance(low.table, _table(high)) if is_one_pointer else None
        if index is None or not 0 <= (index := index + offset - (block.page << 8) & mask) < len(block.cells):
            raise Lost("it is not seen to stay within a block")
        return block.cells[index]

    def flash_byte(self, address: int) -> int:
        code = self.machine.code
        if not 0 <= address - code.start < len(code.bytes):
            raise Lost(f"it reads {address:#x}, beyond the flash")
        return code.bytes[address - code.start]

    def read(self, address: int) -> Value:
        if address not in self.flash_as_data:
            return self.cells.value(self.checked(address))
        self._pay_for_flash(address)
        return self.flash_byte(address - self.flash_offset)

    def _pay_for_flash(self, where: Value) -> None:
        """`where` is the address of a read through the data space, or a symbol that it depends on."""
        self.cycles += self.timing.get("more_from_flash", 0)
        if self.is_cached and isinstance(where, int):
            self.path = hash((self.path, where))
        elif self.is_cached and isinstance(where, Symbol) and self.may_be_secret(where):
            self.uneven.append(Uneven(self.instruction, where, "a secret decides what {} reads through the cache"))

    def look_up(self, low: Value, high: Value, offset: int, in_flash: bool = False, mask: int = 0xFFFF) -> Value:
        """The byte at an address plus `offset`. Without a cache, that may depend on secrets."""
        if isinstance(low, int) and isinstance(high, int):
            address = (high << 8 | low) + offset
            return self.flash_byte(address) if in_flash else self.read(address & mask)
        if not isinstance(low, int) and low.base in self.floating and not in_flash:
            return self.read(self.address(low, high, offset, mask))
        bases = {half.base for half in (low, high) if not isinstance(half, int)}
        if len(bases) > 1:
            if (halves := regrouped([low, high])) == [low, high]:
                raise Lost("an address depends on more than one byte")
            return self.look_up(halves[0], halves[1], offset, in_flash, mask)
        base, place = bases.pop(), (_table(low), _table(high), offset, -1 if in_flash else mask)
        addresses, index = _addresses(*place)
        if in_flash or (addresses[0] in self.flash_as_data and addresses[-1] in self.flash_as_data):
            if place not in self._flash_tables:
                contents = (self.flash_byte(address - self.flash_offset * (not in_flash)) for address in addresses)
                self._flash_tables[place] = index.translate(bytes(contents).ljust(256))
            if not in_flash:
                self._pay_for_flash(on(base, index) if self.is_cached else 0)
            return on(base, self._flash_tables[place])
        if addresses[0] < self.flash_as_data.stop and addresses[-1] >= self.flash_as_data.start:
            raise Lost("an address may be in the flash or outside it")
        read = self.cells.__getitem__ if self.mapped.issuperset(addresses) else self.read
        cells, position = list(map(read, addresses)), on(base, index)
        return cells[position] if isinstance(position, int) else entry(position, cells)

    def jump_back(self, address: Sequence[Value], unit: int = 1) -> None:
        """To a little-endian return address."""
        self.pc = FINISHED if address == self.exit else unit * self.known("a jump's target", *address)

    def branch(self, condition: Value, target: int, extra_cycles: int) -> None:
        def take(side: Cpu) -> None:
            side.pc, side.cycles = target, side.cycles + extra_cycles

        self.either(condition, take, lambda _: None)

    def either(self, condition: Value, if_so: Turn, if_not: Turn, is_a_jump: bool = True) -> None:
        """On a symbol, both sides are run until they meet, and are merged there."""
        if isinstance(condition, int):
            (if_so if condition else if_not)(self)
            return
        if not self._depth:
            self._patience[0] = PATIENCE_IN_PUBLIC if _is_public_input(condition) else PATIENCE
        self.uneven.append(Uneven(self.instruction, condition))
        note = len(self.uneven) - 1
        try:
            yes, no = self._both_sides(partial(self._side, if_so), partial(self._side, if_not))
        except Lost:
            if _is_public_input(condition):
                raise Split(condition) from None
            raise
        if yes.cycles == no.cycles and self.is_cached and self.may_be_secret(condition) and is_a_jump:
            self.uneven[note] = Uneven(self.instruction, condition, "a secret decides the branch at {}, behind a cache")
        elif yes.cycles == no.cycles:
            del self.uneven[note]
        elif _is_public_input(condition):
            raise Split(condition)
        for cell in yes.cells.keys() | no.cells.keys():
            if (first := yes.cells[cell]) is (second := no.cells[cell]):
                self.cells[cell] = first
            else:
                merged = partial(_merged, condition, first, second)
                self.cells[cell] = merged if isinstance(cell, str) else merged()
        self.pc, self.sp, self.context, self.cycles, self.path = *no.place, no.cycles, no.path

    @property
    def place(self) -> tuple[int, int, Hashable]:
        return self.pc, self.sp, self.context

    def _side(self, turn: Turn) -> Self:
        if self._depth == DEEPEST_BRANCH:
            raise Lost("too many branches within each other depend on the data")
        side = self.fork()
        side._depth = self._depth + 1
        turn(side)
        return side

    def _both_sides(self, *starts: Callable[[], Self]) -> list[Self]:
        """The side that is behind in time goes on, until one comes to a place where the other has been."""
        sides = [start() for start in starts]
        trails: list[set[Hashable]] = [{side.place} for side in sides]
        while not (meeting := trails[0] & trails[1]):
            behind = min((0, 1), key=lambda number: (sides[number].pc == self._stop, sides[number].cycles))
            trails[behind].add(self._advance(sides[behind]))
        for number, side in enumerate(sides):
            if side.place not in meeting:  # it has gone past
                side = sides[number] = starts[number]()
                while side.place not in meeting:
                    self._advance(side)
        return sides

    def _advance(self, side: Self) -> Hashable:
        self._patience[0] -= 1
        if side.pc == self._stop or self._patience[0] < 0:
            raise Lost("the two sides of a branch on the data do not meet")
        try:
            side.step()
        except Lost:
            self.instruction = side.instruction
            raise
        return side.place


def _merged(condition: Value, *sides: Value | Deferred) -> Value:
    return select(condition, *(side() if callable(side) else side for side in sides))


def _is_public_input(symbol: Symbol) -> bool:
    return symbol.base.kind is Kind.INPUT and not symbol.base.is_secret


def _table(value: Value) -> bytes:
    return repeated(value) if isinstance(value, int) else value.table


@lru_cache(TABLES_KEPT // 16)
def _addresses(low: bytes, high: bytes, offset: int, mask: int) -> tuple[list[int], bytes]:
    """Those that can occur, and which of them each value of the base gives."""
    every = (array(high).astype(int) << 8 | array(low)) + offset
    addresses, index = np.unique(every & mask, return_inverse=True)
    return addresses.tolist(), index.astype(np.uint8).tobytes()


@lru_cache(TABLES_KEPT // 16)
def _distance(low: bytes, high: bytes) -> int | None:
    """Of an address from its base, if that is always the same."""
    distances = np.unique((array(high).astype(int) << 8 | array(low)) - np.arange(256) & 0xFFFF)
    return int(distances[0]) if len(distances) == 1 else None
