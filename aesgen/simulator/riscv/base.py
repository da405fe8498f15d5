"""The 32-bit instructions. d, n and m are rd, rs1 and rs2; f and g are funct3 and funct7; i is a constant."""

from dataclasses import replace

from aesgen.simulator.risc import operation as conditions
from aesgen.simulator.risc.encodings import Encodings, signed, unscrambled
from aesgen.simulator.risc.operation import NOWHERE, SP, WORD, ZERO, Action, Operation, Pace, Shift, transfer

BASE, MULTIPLY, ZKN = Encodings(4), Encodings(4), Encodings(4)
EXTENSIONS = {"multiply": MULTIPLY, "aes": ZKN}
RA = 1
_ARITHMETIC = {0: Action.ADD, 2: Action.LESS, 3: Action.LESS, 4: Action.XOR, 6: Action.OR, 7: Action.AND}
_SHIFTS = {(0, 1): Shift.LSL, (0, 5): Shift.LSR, (0x20, 5): Shift.ASR}
_CONDITIONS = {
    **{0: conditions.EQUAL, 1: conditions.NOT_EQUAL, 4: conditions.BELOW, 5: conditions.AT_LEAST},
    **{6: conditions.BELOW_UNSIGNED, 7: conditions.AT_LEAST_UNSIGNED},
}


def source(number: int) -> int:
    return {0: ZERO, 2: SP}.get(number, number)


def result(number: int) -> int:
    return {0: NOWHERE, 2: SP}.get(number, number)


def branch(function: int, n: int, m: int, target: int) -> Operation:
    condition = _CONDITIONS[function]
    return Operation(
        Action.COMPARE_AND_BRANCH, NOWHERE, n, m, target & WORD, condition=condition, pace=Pace.CONDITIONAL
    )


def _of_three(action: Action, d: int, n: int, m: int) -> Operation:
    return Operation(action, result(d), source(n), source(m))


def _shifted(d: int, n: int, shift: Shift, amount: int) -> Operation:
    return Operation(Action.OR, result(d), m=source(n), shift=shift, amount=amount)


def _shifted_by_a_register(d: int, n: int, shift: Shift, m: int) -> Operation:
    return Operation(Action.SHIFT, result(d), m=source(n), a=source(m), mask=31, shift=shift)


@BASE("iiiiiiiiiiiiiiiiiiii ddddd 0 o 10111")
def _upper_constant(address: int, i: int, d: int, o: int) -> Operation:
    """auipc and lui"""
    return Operation(Action.OR, result(d), number=(i << 12) + address * (not o))


@BASE("iiiiiiiiiiiiiiiiiiii ddddd 1101111")
def _jump(address: int, i: int, d: int) -> Operation:
    offset = signed(unscrambled(i, 20, *range(10, 0, -1), 11, *range(19, 11, -1)), 21)
    return Operation(Action.JUMP, result(d), number=address + offset, pace=Pace.DIRECT)


@BASE("iiiiiiiiiiii nnnnn 000 ddddd 1100111")
def _jump_to_a_register(_: int, i: int, n: int, d: int) -> Operation:
    return Operation(Action.JUMP, result(d), source(n), number=signed(i, 12), pace=Pace.INDIRECT)


@BASE("iiiiiii mmmmm nnnnn fff iiiii 1100011")
def _branch(address: int, i: int, m: int, n: int, f: int) -> Operation | None:
    offset = signed(unscrambled(i, 12, *range(10, 0, -1), 11), 13)
    return branch(f, source(n), source(m), address + offset) if f in _CONDITIONS else None


@BASE("iiiiiiiiiiii nnnnn u ww ddddd 0000011")
def _load(_: int, i: int, n: int, u: int, w: int, d: int) -> Operation | None:
    return transfer(True, 1 << w, result(d), source(n), number=signed(i, 12), is_signed=not u) if w + u < 3 else None


