"""What ARMv7-M adds, as far as compilers use it for integers. Of the DSP extension: packing and extending."""

from dataclasses import replace

from aesgen.simulator.arm.thumb import NOTHING, far_target, literals, register, several
from aesgen.simulator.risc.encodings import Encodings, signed
from aesgen.simulator.risc.operation import (
    NOWHERE,
    PC,
    WORD,
    ZERO,
    Action,
    Flags,
    Operation,
    Pace,
    Shift,
    transfer,
)

SHORT, LONG = Encodings(2), Encodings(4)
_ARITHMETIC = {
    **{0: Action.AND, 1: Action.BIC, 2: Action.OR, 3: Action.ORN, 4: Action.XOR},
    **{8: Action.ADD, 10: Action.ADC, 11: Action.SBC, 13: Action.SUB, 14: Action.RSB},
}


def _are_general(*numbers: int) -> bool:
    return not {13, 15}.intersection(numbers)


def _or_zero(number: int) -> int:
    return ZERO if number == 15 else register(number)


def _arithmetic(o: int, s: int, n: int, d: int) -> Operation | None:
    """Without n it is a move, and without d a test."""
    if o not in _ARITHMETIC or (n == 15 and o not in (2, 3)) or (d == 15 and not (s and o in (0, 4, 8, 13))):
        return None
    return Operation(_ARITHMETIC[o], NOWHERE if d == 15 else register(d), _or_zero(n), flags=Flags(s))


@SHORT("1011 c 0 i 1 iiiii nnn")
def _branch_on_zero(address: int, c: int, i: int, n: int) -> Operation:
    return Operation(Action.COMPARE_AND_BRANCH, n=n, number=address + 4 + 2 * i, condition=c, pace=Pace.CONDITIONAL)


@SHORT("1011 1111 iiiiiiii")
def _if_then(_: int, i: int) -> Operation | None:
    is_legal = i & 15 and (i >> 4 < 14 or (i >> 4 == 14 and (i & 15).bit_count() == 1))
    return Operation(Action.IF_THEN, number=i, pace=Pace.HINT) if is_legal else None


@LONG("1110 100 oo 0 w x nnnn  rrrrrrrrrrrrrrrr")
def _transfer_several(_: int, o: int, w: int, x: int, n: int, r: int) -> Operation | None:
    is_legal = o in (1, 2) and r.bit_count() > 1 and not (w and r >> n & 1)
    return several(x, register(n), r, descends=o == 2, writes_back=w) if is_legal else None


@LONG("1110 1000 1101 nnnn  1111 0000 000 h mmmm")
def _branch_by_table(address: int, n: int, h: int, m: int) -> Operation | None:
    jump = Operation(Action.JUMP_BY_TABLE, n=_or_zero(n), m=m, amount=h, width=1 + h, pace=Pace.INDIRECT)
    return replace(jump, number=(address + 4) * (n == 15)) if _are_general(m) else None


@LONG("1110 100 p u 1 w x nnnn  tttt ssss iiiiiiii")
def _transfer_two(address: int, p: int, u: int, w: int, x: int, n: int, t: int, s: int, i: int) -> Operation | None:
    if not (p or w) or not _are_general(t, s) or (w and n in (t, s, 15)) or (x and t == s):
        return None
    offset = 4 * i if u else -4 * i
    number = offset * p + literals(address) * (n == 15)
    action = Action.LOAD if x else Action.STORE
    return Operation(
        action, n=_or_zero(n), number=number, step=offset * w, registers=(t, s), width=4, pace=Pace.SEVERAL
    )


@LONG("1110 101 0110 0 nnnn  0 iii dddd ii t 0 mmmm")
def _pack_halves(_: int, n: int, i: int, d: int, t: int, m: int) -> Operation | None:
    shift, amount, mask = (Shift.ASR, i or 32, 0xFFFF) if t else (Shift.LSL, i, 0xFFFF0000)
    operation = Operation(Action.INSERT, d, n, m, shift=shift, amount=amount, mask=mask, pace=Pace.SHIFTED)
    return operation if _are_general(d, n, m) else None


