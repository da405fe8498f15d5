"""What each mode adds to a core, as recorded in targets/cpus/<records>-modes.csv."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aesgen.inputs.family import Family
from aesgen.modes.mode import Mode
from aesgen.modes.records import BLOCK
from aesgen.paths import CPUS
from aesgen.planning.core import Core


@dataclass(frozen=True)
class ModeCost:
    """With AES-128 and GCC at -Os, under a core that makes these offers."""

    mode: str
    offers: str
    rom: int
    ram: int
    """Stack and context, on top of the core's."""
    message_cycles: int
    block_cycles: int
    """With `message_cycles`, on top of the block function's. Less than 0 where the core's own loops are faster."""


def costs_path(family: Family) -> Path:
    return CPUS / f"{family.records}-modes.csv"


def offers_of(core: Core) -> str:
    return " ".join(sorted(core.offers))


@cache
def read_costs(path: Path) -> dict[tuple[str, str], ModeCost]:
    with path.open(newline="") as file:
        _heading, *rows = csv.reader(file)
    return {(mode, offers): ModeCost(mode, offers, *map(int, figures)) for mode, offers, *figures in rows}


def cost_of(mode: Mode, core: Core) -> ModeCost:
    """Nothing for the block functions, or for a family without figures."""
    if mode is BLOCK or not core.family.recorded_on:
        return ModeCost(mode.name, "", 0, 0, 0, 0)
    return read_costs(costs_path(core.family))[mode.name, offers_of(core)]
