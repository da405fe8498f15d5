"""An instruction of either set, decoded. operation.h has the same for C."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto

SP, ZERO, NOWHERE, PC = range(32, 36)
"""Registers, after those that go by their numbers."""
WORD = 0xFFFFFFFF
EQUAL, NOT_EQUAL, AT_LEAST_UNSIGNED, BELOW_UNSIGNED, AT_LEAST, BELOW = 0, 1, 2, 3, 10, 11
"""Arm's condition codes serve both."""


class _AsInC(IntEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class Action(_AsInC):
    """Most give d from n and the operand, which is m shifted, plus `number`."""

    AND, BIC, OR, ORN, XOR, XNOR = auto(), auto(), auto(), auto(), auto(), auto()
    ADD, ADC, SUB, SBC, RSB, LESS = auto(), auto(), auto(), auto(), auto(), auto()
    SHIFT = auto()
    """m, by the bits of a that are in `mask`."""
    EXTRACT = auto()
    """n, plus the low `width` bits of the operand."""
    INSERT = auto()
    """The operand's bits that are in `mask`, and n's others."""
    REVERSE = auto()
    """Bit i of the operand goes to bit i ^ mask, and the low `width` bits are extended by their sign."""
    COUNT_ZEROS = auto()
    MULTIPLY, MULTIPLY_SUBTRACT = auto(), auto()
    """The product is added to a, or taken from it."""
    MULTIPLY_HALVES = auto()
    """Added to a. They are signed, and `mask` has 2 for n's upper one and 1 for the operand's."""
    MULTIPLY_LONG, MULTIPLY_CARRYLESS = auto(), auto()
    """To d and `high`. `is_signed` has a bit for each factor."""
    DIVIDE, REMAINDER = auto(), auto()
    """A division by 0 gives `mask`."""
    AES = auto()
    """n ^ the S-box of m's byte at bit `amount`, times the bytes of `mask`, rotated back. `is_signed`: the inverse."""
    LOAD, STORE = auto(), auto()
    """`registers`, of `width` bytes each, from n plus the operand up. Then n moves by `step`."""
    BRANCH, COMPARE_AND_BRANCH = auto(), auto()
    """To `number`, if `condition` holds of the flags or of n - m."""
    JUMP = auto()
    """To n plus the operand. d takes the way back, with the bits of `mask`."""
    JUMP_BY_TABLE, IF_THEN = auto(), auto()
    READ_MASK, WRITE_MASK = auto(), auto()
    """1 while interrupts are held off."""
    READ_CYCLES = auto()


class Shift(_AsInC):
    LSL, LSR, ASR, ROR, RRX = auto(), auto(), auto(), auto(), auto()


class Flags(_AsInC):
    KEEPS, SETS, SETS_OUTSIDE_IT = auto(), auto(), auto()


class Pace(_AsInC):
    """The rows of a timing table."""

    SIMPLE, SHIFTED, HINT = auto(), auto(), auto()
    WORD_LOAD, NARROW_LOAD, PLAIN_STORE, INDEXED_STORE, SEVERAL = auto(), auto(), auto(), auto(), auto()
    PRODUCT, SUM_OF_PRODUCTS, LONG_PRODUCT, LONG_SUM_OF_PRODUCTS, QUOTIENT = auto(), auto(), auto(), auto(), auto()
    CONDITIONAL, DIRECT, CALL, INDIRECT = auto(), auto(), auto(), auto()


@dataclass(frozen=True)
class Operation:
    action: Action
    d: int = NOWHERE
    n: int = ZERO
    m: int = ZERO
    number: int = 0
    a: int = ZERO
    high: int = NOWHERE
    shift: Shift = Shift.LSL
    amount: int = 0
    mask: int = 0
    flags: Flags = Flags.KEEPS
    carry: int = -1
    """What a rotated constant leaves in the carry flag, if anything."""
    condition: int = 0
    width: int = 0
    is_signed: int = 0
    registers: tuple[int, ...] = ()
    step: int = 0
    pace: Pace = Pace.SIMPLE
    size: int = 0

    def as_struct(self) -> dict[str, object]:
        loads, is_transfer = self.action == Action.LOAD, self.action in (Action.LOAD, Action.STORE)
        sums = (self.d, self.high) * (self.pace == Pace.LONG_SUM_OF_PRODUCTS)
        return vars(self) | {
            "number": self.number & WORD,
            "step": self.step & WORD,
            "count": len(self.registers),
            "reads": _bits([self.n, self.m, self.a, *sums, *self.registers * (not loads)]),
            "reads_for_address": _bits([self.n, self.m] * is_transfer),
            "writes": _bits([self.d, self.high, *self.registers * loads, *[self.n] * bool(self.step)]),
        }


def transfer(loads: int, width: int, register: int, n: int, m: int = ZERO, **rest: int) -> Operation:
    """Of one register."""
    of_a_load = Pace.WORD_LOAD if width == 4 else Pace.NARROW_LOAD
    pace = of_a_load if loads else Pace.PLAIN_STORE if m == ZERO else Pace.INDEXED_STORE
    action = Action.LOAD if loads else Action.STORE
    return Operation(action, n=n, m=m, width=width, registers=(register,), pace=pace, **rest)  # type: ignore[arg-type]


def _bits(registers: Iterable[int]) -> int:
    return sum(1 << each for each in {*registers} - {ZERO, NOWHERE})