@LONG("1110 101 oooo s nnnn  0 iii dddd ii tt mmmm")
def _with_a_shifted_register(_: int, o: int, s: int, n: int, i: int, d: int, t: int, m: int) -> Operation | None:
    if not (operation := _arithmetic(o, s, n, d)) or m == 15:
        return None
    shift, amount = (Shift.RRX, 1) if (t, i) == (3, 0) else (Shift(t), i or 32 * bool(t))
    pace = Pace.SHIFTED if amount and operation.n != ZERO else Pace.SIMPLE
    return replace(operation, m=register(m), shift=shift, amount=amount, pace=pace)


@LONG("11110 i 0 oooo s nnnn  0 iii dddd iiiiiiii")
def _with_a_constant(_: int, i: int, o: int, s: int, n: int, d: int) -> Operation | None:
    if not (operation := _arithmetic(o, s, n, d)):
        return None
    if i < 0x400:
        return replace(operation, number=(i & 0xFF) * (1, 0x00010001, 0x01000100, 0x01010101)[i >> 8])
    number = (0x80 | i & 0x7F) << 32 - (i >> 7) & WORD
    return replace(operation, number=number, carry=number >> 31)


@LONG("11110 i 10 o 0 p 0 nnnn  0 iii dddd iiiiiiii")
def _add_or_subtract_wide(address: int, i: int, o: int, p: int, n: int, d: int) -> Operation | None:
    number = (-i if o else i) + literals(address) * (n == 15)
    return Operation(Action.ADD, register(d), _or_zero(n), number=number) if o == p and d < 15 else None


@LONG("11110 i 10 t 100 jjjj  0 iii dddd iiiiiiii")
def _move_a_half(_: int, i: int, t: int, j: int, d: int) -> Operation | None:
    half = j << 12 | i
    if not _are_general(d):
        return None
    return (
        Operation(Action.INSERT, d, d, number=half << 16, mask=0xFFFF0000)
        if t
        else Operation(Action.OR, d, number=half)
    )


@LONG("11110 0 11 u 100 mmmm  0 iii dddd ii 0 wwwww")
def _extract_a_field(_: int, u: int, m: int, i: int, d: int, w: int) -> Operation | None:
    operation = Operation(Action.EXTRACT, d, m=m, shift=Shift.LSR, amount=i, width=w + 1, is_signed=not u)
    return operation if _are_general(d, m) and i + w < 32 else None


@LONG("11110 0 11 0110 mmmm  0 iii dddd ii 0 ttttt")
def _insert_a_field(_: int, m: int, i: int, d: int, t: int) -> Operation | None:
    operation = Operation(Action.INSERT, d, d, _or_zero(m), amount=i, mask=(2 << t) - (1 << i))
    return operation if _are_general(d) and m != 13 and i <= t else None


@LONG("1111 0011 1010 1111  1000 0000 0000 0000")
def _nop(_: int) -> Operation:
    return NOTHING


@LONG("11110 s cccc iiiiii  10 j 0 k iiiiiiiiiii")
def _branch_if(address: int, s: int, c: int, i: int, j: int, k: int) -> Operation | None:
    target = address + 4 + 2 * signed(s << 19 | k << 18 | j << 17 | i, 20)
    return Operation(Action.BRANCH, number=target, condition=c, pace=Pace.CONDITIONAL) if c < 14 else None


@LONG("11110 s iiiiiiiiii  10 j 1 k iiiiiiiiiii")
def _branch(address: int, s: int, j: int, k: int, i: int) -> Operation:
    return Operation(Action.JUMP, number=far_target(address, s, j, k, i), pace=Pace.DIRECT)


@LONG("1111 100 s u ww x nnnn  tttt iiiiiiiiiiii")
def _transfer(address: int, s: int, u: int, w: int, x: int, n: int, t: int, i: int) -> Operation | None:
    if w == 3 or (s and (w == 2 or not x)) or (not x and 15 in (n, t)) or (w < 2 and not _are_general(t)):
        return None
    plain = transfer(x, 1 << w, register(t), _or_zero(n), is_signed=s)
    if n == 15:
        return replace(plain, number=literals(address) + (i if u else -i))
    if u:
        return replace(plain, number=i)
    if i < 0x40 and _are_general(i & 15):
        return transfer(x, 1 << w, register(t), register(n), i & 15, is_signed=s, amount=i >> 4)
    before, up, writes_back, offset = i >> 10 & 1, i >> 9 & 1, i >> 8 & 1, i & 0xFF
    if not i >> 11 or not (before or writes_back) or (writes_back and register(t) in (plain.n, PC) and n != 13):
        return None
    offset = offset if up else -offset
    return replace(plain, number=offset * before, step=offset * writes_back) if t != n or not writes_back else None


