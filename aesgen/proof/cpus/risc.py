"""Cortex-M and RISC-V. The simulator decodes their instructions and prices them; what they compute is stated anew."""

from collections.abc import Sequence
from functools import cache, partial
from operator import and_
from typing import Any, NamedTuple

from aesgen.aes.field import inverse_sbox, multiply, sbox
from aesgen.proof import words
from aesgen.proof.algebra import all_zero, byte, regrouped, xor
from aesgen.proof.cpu import FINISHED, Cpu, Instruction, Lost, Uneven
from aesgen.proof.cpus.risc_products import function_of
from aesgen.proof.operations import sign_mask
from aesgen.proof.values import Symbol, Value, through
from aesgen.proof.words import Lazy, Word, number_of, settled, word_of
from aesgen.simulator.risc.machine import Risc
from aesgen.simulator.risc.operation import NOWHERE, PC, SP, WORD, ZERO, Action, Flags, Operation, Pace, Shift

REGISTERS = 1 << 36  # their cells, apart from all memory
NOTHING = bytes(4)
UNCHANGED = None  # of a flag


class Context(NamedTuple):
    pipeline: bytes
    """`struct pipeline`."""
    if_then: int = 0
    """Arm's ITSTATE."""


class Decoded(NamedTuple):
    op: Operation
    struct: Any
    prices: dict[tuple[bytes, int], tuple[int, bytes]]
    """The cycles and the next pipeline, by the pipeline and the bits of `how`."""


