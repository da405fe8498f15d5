"""Gives the wires of a circuit registers, and words on the stack where those run out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aesgen.aes.slices import Gate


class Step(NamedTuple):
    operation: str
    """A gate's, or `load`, `store` or `move`."""
    registers: tuple[str, ...]
    """The one that is written or stored comes first."""
    wire: str
    slot: int = 0


class Allocation:
    """The wire that is needed last makes room. The inputs x0, x1... start in `homes`, and s0, s1... end there."""

    def __init__(self, gates: Sequence[Gate], homes: Sequence[str], spares: Sequence[str]) -> None:
        self._gates, self._registers = gates, [*spares, *homes]
        self._held = {f"x{number}": register for number, register in enumerate(homes)}
        self._homes = {f"s{number}": register for number, register in enumerate(homes)}
        self._stored: dict[str, int] = {}
        self.steps = [*(step for index in range(len(gates)) for step in self._evaluate(index)), *self._go_home()]
        self.slots = 1 + max(step.slot for step in self.steps)

    def _next_use(self, wire: str, start: int) -> int | None:
        later = (index for index in range(start, len(self._gates)) if wire in self._gates[index].inputs)
        return next(later, len(self._gates) if wire in self._homes else None)

    def _evaluate(self, index: int) -> Iterator[Step]:
        gate = self._gates[index]
        for wire in gate.inputs:
            if wire not in self._held:
                yield from self._place(wire, index)
                yield Step("load", (self._held[wire],), wire, self._stored[wire])
        sources = [self._held[wire] for wire in gate.inputs]
        for wire in gate.inputs:
            if self._next_use(wire, index + 1) is None:
                del self._held[wire]
                self._stored.pop(wire, None)
        yield from self._place(gate.result, index + 1)
        yield Step(gate.operation, (self._held[gate.result], *sources), gate.result)

    def _place(self, wire: str, start: int) -> Iterator[Step]:
        if len(self._held) == len(self._registers):
            evicted = max(self._held, key=lambda each: self._next_use(each, start) or 0)
            register = self._held.pop(evicted)
            if evicted not in self._stored:
                self._stored[evicted] = min(set(range(len(self._stored) + 1)) - set(self._stored.values()))
                yield Step("store", (register,), evicted, self._stored[evicted])
        free = [each for each in self._registers if each not in self._held.values()]
        self._held[wire] = min(free, key=lambda each: (each != self._homes.get(wire), each in self._homes.values()))

    def _go_home(self) -> Iterator[Step]:
        while away := [wire for wire in self._homes if self._held.get(wire) != self._homes[wire]]:
            free = [each for each in self._registers if each not in self._held.values()]
            wire = next((each for each in away if self._homes[each] in free), None)
            if wire is None:
                wire = next(each for each in away if self._held.get(each) in self._homes.values())
            register = self._homes[wire] if self._homes[wire] in free else free[-1]
            if wire in self._held:
                yield Step("move", (register, self._held[wire]), wire)
            else:
                yield Step("load", (register,), wire, self._stored[wire])
            self._held[wire] = register
