"""The designs of core that each instruction set has, with recorded figures, in each goal's order of preference."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from aesgen.aes.direction import FORWARD
from aesgen.aes.tables import tables_for
from aesgen.inputs.family import Family
from aesgen.inputs.target import Target
from aesgen.paths import CPUS
from aesgen.planning.options import CORE_KEYS

C_TEMPLATE = "c"
LOOKUPS = {"sbox": 160, "sbox_xtime": 268, "bytes": 592, "words": 304}  # in a block


@dataclass(frozen=True)
class Design:
    """One line of targets/cpus/<records>-cores.csv. The figures are those of AES-128."""

    template: str
    unroll: str
    key_schedule: str
    """As in a profile; or, for a fixed key, where its round keys are: in a `table` or in the `code`."""
    tables: str
    """As in a profile, where `words` also stands for `interleaved_words`."""
    table_memory: str
    key_bits: str
    """The sizes that it takes, as words."""
    offers: str
    """What it can do for the modes, as words."""
    cycles: int
    """Of one encryption."""
    inverse_cycles: int
    key_cycles: int
    """Of key set-up for encryption."""
    code_one_way: int
    """ROM without the tables, for encryption alone."""
    code_under_modes: int
    """The same where modes are listed."""
    code_inverse: int
    code_both_ways: int
    stack: int
    """The deepest that key set-up or either direction goes."""

    @property
    def core(self) -> str:
        return "c" if self.template == C_TEMPLATE else "asm"

    @property
    def is_bitsliced(self) -> bool:
        return self.tables == "bitsliced"

    @property
    def has_switches(self) -> bool:
        """Those of C_ONLY."""
        return self.core == "c" and not self.is_bitsliced

    @property
    def has_fixed_key(self) -> bool:
        return self.key_schedule in ("table", "code")

    @property
    def settings(self) -> dict[str, str]:
        """The keys of a profile that ask for it."""
        schedule = "precomputed" if self.has_fixed_key else self.key_schedule
        tables = self.tables.removeprefix("interleaved_")
        return {key: getattr(self, key) for key in CORE_KEYS} | {"key_schedule": schedule, "tables": tables}

    @property
    def mixes_inverse_keys(self) -> bool:
        """Whether it decrypts by the equivalent inverse cipher, whose middle round keys are stored too."""
        return "words" in (self.template, self.tables)

    @property
    def reads_flash(self) -> bool:
        return bool(self.table_bytes("flash")) or self.key_schedule == "table"

    def computes_sbox(self, family: Family) -> bool:
        """By arithmetic, a byte at a time."""
        return self.tables == "computed" and (self.core == "c" or "aes" not in family.instructions)

    def balanced_rank(self, target: Target) -> tuple[bool, bool, int]:
        """What `goal: balanced` puts before cycles: no S-box by arithmetic, RAM spared, and the class of its size."""
        family = target.family
        size, spends_ram = self.code_one_way + self.table_bytes("flash"), self.table_memory == "ram"
        if family.cached and target.ram:  # where tables belong in RAM, so only large ones count against a core
            size += self.table_bytes("ram")
            spends_ram = self.table_bytes("ram") > target.ram.size // 8
        return self.computes_sbox(family), spends_ram, (size - 1) // family.balanced_bytes

    def table_bytes(self, memory: str) -> int:
        tables = tables_for(self.tables, (FORWARD,), word_bytes=2)
        return sum(table.size for table in tables) if memory == self.table_memory else 0


def catalogue_path(records: str) -> Path:
    return CPUS / f"{records}-cores.csv"


def catalogue(family: Family) -> list[Design]:
    own = read_designs(catalogue_path(family.records)) if family.records else []
    borrowed = (design for records in family.ranked_like for design in read_designs(catalogue_path(records)))
    return own + [replace(each, offers=" ".join(family.offers_of_c_cores)) for each in borrowed if each.core == "c"]


@cache
def read_designs(path: Path) -> list[Design]:
    with path.open(newline="") as file:
        _heading, *rows = csv.reader(file)
    return [Design(a, b, c, d, e, f, g, *map(int, figures)) for a, b, c, d, e, f, g, *figures in rows]


def no_cipher(family: Family) -> Design:
    """For a profile that runs wholly in hardware. Its modes can still use the family's assembly."""
    offers = {offer for design in catalogue(family) for offer in design.offers.split()}
    return Design("none", "", "", "", "", "", _usable(sorted(offers), family), *[0] * 8)


def designs_for(target: Target) -> list[Design]:
    """Where flash is mapped, any pointer reads it, so a core for tables in RAM can also leave them there."""
    family = target.family
    designs = catalogue(family)
    if target.mapped_flash:
        moved = (replace(each, table_memory="flash") for each in designs if each.table_memory == "ram")
        known = {(each.key_schedule, *each.settings.values()) for each in designs}
        designs += [_slower(each, 1) for each in moved if (each.key_schedule, *each.settings.values()) not in known]
    if family.slower_lookups:
        designs = [_slower(each, family.slower_lookups) if each.table_bytes("flash") else each for each in designs]
    return [replace(each, offers=_usable(each.offers.split(), family)) for each in designs]


def _slower(design: Design, cycles_a_lookup: int) -> Design:
    more = cycles_a_lookup * LOOKUPS[design.tables]
    return replace(design, cycles=design.cycles + more, inverse_cycles=design.inverse_cycles + more)


def _usable(offers: Iterable[str], family: Family) -> str:
    return " ".join(each for each in offers if family.offers_of_cores is None or each in family.offers_of_cores)


def preference(target: Target, goal: str) -> list[Design]:
    """Best first, for the bare cipher. Where modes have figures, choice.py ranks whole plans."""

    def rank(core: Design) -> tuple[int, ...]:
        rom = core.code_one_way + core.table_bytes("flash")
        keys = 176 * (1 + core.is_bitsliced) if core.key_schedule == "precomputed" else 16
        ram = core.table_bytes("ram") + core.stack + keys
        return {
            "speed": (core.cycles, ram, rom),
            "size": (rom, ram, core.cycles),
            "ram": (ram, core.cycles, rom),
            "balanced": (*core.balanced_rank(target), core.cycles),
        }[goal]

    return sorted(designs_for(target), key=lambda core: (core.core == "c", rank(core)))
