"""The MSP430's instructions and the MSP430X's. As in the simulator, registers have 20 bits only in the large model.

A value is a list of bytes, the low one first: one, two, or two and a half.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial
from itertools import pairwise
from operator import and_, lshift, or_
from typing import Any, NamedTuple

from aesgen.proof.algebra import all_zero, byte, expanded, regrouped, xor
from aesgen.proof.cpu import FINISHED, Cpu, Instruction, Lost
from aesgen.proof.operations import add, bit, carry_of_add, overflow_of_add, shift_right, sign_mask
from aesgen.proof.values import Value
from aesgen.simulator.machine import Machine

PC, SP, SR, CG = range(4)
MOV, ADD, ADDC, SUBC, SUB, CMP, DADD, BIT, BIC, BIS, XOR, AND = range(4, 16)
RRC, SWPB, RRA, SXT, PUSH, CALL = range(6)
STATUS_BITS = {"C": 0, "Z": 1, "N": 2, "I": 3, "V": 8}
UNEXTENDED = -1  # in place of the upper bits that an extension word gives an operand
Bytes = list[Value]


class Mode(IntEnum):
    """The columns of the timing table."""

    REGISTER, INDIRECT, INCREMENT, IMMEDIATE, INDEXED, ABSOLUTE = range(6)


class Operand(NamedTuple):
    mode: Mode
    register: int | None
    """None for a constant or an absolute address."""
    number: int = 0
    """That constant or address, or the index."""
    is_extended: bool = False

    @property
    def in_memory(self) -> bool:
        return self.mode not in (Mode.REGISTER, Mode.IMMEDIATE)

    @property
    def has_word(self) -> bool:
        return self.mode >= Mode.IMMEDIATE


class Msp430(Cpu):
    flags = "CZNV"

    def __init__(self, machine: Machine) -> None:
        self.is_large = machine.binary.plan.target.is_large
        self.register_bytes = 3 if self.is_large else 2
        super().__init__(machine)
        image = machine.binary.flash_image
        self.flash_as_data = range(image[0].address, image[-1].address + len(image[-1].data))

    def register(self, number: int) -> Sequence[int]:
        return (2 * number, 2 * number + 1, -1 - number)[: self.register_bytes]

    def argument(self, number: int) -> Sequence[int]:
        return self.register(12 + number)

    def return_address(self) -> range:
        return range(self.sp, self.sp + self.machine.address_bytes)

    def return_(self) -> None:
        address = [self.read(at) for at in self.return_address()]
        self.sp += len(address)
        self.jump_back(address)
        if self.pc != FINISHED:
            self.pc &= 0xFFFFF

    # Decoding

    def decode(self, address: int) -> Instruction:
        op = self._word(address)
        if op >= 0x4000 or 0x1000 <= op < 0x1300:
            return self._with_operands(address, 1 if op & 0x40 else 2)
        if op >= 0x2000:
            target = address + 2 + 2 * ((op & 0x1FF) - (op & 0x200))
            return Instruction(partial(Msp430.jump, condition=op >> 10 & 7, target=target), 2, self.timing["jump"])
        if self.machine.binary.plan.target.is_extended and (instruction := self._of_the_msp430x(address)):
            return instruction
        raise _not_modelled(op)

    def _of_the_msp430x(self, address: int) -> Instruction | None:
        op, timing = self._word(address), self.timing
        register = op & 15
        if op >= 0x1800:
            return self._extended(address)
        if op >= 0x1400:
            count, pops, size = (op >> 4 & 15) + 1, bool(op & 0x200), 2 if op & 0x100 else 3
            registers = range(register, register + count) if pops else range(register, register - count, -1)
            execute = partial(Msp430.pop_or_push_multiple, registers=registers, pops=pops, size=size)
            cycles = timing["stack_multiple"] + count * timing["each_register"] * (size - 1)
            is_modelled = min(registers) > CG and max(registers) < 16 and size <= self.register_bytes
            return Instruction(execute, 2, cycles) if is_modelled else None
        if op >= 0x1300:
            return self._call_address(address) if self.is_large else None
        if op & 0xE0 == 0x40:
            count, size = (op >> 10 & 3) + 1, 2 if op & 0x10 else 3
            execute = partial(Msp430.shift_multiple, operation=op >> 8 & 3, register=register, count=count, size=size)
            is_modelled = register > CG and size <= self.register_bytes
            return Instruction(execute, 2, count * timing["each_shift"]) if is_modelled else None
        branches_far = op & 0xFFF0 == 0x0080 or op & 0xF0 == 0xC0  # as GCC does in either model
        return self._on_addresses(address) if self.is_large or branches_far else None

    def _word(self, address: int) -> int:
        if address & 1 or address not in self.flash_as_data:
            raise Lost(f"it jumps to {address:#x}, where there is no code")
        return self.flash_byte(address) | self.flash_byte(address + 1) << 8

    def _source(self, register: int, bits: int, word_at: int, upper: int = UNEXTENDED) -> Operand:
        if register == CG or (register == SR and bits >= 2):
            return Operand(Mode.REGISTER, None, ((0, 1, 2, 0xFFFFF) if register == CG else (0, 0, 4, 8))[bits])
        if bits == 1:
            return self._indexed(register, word_at, upper)
        if register == PC and bits == 3:
            return Operand(Mode.IMMEDIATE, None, max(upper, 0) << 16 | self._word(word_at))
        if register == PC:
            raise Lost("reading the program counter is not modelled")
        return Operand((Mode.REGISTER, Mode.INDEXED, Mode.INDIRECT, Mode.INCREMENT)[bits], register)

    def _indexed(self, register: int, word_at: int, upper: int = UNEXTENDED) -> Operand:
        if register == CG or (register == PC and self.is_large):
            raise Lost("an index from the constant generator or a 20-bit program counter is not modelled")
        number, is_extended = max(upper, 0) << 16 | self._word(word_at), upper != UNEXTENDED
        if register == PC:
            return Operand(Mode.INDEXED, None, word_at + number & 0xFFFF)
        if register == SR:
            return Operand(Mode.ABSOLUTE, None, number, is_extended)
        return Operand(Mode.INDEXED, register, number, is_extended)

    def _with_operands(
        self, address: int, size: int, uppers: tuple[int, int] = (UNEXTENDED, UNEXTENDED)
    ) -> Instruction:
        """A second word of memory, read or written, takes a cycle more."""
        op, timing = self._word(address), self.timing
        if op < 0x4000:
            operation, operand = op >> 7 & 7, self._source(op & 15, op >> 4 & 3, address + 2, uppers[1])
            if (
                operation > CALL
                or (size != 2 and operation & 1)
                or (operation < PUSH and operand.mode == Mode.IMMEDIATE)
            ):
                raise _not_modelled(op)
            cycles = timing[{PUSH: "push", CALL: "call"}.get(operation, "shift")][operand.mode]
            cycles += (size == 3) * (1 + operand.in_memory if operation == PUSH else 2 * operand.in_memory)
            execute = partial(Msp430.one_operand, operation=operation, size=size, operand=operand)
            return Instruction(execute, 2 + 2 * operand.has_word, cycles)
        source = self._source(op >> 8 & 15, op >> 4 & 3, address + 2, uppers[0])
        length = 2 + 2 * source.has_word
        if (operation := op >> 12) == DADD:
            raise _not_modelled(op)
        if op & 0x8F == SR and operation in (BIC, BIS) and source[:2] == (Mode.REGISTER, None):
            execute = partial(Msp430.set_flags, mask=source.number, to=int(operation == BIS))
            if size == 2 and source.number < 16:
                return Instruction(execute, length, timing["to_register"][source.mode])
        once = operation in (MOV, CMP, BIT)
        if op & 0x80:
            target, row = (
                self._indexed(op & 15, address + length, uppers[1]),
                "move_or_compare_to_memory" if once else "to_memory",
            )
        else:
            target, row = Operand(Mode.REGISTER, op & 15), "to_pc" if op & 15 == PC else "to_register"
        cycles = timing[row][source.mode] + (size == 3) * (source.in_memory + target.in_memory * (2 - once))
        execute = partial(Msp430.two_operands, operation=operation, size=size, source=source, destination=target)
        return Instruction(execute, length + 2 * target.has_word, cycles)

    def _extended(self, address: int) -> Instruction | None:
        """An extension word. It widens the instruction after it, or repeats it if that works on registers."""
        word, op = self._word(address), self._word(address + 2)
        is_single, is_constant = op & 0xFC00 == 0x1000, op >> 8 & 15 == CG or op & 0xF20 == SR << 8 | 0x20
        on_registers = not op & 0x30 if is_single else not op & 0x80 and (not op & 0x30 or is_constant)
        size = {(0x40, 0x40): 1, (0x40, 0): 2, (0, 0x40): 3}.get((word & 0x40, op & 0x40))
        needs_20_bits = size == 3 or (word & 0x078F and not on_registers)
        if not size or (needs_20_bits and not self.is_large) or not (is_single or op >= 0x4000):
            return None
        inner = self._with_operands(address + 2, size, (word >> 7 & 15, word & 15))
        execute = partial(Msp430.repeat, word=word if on_registers else 0, inner=inner)
        return Instruction(execute, 2 + inner.size, self.timing["extension_word"])

    def _address_operand(self, mode: Mode, field: int, word_at: int) -> Operand:
        """Of mova or calla, where `field` is a register or the upper bits of a number."""
        bits = (0, 2, 3, 3, 1, 1)[mode]
        if mode in (Mode.IMMEDIATE, Mode.ABSOLUTE):
            return self._source(PC if mode == Mode.IMMEDIATE else SR, bits, word_at, field)
        return self._source(field, bits, word_at)

    def _on_addresses(self, address: int) -> Instruction:
        """mova, cmpa, adda, suba and reta"""
        op, timing = self._word(address), self.timing
        form, field, register = op >> 4 & 15, op >> 8, op & 15
        if op == 0x0110:
            return Instruction(Msp430.return_, 2, timing["return_address"])
        operation = MOV if form < 8 else (MOV, CMP, ADD, SUB)[form & 3]
        if form in (6, 7):
            source = self._source(field, 0, address + 2)
            target = self._indexed(SR, address + 2, register) if form == 6 else self._indexed(register, address + 2)
            cycles = timing["move_address"][target.mode]
        else:
            loads = Mode.INDIRECT, Mode.INCREMENT, Mode.ABSOLUTE, Mode.INDEXED
            mode = loads[form] if form < 8 else Mode.IMMEDIATE if form < 12 else Mode.REGISTER
            source, target = self._address_operand(mode, field, address + 2), Operand(Mode.REGISTER, register)
            cycles = timing["move_address" if operation == MOV else "address_arithmetic"][mode]
            if (operation, register) == (MOV, PC):
                cycles = timing["return_address" if form < 8 else "move_address_to_pc"]
        size = self.register_bytes
        execute = partial(Msp430.two_operands, operation=operation, size=size, source=source, destination=target)
        return Instruction(execute, 2 + 2 * (source.has_word or target.has_word), cycles)

    def _call_address(self, address: int) -> Instruction | None:
        op = self._word(address)
        forms = {
            4: Mode.REGISTER,
            5: Mode.INDEXED,
            6: Mode.INDIRECT,
            7: Mode.INCREMENT,
            8: Mode.ABSOLUTE,
            11: Mode.IMMEDIATE,
        }
        if (mode := forms.get(op >> 4 & 15)) is None:
            return None
        operand = self._address_operand(mode, op & 15, address + 2)
        execute = partial(Msp430.one_operand, operation=CALL, size=3, operand=operand)
        return Instruction(execute, 2 + 2 * operand.has_word, self.timing["call_address"][mode])

    # Operands

    def _get(self, register: int, size: int) -> Bytes:
        if register > CG:
            return [self.cells[cell] for cell in (2 * register, 2 * register + 1, -1 - register)[:size]]
        if register == SR:
            flags = [byte(lshift, self.cells.value(flag), at % 8) for flag, at in STATUS_BITS.items()]
            return [xor(*flags[:-1]), flags[-1], 0][:size]
        return list((self.pc, self.sp, 0, 0)[register].to_bytes(3, "little")[:size])

    def _set(self, register: int, value: Bytes) -> None:
        low, high, top = [*value, 0, 0][:3]
        if register > CG:
            self.cells[2 * register], self.cells[2 * register + 1] = low, high
            if self.is_large:
                self.cells[-1 - register] = top
        elif register == PC:
            self.jump_back([low, high, top][: self.register_bytes])
        elif register == SP:
            self.sp = self.known("the stack pointer", low, high, top) & ~1
        elif register == SR:
            if byte(and_, low, 0xF0) != 0 or byte(and_, high, 0xFE) != 0 or top != 0:
                raise Lost("the low-power modes are not modelled")
            for flag, at in STATUS_BITS.items():
                self.cells[flag] = expanded(byte(bit, (low, high)[at // 8], at % 8))

    def _pointer(self, operand: Operand, size: int) -> tuple[Value, Value, int, int]:
        """Two bytes, what is added to them, and the bits of the sum that count."""
        low, high, *top = (0, 0) if operand.register is None else self._get(operand.register, self.register_bytes)
        if size > 1 and byte(bit, low, 0) != operand.number & 1:
            raise Lost("a word's address may be odd")
        page = self.known("the page of an address", *top) << 16 if top else 0
        if operand.is_extended and self.is_large:
            return low, high, page + operand.number, 0xFFFFF
        return (
            (low, high, page + (operand.number ^ 0x8000) - 0x8000, 0xFFFFF)
            if page
            else (low, high, operand.number, 0xFFFF)
        )

    def _read(self, operand: Operand, size: int) -> Bytes:
        mode, register, number, _ = operand
        if not operand.in_memory:
            return list(number.to_bytes(3, "little")[:size]) if register is None else self._get(register, size)
        low, high, offset, mask = self._pointer(operand, size)
        value = [self.look_up(low, high, offset + at, mask=mask) for at in range(size + (size == 3))]
        if mode == Mode.INCREMENT:
            assert register
            self._increment(register, max(len(value), 2 * (register == SP)))
        return [*value[:2], byte(and_, value[2], 15)] if size == 3 else value

    def _increment(self, register: int, step: int) -> None:
        low, high, *top = self._get(register, self.register_bytes)
        carry = byte(carry_of_add, low, step, 0)
        top = [byte(_add_nibbles, each, 0, byte(carry_of_add, high, 0, carry)) for each in top]
        self._set(register, [byte(add, low, step, 0), byte(add, high, 0, carry), *top])

    def _write(self, operand: Operand, value: Bytes) -> None:
        if operand.mode != Mode.REGISTER:
            self._store(self.address(*self._pointer(operand, len(value))), value)
        elif operand.register is not None:
            self._set(operand.register, value)

    def _store(self, address: int, value: Bytes) -> None:
        for at, part in enumerate([*value, 0] if len(value) == 3 else value, address):
            self.cells[self.checked(at)] = part

    def _push(self, value: Bytes) -> None:
        self.sp -= 4 if len(value) == 3 else 2
        self._store(self.sp, value)

    # Instructions

    def _result(self, value: Bytes, carry: Any = None, overflow: Any = 0) -> Bytes:
        """Without a `carry`, that is set for a result other than 0."""
        zero = partial(all_zero, value)
        carry = partial(_any_set, value) if carry is None else carry
        self.cells.update(Z=zero, N=partial(_sign, value), C=carry, V=overflow)
        return value

    def _add(self, a: Bytes, b: Bytes, carry: Value) -> Bytes:
        if a != b and (type(a[:2][-1]) is not int or type(b[:2][-1]) is not int):  # as when a table's address is added
            a, b = regrouped(a[:2]) + a[2:], regrouped(b[:2]) + b[2:]
        value: Bytes = []
        for first, second in zip(a[:-1], b, strict=False):
            value.append(byte(add, first, second, carry))
            carry = byte(carry_of_add, first, second, carry)
        top, (total, carries, overflows) = (a[-1], b[-1], carry), _ON_NIBBLES if len(a) == 3 else _ON_BYTES
        return self._result([*value, byte(total, *top)], partial(byte, carries, *top), partial(byte, overflows, *top))

    def _shift_right(self, value: Bytes, top: Value) -> Bytes:
        shifted = [byte(shift_right, part, incoming) for part, incoming in pairwise(value)]
        shifted.append(byte(_shift_nibble_right if len(value) == 3 else shift_right, value[-1], top))
        return self._result(shifted, partial(byte, bit, value[0], 0))

    def two_operands(self, operation: int, size: int, source: Operand, destination: Operand) -> None:
        a = self._read(source, size)
        if operation == MOV:
            return self._write(destination, a)
        b = self._read(destination, size)
        if operation in (SUBC, SUB, CMP, BIC):
            a = list(map(xor, a, (0xFF, 0xFF, 0xF)))
        if operation <= CMP:
            result = self._add(b, a, self.cells.value("C") if operation in (ADDC, SUBC) else int(operation != ADD))
        elif operation == XOR:
            result = self._result(list(map(xor, a, b)), overflow=partial(_both_negative, a, b))
        else:
            result = [byte(or_ if operation == BIS else and_, *pair) for pair in zip(a, b, strict=True)]
            if operation in (BIT, AND):
                self._result(result)
        if operation not in (CMP, BIT):
            self._write(destination, result)
        return None

    def one_operand(self, operation: int, size: int, operand: Operand) -> None:
        write = partial(self._write, operand)
        if operation < PUSH and operand.in_memory:
            write = partial(self._store, self.address(*self._pointer(operand, size)))
        value = self._read(operand, size)
        if operation == PUSH:
            self._push(value)
        elif operation == CALL:
            self._push(self._get(PC, size))
            self._set(PC, value)
        elif operation == SWPB:
            write(value[::-1])
        elif operation == SXT:  # in a register the sign goes all the way
            signs = byte(sign_mask, value[0])
            write(
                self._result(
                    [value[0], signs, byte(and_, signs, 15)][: 2 if operand.in_memory else self.register_bytes]
                )
            )
        else:
            write(self._shift_right(value, self.cells.value("C") if operation == RRC else _sign(value)))

    def set_flags(self, mask: int, to: int) -> None:
        """clrc and its like, which leave the other flags as they are."""
        self.cells.update({flag: to for flag, at in STATUS_BITS.items() if mask >> at & 1})

    def jump(self, condition: int, target: int) -> None:
        """jne, jeq, jnc, jc, jn, jge, jl and jmp: the flags whose XOR decides, and whether that is inverted."""
        flags, inverted = (("Z", 1), ("Z", 0), ("C", 1), ("C", 0), ("N", 0), ("NV", 1), ("NV", 0), ("", 1))[condition]
        self.branch(xor(inverted, *map(self.cells.value, flags)), target, 0)

    def shift_multiple(self, operation: int, register: int, count: int, size: int) -> None:
        """rrcm, rram, rlam and rrum"""
        value = self._get(register, size)
        for _ in range(count):
            if operation == 2:
                value = self._add(value, value, 0)
            else:
                top = self.cells.value("C") if operation == 0 else _sign(value) if operation == 1 else 0
                value = self._shift_right(value, top)
        self._set(register, value)

    def pop_or_push_multiple(self, registers: range, pops: bool, size: int) -> None:
        for register in registers:
            if pops:
                self._set(register, self._read(Operand(Mode.INCREMENT, SP), size))
            else:
                self._push(self._get(register, size))

    def repeat(self, word: int, inner: Instruction) -> None:
        count = self.known("a shift's count", byte(and_, self._get(word & 15, 1)[0], 15)) if word & 0x80 else word & 15
        for _ in range(count + 1):
            if word & 0x100:
                self.cells["C"] = 0
            self.cycles += inner.cycles
            inner.execute(self)


def _not_modelled(op: int) -> Lost:
    return Lost(f"the opcode {op:#06x} is not modelled")


def _any_set(value: Bytes) -> Value:
    return xor(all_zero(value), 1)


def _sign(value: Bytes) -> Value:
    return byte(bit, value[-1], 3 if len(value) == 3 else 7)


def _both_negative(a: Bytes, b: Bytes) -> Value:
    return byte(and_, _sign(a), _sign(b))


def _add_nibbles(a: int, b: int, carry: int) -> int:
    return a + b + carry & 15


def _carry_of_nibbles(a: int, b: int, carry: int) -> int:
    return a + b + carry >> 4


def _overflow_of_nibbles(a: int, b: int, carry: int) -> int:
    total = a + b + carry
    return ((a ^ total) & (b ^ total)) >> 3 & 1


def _shift_nibble_right(value: int, incoming: int) -> int:
    return value >> 1 | (incoming & 1) << 3


_ON_BYTES = add, carry_of_add, overflow_of_add
_ON_NIBBLES = _add_nibbles, _carry_of_nibbles, _overflow_of_nibbles
CPU = Msp430
