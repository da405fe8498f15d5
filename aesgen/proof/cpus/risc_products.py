"""The instructions of Cortex-M and RISC-V that the prover follows only on numbers, or as tables of one byte."""

from collections.abc import Callable
from functools import cache, reduce
from operator import xor

from aesgen.simulator.risc.operation import Action, Operation, Pace


@cache
def function_of(op: Operation, shift: int = 0) -> Callable[..., int]:
    """Of the registers n, m, a, d and `high`. With a shift of 32 it gives the upper half of a long product."""
    return lambda *numbers: _result(op, *numbers) >> shift


def _result(op: Operation, n: int, m: int, a: int, low: int = 0, high: int = 0) -> int:
    match op.action:
        case Action.COUNT_ZEROS:
            return 32 - m.bit_length()
        case Action.MULTIPLY:
            return a + n * m
        case Action.MULTIPLY_SUBTRACT:
            return a - n * m
        case Action.MULTIPLY_HALVES:
            return a + _signed(n >> 8 * (op.mask & 2), 16) * _signed(m >> 16 * (op.mask & 1), 16)
        case Action.MULTIPLY_LONG:
            before = high << 32 | low if op.pace == Pace.LONG_SUM_OF_PRODUCTS else 0
            return before + (_signed(n) if op.is_signed & 1 else n) * (_signed(m) if op.is_signed & 2 else m)
        case Action.MULTIPLY_CARRYLESS:
            return reduce(xor, (n * (m & 1 << bit) for bit in range(32)))
    if not m:
        return op.mask if op.action == Action.DIVIDE else n
    n, m = (_signed(n), _signed(m)) if op.is_signed else (n, m)
    quotient = abs(n) // abs(m) * (-1 if (n < 0) != (m < 0) else 1)
    return quotient if op.action == Action.DIVIDE else n - quotient * m


def _signed(number: int, bits: int = 32) -> int:
    half = 1 << bits - 1
    return (number + half) % (2 * half) - half