class Cpu32(Cpu):
    flags = "NZCV"
    register_bytes = 4
    machine: Risc
    context: Context

    def __init__(self, machine: Risc) -> None:
        super().__init__(machine)
        self.flash_as_data = range(machine.code.start, machine.code.start + len(machine.code.bytes))
        self.context = self.first_context = Context(bytes(machine.ffi.sizeof("struct pipeline")))

    def register(self, number: int) -> Sequence[int]:
        return range(REGISTERS + 4 * number, REGISTERS + 4 * number + 4)

    def argument(self, number: int) -> Sequence[int]:
        return self.register(self.machine.arguments[number])

    def return_address(self) -> Sequence[int]:
        return self.register(self.machine.link_register)

    def return_(self) -> None:
        self._set(PC, self._get(self.machine.link_register))

    def decode(self, address: int) -> Instruction:
        if address not in self.flash_as_data:
            raise Lost(f"it jumps to {address:#x}, where there is no code")
        op = self.machine.operation_at(address)
        if not op or op.action == Action.READ_CYCLES:
            raise Lost(f"the opcode {self.machine.halfword(address):#06x} is not modelled")
        decoded = Decoded(op, self.machine.ffi.new("struct operation *", op.as_struct()), {})
        return Instruction(partial(Cpu32._issue, decoded=decoded), op.size, 0)

    # Conditions and time

    def _issue(self, decoded: Decoded) -> None:
        op, state = decoded.op, self.context.if_then
        if not state:
            return self._perform(decoded, is_in_it=False)
        self.context = self.context._replace(if_then=state & 0xE0 | state << 1 & 0x1F if state & 7 else 0)
        condition = _holds(state >> 4, self.cells.value)
        if self.timing.get("skips_faster") and isinstance(condition, Symbol) and self.may_be_secret(condition):
            self.uneven.append(Uneven(self.instruction, condition, "a secret decides whether {} is skipped"))
        skip = partial(Cpu32._pay, decoded=decoded, how=self.machine.c.SKIPPED, at=self.pc - op.size)
        return self.either(condition, partial(Cpu32._perform, decoded=decoded, is_in_it=True), skip, is_a_jump=False)

    def _perform(self, decoded: Decoded, is_in_it: bool) -> None:
        op, c = decoded.op, self.machine.c
        pay = partial(Cpu32._pay, decoded=decoded, at=self.pc - op.size)
        if op.action in (Action.BRANCH, Action.COMPARE_AND_BRANCH):
            flags = self.cells.value if op.action == Action.BRANCH else self._compared(op)
            how = c.BACKWARD * (op.number & WORD < self.pc)

            def take(side: Cpu32) -> None:
                side.pc = op.number & WORD
                pay(side, how=how | c.TAKEN)

            return self.either(_holds(op.condition, flags), take, partial(pay, how=how))
        sets_flags = op.flags == Flags.SETS or (op.flags == Flags.SETS_OUTSIDE_IT and not is_in_it)
        jumps = PC in (op.d, *op.registers * (op.action == Action.LOAD)) or op.action in _JUMPS
        _ACTIONS.get(op.action, Cpu32._compute)(self, op, sets_flags)
        return pay(self, how=c.FLAGS_SET if sets_flags else c.TAKEN * jumps)

    def _pay(self, decoded: Decoded, how: int, at: int) -> None:
        machine, (before, if_then) = self.machine, self.context
        if (before, how) not in decoded.prices:
            pipeline = machine.ffi.from_buffer("struct pipeline *", after := bytearray(before))
            whole = how | machine.c.OFF_A_WORD * (at >> 1 & 1)
            cycles = machine.c.price(machine.state.timing, pipeline, decoded.struct, whole)
            decoded.prices[before, how] = cycles, bytes(after)
        cycles, following = decoded.prices[before, how]
        self.cycles += cycles
        self.context = Context(following, if_then)

    def _compared(self, op: Operation) -> Any:
        n, m = self._get(op.n), self._get(op.m)
        if op.condition < 2:
            return lambda _: all_zero(words.bitwise_xor(n, m))
        total = words.added(n, words.inverted(m), 1)
        return lambda flag: (
            words.bit_of(total.word, 31) if flag == "N" else (total.carry if flag == "C" else total.overflow)()
        )

    def _pay_by_value(self, op: Operation, *operands: Word) -> None:
        if most := self.timing.get("by_value", {}).get(op.pace.name, 0):
            if secret := next(filter(self.may_be_secret, (each for word in operands for each in word)), None):
                assert isinstance(secret, Symbol)
                self.uneven.append(Uneven(self.instruction, secret, "the time of {} depends on a secret operand"))
            else:
                self.cycles += most * sum(bool(self.known("an operand", *word[2:])) for word in operands) // 2

    # Operands

    def _lazy(self, number: int) -> Lazy:
        if number < SP:
            cells, first = self.cells, REGISTERS + 4 * number
            return [cells[first], cells[first + 1], cells[first + 2], cells[first + 3]]
        return word_of(self.sp if number == SP else self.pc) if number in (SP, PC) else NOTHING

    def _get(self, number: int) -> Word:
        return settled(self._lazy(number))

    def _set(self, number: int, word: Lazy) -> None:
        if number < SP:
            self.cells.update(enumerate(word, REGISTERS + 4 * number))
        elif number == SP:
            self.sp = self.known("the stack pointer", *settled(word))
        elif number == PC:
            self.jump_back(list(settled(word)))
            if self.pc != FINISHED:
                self.pc &= ~1

    def _shifted(self, op: Operation) -> tuple[Lazy, Any]:
        """The register m after its shift, and the carry flag after that."""
        m, amount = self._get(op.m), op.amount
        if op.action == Action.SHIFT:
            amount = self.known("a shift's count", *words.bitwise_and(self._get(op.a), word_of(op.mask)))
        if not amount:
            return m, UNCHANGED if op.carry < 0 else op.carry
        if op.shift == Shift.RRX:
            row, start = [*m, self.cells.value("C")], 1
        elif op.shift == Shift.ROR:
            row, start = [*m, *m, m[0]], (amount - 1) % 32 + 1
        elif op.shift == Shift.LSL:
            row, start = [*bytes(5), *m, 0], 40 - min(amount, 33)
        else:
            row, start = [*m, *[byte(sign_mask, m[3]) if op.shift == Shift.ASR else 0] * 5], min(amount, 33)
        return words.window(row, start), partial(words.bit_of, row, start + 32 if op.shift == Shift.LSL else start - 1)

    def _plus_number(self, op: Operation, shifted: Lazy) -> Lazy:
        if op.m == ZERO:
            return word_of(op.number)
        return _sum(settled(shifted), word_of(op.number)) if op.number else shifted

    # Instructions

    def _compute(self, op: Operation, sets_flags: bool) -> None:
        shifted, carry = self._shifted(op)
        operand, overflow = self._plus_number(op, shifted), UNCHANGED
        if op.action in _SUMS and (sets_flags or op.action != Action.ADD):
            total = self._add(op.action, self._get(op.n), settled(operand))
            result, carry, overflow = total.word, total.carry, total.overflow
        else:
            result = self._result(op, operand)  # type: ignore[assignment]
        self._set(op.d, result)
        if sets_flags:
            flags = {
                "N": partial(words.bit_of, result, 31),
                "Z": lambda: all_zero(settled(result)),
                "C": carry,
                "V": overflow,
            }
            self.cells.update((name, flag) for name, flag in flags.items() if flag is not UNCHANGED)

    def _add(self, action: Action, n: Word, operand: Word) -> words.Sum:
        carry = self.cells.value("C") if action in (Action.ADC, Action.SBC) else int(action != Action.ADD)
        if action == Action.RSB:
            return words.added(words.inverted(n), operand, carry)
        if action == Action.SUB and n == operand:
            n = operand = NOTHING
        return words.added(n, operand if action in (Action.ADD, Action.ADC) else words.inverted(operand), carry)

    def _result(self, op: Operation, lazy: Lazy) -> Lazy:
        action = op.action
        if action == Action.SHIFT or (op.n == ZERO and action in (Action.OR, Action.XOR, Action.ADD)):
            return lazy
        if action == Action.EXTRACT:
            return _sum(self._get(op.n), words.extended(lazy, op.width, bool(op.is_signed)))
        operand = settled(lazy)
        if action in (Action.BIC, Action.ORN, Action.XNOR):
            operand = words.inverted(operand)
        if action in (Action.AND, Action.BIC):
            return words.bitwise_and(self._lazy(op.n), operand)
        n = self._get(op.n)
        match action:
            case Action.OR | Action.ORN:
                return words.bitwise_or(n, operand)
            case Action.XOR | Action.XNOR:
                return words.bitwise_xor(n, operand)
            case Action.ADD:
                return _sum(n, operand)
            case Action.LESS:
                total = self._add(Action.SUB, n, operand)
                signed = partial(xor, words.bit_of(total.word, 31), total.overflow())
                return [signed() if op.is_signed else xor(total.carry(), 1), 0, 0, 0]
            case Action.INSERT:
                return words.bitwise_xor(
                    words.bitwise_and(n, word_of(~op.mask)), words.bitwise_and(lazy, word_of(op.mask))
                )
            case Action.REVERSE:
                moved = [through(_reversing(op.mask & 7), operand[at ^ op.mask >> 3]) for at in range(4)]
                return words.extended(moved, op.width, is_signed=True)
            case Action.READ_MASK:
                return [xor(self.cells.value("I"), 1), 0, 0, 0]
        self._pay_by_value(op, n, operand)
        inputs = [
            n,
            operand,
            self._get(op.a),
            *map(self._get, (op.d, op.high) * (op.pace == Pace.LONG_SUM_OF_PRODUCTS)),
        ]
        if op.high != NOWHERE:
            self._set(op.high, words.computed(function_of(op, 32), *inputs))
        return words.computed(function_of(op), *inputs)

    def _aes(self, op: Operation, _: bool) -> None:
        row, factors = op.amount // 8, word_of(op.mask)
        tables = [_times_sbox(factors[(at - row) % 4], bool(op.is_signed)) for at in range(4)]
        taken = self._get(op.m)[row]
        self._set(op.d, words.bitwise_xor(self._get(op.n), [through(table, taken) for table in tables]))

    def _address(self, op: Operation, width: int) -> tuple[Value, Value, int]:
        """Two bytes, and the rest of it as a number."""
        low, high, *top = regrouped(list(_sum(self._get(op.n), settled(self._shifted(op)[0]))))
        if width > 1 and (misalignment := self.known("an alignment", byte(_low_bits, low, op.number & 3))) % width:
            more = self.timing.get("unaligned", NOTHING)[misalignment]
            if op.pace == Pace.SEVERAL or not more:
                raise Lost("an access is not aligned")
            self.cycles += 1 if width == 2 else more
        return low, high, (self.known("the page of an address", *top) << 16) + op.number

    def _transfer(self, op: Operation, _: bool) -> None:
        low, high, offset = self._address(op, op.width)
        after = _sum(self._get(op.n), word_of(op.step)) if op.step else None
        places = [range(offset + 4 * index, offset + 4 * index + op.width) for index in range(len(op.registers))]
        if op.action == Action.LOAD:
            loaded = [[self.look_up(low, high, at, mask=WORD) for at in place] for place in places]
            for register, part in zip(op.registers, loaded, strict=True):
                self._set(register, [*part, *[byte(sign_mask, part[-1]) if op.is_signed else 0] * (4 - op.width)])
            if after:
                self._set(op.n, after)
            return
        stored, before = list(map(self._get, op.registers)), self.sp
        if after:
            self._set(op.n, after)
        now, self.sp = self.sp, min(self.sp, before)
        for place, word in zip(places, stored, strict=True):
            for at, value in zip(place, word, strict=False):
                self.cells[self.checked(self.address(low, high, at, WORD))] = value
        self.sp = now

    def _jump(self, op: Operation, _: bool) -> None:
        target = _sum(self._get(op.n), settled(self._plus_number(op, self._shifted(op)[0])))
        self._set(op.d, word_of(self.pc | op.mask))
        self._set(PC, target)

    def _jump_by_table(self, op: Operation, _: bool) -> None:
        low, high, offset = self._address(op, 1)
        self.pc += 2 * self.known(
            "a jump's target", *(self.look_up(low, high, offset + at, mask=WORD) for at in range(op.width))
        )

    def _if_then(self, op: Operation, _: bool) -> None:
        self.context = self.context._replace(if_then=op.number)

    def _write_mask(self, op: Operation, _: bool) -> None:
        self.cells["I"] = xor(words.bit_of(self._plus_number(op, self._get(op.m)), 0), 1)


