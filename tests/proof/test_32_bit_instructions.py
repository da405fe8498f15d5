"""Single instructions of Cortex-M and RISC-V: the prover agrees with the simulator, on numbers and on symbols."""

from collections import Counter
from random import Random

import pytest
from support.proofs import evaluated
from support.risc import ROOM, register_value, riscv_opcode, thumb_opcode
from support.snippets import machine_with

from aesgen.proof.cells import Cells, unknown
from aesgen.proof.cpu import Lost
from aesgen.proof.runs import cpu_for
from aesgen.proof.values import Kind, ancestors
from aesgen.simulator.risc.operation import Action

WINDOW = 0x100
FLAG_BITS = {"N": 31, "Z": 30, "C": 29, "V": 28, "I": 8}


class Trial:
    def __init__(self, machine, code, random):
        self.machine, self.cpu, self.pc = machine, cpu_for(machine), machine.binary.symbols["aes_f"].address
        self.window = range(machine.ram.start, machine.ram.start + WINDOW)
        self.sp = self.window[WINDOW // 2]
        machine.memory.write(self.pc, code)
        machine.program[(self.pc - machine.code.start) // 2].size = 0

        self.registers = [register_value(random, self.sp) for _ in range(32)]
        self.state = self._cells(self.registers, random.getrandbits(32), random.randbytes(WINDOW))

    def _cells(self, registers, status, memory):
        cells = {flag: status >> at & 1 for flag, at in FLAG_BITS.items()} | dict(zip(self.window, memory, strict=True))
        for number, value in enumerate(registers):
            cells.update(zip(self.cpu.register(number), value.to_bytes(4, "little"), strict=True))
        return cells

    def on_the_simulator(self):
        machine, state = self.machine, self.machine.state
        machine.memory.mark(self.window.start, WINDOW, machine.c.RAM)
        machine.memory.write(self.window.start, bytes(map(self.state.get, self.window)))
        state.registers, state.status = self.registers, sum(self.state[flag] << at for flag, at in FLAG_BITS.items())
        state.pc, state.sp, state.cycles, state.stack_floor, state.stack_top = self.pc, self.sp, 1, 0, 0xFFFFFFFF
        machine.c.machine_run(state, 1, 0, 0)  # the deadline stops it after one instruction
        assert machine.ffi.string(state.fault).startswith(b"runaway")
        cells = self._cells(state.registers, state.status, machine.memory.read(self.window.start, WINDOW))
        return state.pc, state.sp, state.cycles - 1, [cells[cell] for cell in self.state]

    def on_the_prover(self, symbolic=()):
        cpu, symbols = self.cpu, {cell: unknown(cell) for cell in symbolic}
        numbers = {symbol: self.state[cell] for cell, symbol in symbols.items()}
        cpu.cells, cpu.mapped, cpu.stack = Cells(), set(self.window), range(0)
        cpu.cells.update(self.state | symbols)
        cpu.pc, cpu.sp, cpu.cycles, cpu.context = self.pc, self.sp, 0, cpu.first_context
        cpu.either = lambda condition, *rest: type(cpu).either(cpu, *evaluated([condition], numbers), *rest)
        try:
            cpu.step()
        except Lost:
            return None
        values = list(map(cpu.cells.value, self.state))
        if any(base.kind is Kind.OPAQUE for base in ancestors(values)):
            return None
        return cpu.pc, cpu.sp, cpu.cycles, evaluated(values, numbers)


@pytest.mark.parametrize(
    ("target", "opcode"), [("cortex-m3", thumb_opcode), ("cortex-m0", thumb_opcode), ("rv32imc-zkn", riscv_opcode)]
)
def test_registers_flags_memory_and_cycles(target, opcode, wide):
    random, on_numbers, on_symbols = Random(0), Counter(), Counter()
    trials = 60_000 if wide else 3000
    with machine_with(target, ROOM) as machine:
        for _ in range(trials):
            trial = Trial(machine, code := opcode(random), random)
            if found := trial.on_the_prover():
                assert found == trial.on_the_simulator(), code.hex()
                share = random.choice([0.05, 0.6])
                again = trial.on_the_prover([cell for cell in trial.state if cell != "I" and random.random() < share])
                assert again in (None, found), code.hex()
                action = machine.operation_at(trial.pc).action
                on_numbers[action] += 1
                on_symbols[action] += bool(again)
    print(on_numbers, on_symbols)
    assert on_numbers.total() > on_symbols.total() > trials // 8
    assert all(on_symbols[action] for action in (Action.LOAD, Action.STORE, Action.ADD, Action.SUB))