@LONG("1111 1010 0 tt s mmmm  1111 dddd 0000 aaaa")
def _shift_by_a_register(_: int, t: int, s: int, m: int, d: int, a: int) -> Operation | None:
    operation = Operation(Action.SHIFT, d, m=m, a=a, mask=0xFF, shift=Shift(t), flags=Flags(s))
    return operation if _are_general(d, m, a) else None


@LONG("1111 1010 0 oo u nnnn  1111 dddd 10 rr mmmm")
def _extend(_: int, o: int, u: int, n: int, d: int, r: int, m: int) -> Operation | None:
    """A halfword, two bytes or a byte; added to n if there is one."""
    if not _are_general(d, m) or n == 13 or o == 3 or (o == 1 and (n, u) != (15, 1)):
        return None
    rotated = Operation(Action.EXTRACT, d, _or_zero(n), m, shift=Shift.ROR, amount=8 * r)
    if o == 1:
        return replace(rotated, action=Action.INSERT, mask=0x00FF00FF, pace=Pace.SHIFTED)
    return replace(rotated, width=8 if o else 16, is_signed=not u, pace=Pace.SIMPLE if n == 15 else Pace.SHIFTED)


@LONG("1111 1010 10 oo nnnn  1111 dddd 10 pp mmmm")
def _reverse_or_count(_: int, o: int, n: int, d: int, p: int, m: int) -> Operation | None:
    """rev, rev16, rbit, revsh and clz"""
    if n != m or not _are_general(d, m):
        return None
    if o == 1:
        return Operation(Action.REVERSE, d, m=m, mask=(24, 8, 31, 8)[p], width=16 if p == 3 else 32)
    return Operation(Action.COUNT_ZEROS, d, m=m) if (o, p) == (3, 0) else None


@LONG("1111 1011 0000 nnnn  aaaa dddd 000 s mmmm")
def _multiply(_: int, n: int, a: int, d: int, s: int, m: int) -> Operation | None:
    action, pace = Action.MULTIPLY_SUBTRACT if s else Action.MULTIPLY, Pace.PRODUCT if a == 15 else Pace.SUM_OF_PRODUCTS
    is_legal = _are_general(d, n, m) and a != 13 and (a, s) != (15, 1)
    return Operation(action, d, n, m, a=_or_zero(a), pace=pace) if is_legal else None


@LONG("1111 1011 0001 nnnn  aaaa dddd 00 hh mmmm")
def _multiply_halves(_: int, n: int, a: int, d: int, h: int, m: int) -> Operation | None:
    pace = Pace.PRODUCT if a == 15 else Pace.SUM_OF_PRODUCTS
    operation = Operation(Action.MULTIPLY_HALVES, d, n, m, a=_or_zero(a), mask=h, pace=pace)
    return operation if _are_general(d, n, m) and a != 13 else None


@LONG("1111 1011 1 a u 0 nnnn  dddd hhhh 0000 mmmm")
def _multiply_long(_: int, a: int, u: int, n: int, d: int, h: int, m: int) -> Operation | None:
    pace = Pace.LONG_SUM_OF_PRODUCTS if a else Pace.LONG_PRODUCT
    operation = Operation(Action.MULTIPLY_LONG, d, n, m, high=h, is_signed=3 * (not u), pace=pace)
    return operation if _are_general(d, h, n, m) and d != h else None


@LONG("1111 1011 10 u 1 nnnn  1111 dddd 1111 mmmm")
def _divide(_: int, u: int, n: int, d: int, m: int) -> Operation | None:
    return Operation(Action.DIVIDE, d, n, m, is_signed=not u, pace=Pace.QUOTIENT) if _are_general(d, n, m) else None
