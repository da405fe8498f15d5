"""Runs a script on symbols, with its buffers where the simulator would put them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from itertools import count

from aesgen.modes.script import Call, Opaque, Pointer, Script
from aesgen.proof.algebra import xor
from aesgen.proof.cells import Cell, Cells, leftover
from aesgen.proof.cpu import Cpu, Lost, Uneven
from aesgen.proof.values import Value
from aesgen.simulator.machine import Machine


@dataclass(frozen=True)
class Step:
    """One call that has returned."""

    call: Call
    status: Value
    cycles: int
    path: int
    uneven: Sequence[Uneven]
    stack: dict[Cell, Value]
    registers: dict[Cell, Value]
    """The scratch registers and the flags that it has changed."""
    found: Sequence[Value]
    """What it has read of those and of the stack, as they were before the call."""


@dataclass
class Run:
    script: Script
    places: dict[str, range]
    memory: dict[int, Value]
    """Static data and the buffers."""
    steps: list[Step] = field(default_factory=list)
    lost: str | None = None
    """Why the next call could not be followed to its end."""
    uneven_before_lost: Sequence[Uneven] = ()

    @property
    def has_its_key(self) -> bool:
        first = self.script.calls[0]
        keying = [step.call for step in self.steps if step.call.function in (first.function, "wipe")]
        return [call for call in keying if call.uses("ctx")][-1] == first

    def results(self, machine: Machine) -> Iterator[tuple[Value, Value]]:
        """Each status and byte, with what the script wants it to be."""
        yield from ((step.status, int(step.call.status)) for step in self.steps if step.call.status is not None)
        for name, before in self.script.buffers.items():
            if not isinstance(wanted := self.script.expected.get(name, before), Opaque):
                yield from zip(self.buffer(name), machine.encode(wanted), strict=True)

    def wrong_results(self, machine: Machine) -> list[tuple[Value, Value]]:
        return [pair for pair in self.results(machine) if pair[0] != pair[1] and xor(*pair) != 0]

    def buffer(self, name: str) -> list[Value]:
        return [self.memory[address] for address in self.places[name]]


def cpu_for(machine: Machine) -> Cpu:
    family = machine.binary.plan.family
    kind: type[Cpu] = import_module(f"aesgen.proof.cpus.{family.shares or family.name}").CPU
    return kind(machine)


def start(machine: Machine, script: Script) -> Run:
    """After a reset. A context, a state and a buffer that is yet to be written hold anything."""
    memory: dict[int, Value] = dict(zip(count(machine.ram.start), machine.binary.static_data))
    places = {}
    for name, address in machine.place(script).items():
        contents = script.buffers[name]
        raw = machine.encode(contents)
        places[name] = range(address, address + len(raw))
        is_unknown = isinstance(contents, Opaque) or script.is_only_filled(name)
        memory.update(zip(places[name], map(leftover, places[name]) if is_unknown else raw, strict=True))
    return Run(script, places, memory)


def perform(cpu: Cpu, run: Run, call: Call, cells: Cells | None = None) -> None:
    """The registers, the flags and the stack hold anything, but for what the calling convention says."""
    machine, caller_sp = cpu.machine, cpu.machine.ram.end - cpu.machine.stack_bias
    registers: dict[int, int] = {}
    numbers = [
        run.places[each.buffer].start + each.offset if isinstance(each, Pointer) else each for each in call.arguments
    ]
    stacked = machine.prepare(registers, call, numbers)
    cells = Cells() if cells is None else cells
    cells.call = len(run.steps)
    cpu.sp = caller_sp - len(stacked)
    cells.update(run.memory.items())
    cells["I"] = 1
    cells.update(enumerate(stacked, cpu.sp + machine.stack_bias))
    for number, value in registers.items():
        cells.update(zip(cpu.register(number), value.to_bytes(cpu.register_bytes, "little"), strict=True))
    cpu.cells, cpu.mapped, cpu.uneven = cells, {*run.memory, *cpu.always_mapped}, []
    cpu.cycles, cpu.path, cpu.context = 0, 0, cpu.first_context

    saved: list[Cell] = ["I", *(cell for number in machine.saved for cell in cpu.register(number))]
    before = cpu.sp, [cells[cell] for cell in saved]
    cpu.pc, stop = machine.binary.call_site(call.function)
    cpu.run(stop)
    if (cpu.sp, [cells[cell] for cell in saved]) != before:
        raise Lost("it is not seen to keep the calling convention")

    run.memory = {address: cells[address] for address in run.memory}
    status = cells.value(cpu.register(machine.result_register)[0])
    changed = {cell: cells.value(cell) for cell in cells.keys() - run.memory.keys() - set(saved)}
    changed = {cell: value for cell, value in changed.items() if value is not cells.inherited.get(cell)}
    stack: dict[Cell, Value] = {
        cell: changed.pop(cell) for cell in list(changed) if isinstance(cell, int) and cell in cpu.stack
    }
    found = [value for cell, value in cells.inherited.items() if cell not in saved]
    run.steps.append(Step(call, status, cpu.cycles, cpu.path, cpu.uneven, stack, changed, found))