@BASE("iiiiiii mmmmm nnnnn 0 ww iiiii 0100011")
def _store(_: int, i: int, m: int, n: int, w: int) -> Operation | None:
    return transfer(False, 1 << w, source(m), source(n), number=signed(i, 12)) if w < 3 else None


@BASE("ggggggg iiiii nnnnn fff ddddd 0010011")
def _with_a_constant(_: int, g: int, i: int, n: int, f: int, d: int) -> Operation | None:
    if f in _ARITHMETIC:
        return Operation(_ARITHMETIC[f], result(d), source(n), number=signed(g << 5 | i, 12), is_signed=f == 2)
    return _shifted(d, n, _SHIFTS[g, f], i) if (g, f) in _SHIFTS else None


@BASE("ggggggg mmmmm nnnnn fff ddddd 0110011")
def _with_a_register(_: int, g: int, m: int, n: int, f: int, d: int) -> Operation | None:
    if (g, f) in _SHIFTS:
        return _shifted_by_a_register(d, n, _SHIFTS[g, f], m)
    if (g, f) == (0x20, 0):
        return _of_three(Action.SUB, d, n, m)
    return None if g else replace(_of_three(_ARITHMETIC[f], d, n, m), is_signed=f == 2)


@BASE("1011 0000 0000 00000 010 ddddd 1110011")
def _read_mcycle(_: int, d: int) -> Operation:
    return Operation(Action.READ_CYCLES, result(d))


@MULTIPLY("0000001 mmmmm nnnnn fff ddddd 0110011")
def _multiply_or_divide(_: int, m: int, n: int, f: int, d: int) -> Operation:
    if f >= 4:
        operation = _of_three(Action.REMAINDER if f & 2 else Action.DIVIDE, d, n, m)
        return replace(operation, is_signed=not f & 1, mask=WORD, pace=Pace.QUOTIENT)
    operation = replace(_of_three(Action.MULTIPLY, d, n, m), pace=Pace.PRODUCT)
    if f:
        return replace(operation, action=Action.MULTIPLY_LONG, d=NOWHERE, high=result(d), is_signed=(3, 1, 0)[f - 1])
    return operation


@ZKN("bb 10 v x 1 mmmmm nnnnn 000 ddddd 0110011")
def _aes(_: int, b: int, v: int, x: int, m: int, n: int, d: int) -> Operation:
    factors = (0x0B0D090E if v else 0x03010102) if x else 1
    return replace(_of_three(Action.AES, d, n, m), amount=8 * b, mask=factors, is_signed=v)


@ZKN("0000101 mmmmm nnnnn 0 h 1 ddddd 0110011")
def _multiply_carryless(_: int, m: int, n: int, h: int, d: int) -> Operation:
    operation = _of_three(Action.MULTIPLY_CARRYLESS, d, n, m)
    return replace(operation, d=NOWHERE, high=result(d)) if h else operation


@ZKN("0100000 mmmmm nnnnn 1 ff ddddd 0110011")
def _with_a_complement(_: int, m: int, n: int, f: int, d: int) -> Operation | None:
    return _of_three({0: Action.XNOR, 2: Action.ORN, 3: Action.BIC}[f], d, n, m) if f != 1 else None


@ZKN("0110000 mmmmm nnnnn 101 ddddd 0 r 10011")
def _rotate_right(_: int, m: int, n: int, d: int, r: int) -> Operation:
    return (_shifted_by_a_register if r else _shifted)(d, n, Shift.ROR, m)


@ZKN("0110100 iiiii nnnnn 101 ddddd 0010011")
def _reverse(_: int, i: int, n: int, d: int) -> Operation | None:
    """brev8 and rev8"""
    return Operation(Action.REVERSE, result(d), m=source(n), mask=i, width=32) if i in (7, 24) else None


@ZKN("0000100 mmmmm nnnnn 100 ddddd 0110011")
def _pack(_: int, m: int, n: int, d: int) -> Operation:
    return replace(_of_three(Action.INSERT, d, n, m), amount=16, mask=0xFFFF0000)