def _sum(a: Word, b: Word) -> Word:
    first, second = number_of(a), number_of(b)
    if first is not None and second is not None:
        return word_of(first + second)
    return a if second == 0 else b if first == 0 else words.added(a, b, 0).word


def _holds(condition: int, flag: Any) -> Value:
    """Arm's condition codes, where each odd one is the opposite of the one before."""
    match condition >> 1:
        case 4:
            even = byte(and_, flag("C"), xor(flag("Z"), 1))
        case 5:
            even = xor(flag("N"), flag("V"), 1)
        case 6:
            even = byte(and_, xor(flag("N"), flag("V"), 1), xor(flag("Z"), 1))
        case 7:
            even = 1
        case simple:
            even = flag("ZCNV"[simple])
    return xor(even, condition & 1)


def _low_bits(low: int, offset: int) -> int:
    return low + offset & 3


@cache
def _reversing(control: int) -> bytes:
    return bytes(sum((value >> bit & 1) << (bit ^ control) for bit in range(8)) for value in range(256))


@cache
def _times_sbox(factor: int, is_inverse: bool) -> bytes:
    return bytes(multiply(value, factor) for value in (inverse_sbox() if is_inverse else sbox()))


_SUMS = (Action.ADD, Action.ADC, Action.SUB, Action.SBC, Action.RSB)
_JUMPS = (Action.JUMP, Action.JUMP_BY_TABLE)
_ACTIONS = {
    Action.AES: Cpu32._aes,
    Action.LOAD: Cpu32._transfer,
    Action.STORE: Cpu32._transfer,
    Action.JUMP: Cpu32._jump,
    Action.JUMP_BY_TABLE: Cpu32._jump_by_table,
    Action.IF_THEN: Cpu32._if_then,
    Action.WRITE_MASK: Cpu32._write_mask,
}
CPU = Cpu32
