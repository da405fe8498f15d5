"""Random instructions from random states leave what they leave in Unicorn or, where that lacks them, in QEMU."""

import subprocess
from collections import Counter
from itertools import product
from random import Random

import pytest
import unicorn
from support.risc import ROOM, halfwords, register_value, riscv_opcode, thumb_opcode
from support.snippets import machine_with
from unicorn import arm_const, riscv_const

from aesgen.modes.function import IN_OUT, public
from aesgen.modes.script import Aligned, Pointer, Script
from aesgen.simulator.risc.operation import Action

WINDOW, FLAGS = 0x1000, 0xF0000000
NOT_ALONE = (Action.IF_THEN, Action.READ_CYCLES, Action.READ_MASK, Action.WRITE_MASK)


class Pair:
    """Our machine and Unicorn, on the same memory map."""

    def __init__(self, machine):
        self.machine, self.start = machine, machine.binary.symbols["aes_f"].address
        self.is_arm = machine.binary.plan.family.name == "arm"
        if self.is_arm:
            self.judge = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
            self.judge.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M4)
            self.names = {n: getattr(arm_const, f"UC_ARM_REG_R{n}") for n in (*range(13), 14)}
            self.sp, self.pc = arm_const.UC_ARM_REG_SP, arm_const.UC_ARM_REG_PC
        else:
            self.judge = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
            self.names = {n: getattr(riscv_const, f"UC_RISCV_REG_X{n}") for n in (1, *range(3, 32))}
            self.sp, self.pc = riscv_const.UC_RISCV_REG_SP, riscv_const.UC_RISCV_REG_PC
        self.judge.mem_map(machine.code.start, WINDOW)
        self.judge.mem_map(machine.ram.start, WINDOW)
        machine.memory.mark(machine.ram.start, machine.ram.size, machine.c.GUARD)
        machine.memory.mark(machine.ram.start, WINDOW, machine.c.RAM)

    def load(self, code):
        """The operation that the code starts with, if it is modelled."""
        machine = self.machine
        machine.memory.write(self.start, code.ljust(64, b"\0"))
        for operation in machine.program:
            operation.size = 0
        return machine.operation_at(self.start)

    def compare(self, random, steps=1, until=0):
        """False if our machine faults, as on an address outside the window."""
        machine, state, judge, ram = self.machine, self.machine.state, self.judge, self.machine.ram.start

        values = {number: register_value(random, ram + WINDOW // 2) for number in self.names}
        flags, data = random.getrandbits(32) & FLAGS, random.randbytes(WINDOW)
        state.registers = [values.get(number, 0) for number in range(32)]
        state.pc, state.sp, state.status = self.start, ram + WINDOW // 2, flags
        state.stack_floor, state.stack_top, state.cycles = 0, 0xFFFFFFFF, 1
        machine.memory.write(ram, data)
        for _ in range(steps):
            machine.c.machine_run(state, 1, 0, 0)  # the deadline stops it
            if not machine.ffi.string(state.fault).startswith(b"runaway"):
                return False

        judge.mem_write(machine.code.start, bytes(machine.code.bytes))
        judge.ctl_remove_cache(machine.code.start, machine.code.start + WINDOW)
        judge.mem_write(ram, data)
        for number, name in self.names.items():
            judge.reg_write(name, values[number])
        judge.reg_write(self.sp, ram + WINDOW // 2)
        if self.is_arm:
            judge.reg_write(arm_const.UC_ARM_REG_XPSR, flags | 1 << 24)
        try:
            judge.emu_start(self.start | self.is_arm, until, count=0 if until else 1)
        except unicorn.UcError as error:  # it goes on to fetch from where a jump leads
            if error.errno not in (
                unicorn.UC_ERR_FETCH_UNMAPPED,
                unicorn.UC_ERR_EXCEPTION,
                unicorn.UC_ERR_INSN_INVALID,
            ):
                raise
        code = machine.memory.read(self.start, 12).hex()
        assert {n: state.registers[n] for n in self.names} == {n: judge.reg_read(r) for n, r in self.names.items()}, (
            code
        )
        assert (state.pc, state.sp & ~3) == (judge.reg_read(self.pc), judge.reg_read(self.sp) & ~3), code
        assert machine.memory.read(ram, WINDOW) == judge.mem_read(ram, WINDOW), code
        assert not self.is_arm or state.status & FLAGS == judge.reg_read(arm_const.UC_ARM_REG_XPSR) & FLAGS, code
        return True


@pytest.mark.parametrize(("target", "opcode"), [("stm32f407vg", thumb_opcode), ("esp32-c3", riscv_opcode)])
def test_single_instructions_against_unicorn(target, opcode, wide):
    random, agreed, trials = Random(0), Counter(), 200_000 if wide else 10_000
    with machine_with(target, ROOM) as machine:
        pair = Pair(machine)
        for _ in range(trials):
            if (operation := pair.load(opcode(random))) and operation.action not in NOT_ALONE:
                agreed[operation.action] += pair.compare(random)
    print(agreed)
    assert agreed.total() > trials // 3
    assert all(agreed.values())


def test_if_then_against_unicorn():
    random = Random(0)
    with machine_with("stm32f407vg", ROOM) as machine:
        pair = Pair(machine)
        for condition, mask in product(range(14), range(1, 16)):
            pair.load(halfwords(0xBF00 | condition << 4 | mask, *(random.randrange(0x4400) for _ in range(5))))
            assert pair.compare(random, steps=6, until=pair.start + 12)


def test_the_cryptography_extensions_against_qemu(tmp_path):
    random = Random(0)
    forms = [f"aes32{name} t0, t0, t1, {byte}" for name in ("esi", "esmi", "dsi", "dsmi") for byte in range(4)]
    forms += [f"{name} t0, t0, t1" for name in ("clmul", "clmulh", "andn", "orn", "xnor", "ror", "pack")]
    forms = [*forms, "rori t0, t0, 13", "rev8 t0, t0", "brev8 t0, t0"] * 16
    data = random.randbytes(8 * len(forms))
    steps = "".join(f"lw t0, 0(a0)\nlw t1, 4(a0)\n{form}\nsw t0, 0(a0)\naddi a0, a0, 8\n" for form in forms)
    function = f".text\n.global aes_f\naes_f:\n{steps}ret\n"
    write_and_exit = f"li a0, 1\nla a1, data\nli a2, {len(data)}\nli a7, 64\necall\nli a0, 0\nli a7, 93\necall"
    (tmp_path / "judge.s").write_text(
        f"{function}.global _start\n_start: la a0, data\njal aes_f\n{write_and_exit}\n"
        f".data\ndata: .byte {', '.join(map(str, data))}\n"
    )
    compiler = ["riscv64-unknown-elf-gcc", "-march=rv32imc_zkn", "-mabi=ilp32", "-mno-relax", "-nostdlib"]
    subprocess.run([*compiler, "judge.s", "-o", "judge"], cwd=tmp_path, check=True)
    expected = subprocess.check_output(["qemu-riscv32", "-cpu", "rv32,zkn=true", tmp_path / "judge"])

    parameters = [public("data", IN_OUT, "unknown")]
    with machine_with("rv32imc_zkn", {"f.s": function}, parameters=parameters) as machine:
        outcome = machine.run(Script("zkn", buffers={"data": Aligned(data)}).call("f", Pointer("data")))
    assert outcome.buffers["data"] == expected != data
