"""Instruction sets, as the files in targets/cpus describe them."""

from functools import cache
from typing import Any, Literal

from pydantic import Field

from aesgen.inputs.document import Document, Record
from aesgen.inputs.values import Bytes
from aesgen.paths import CPUS


class Family(Record):
    """An instruction set, with a folder of its name in templates/cpus and one in aesgen/simulator."""

    name: str
    shares: str | None = None
    """The folder beside each of those with what it has in common with other families."""

    # What the code may rely on.
    word_bits: int
    size_t_bits: int
    address_bits: int
    """Of a pointer to data."""
    byte_order: Literal["little", "either"]
    cached: bool
    """Whether its chips have a cache or a buffer before their flash, unless a target says up to which clock not."""
    has_cycle_model: bool
    """Without one there are no figures, and nothing that rests on them: budgets, sweeps, energy."""
    cycles_caveat: str = ""
    """What every report says of them."""
    bare_metal: bool
    """The code is linked to the target's memory map and simulated. Otherwise it runs as a program on the host."""
    has_inline_assembly: bool
    """Whether each compiler takes GNU C's asm statements."""
    data_origin: Bytes = 0
    """What the linker adds to RAM addresses to keep them apart from flash. 0 if the two share one address space."""
    flash_limit: Bytes = 2**32
    """The address that code has to stay below."""
    registers_end: Bytes = 0
    """The first data address that can be memory."""
    extended: tuple[str, ...] = ()
    """The variants that have the family's further instructions."""
    table_alignment: int = 1
    """What the assembly cores need of their tables."""
    table_reach: Bytes | None = None
    """The end of the flash that tables can be read from, if chips can have more."""
    ghash_table_bytes: int = 0
    """The room that GHASH in assembly takes for multiples of its key."""
    wide_ghash_table_bytes: int = 0
    """The same with the offer `wide_ghash`."""
    offers: tuple[str, ...] = ()
    """What every core of the family offers to the modes."""
    offers_of_cores: tuple[str, ...] | None = None
    """What single cores may offer besides, if not all that their rows have."""
    offers_of_c_cores: tuple[str, ...] = ()
    """What those that stand in from `ranked_like` offer."""
    peripherals: tuple[str, ...] = ()
    """The SPI masters and AES modules that its chips can have."""
    requires: str
    """What the preamble of the generated source checks for, in words."""

    instructions: tuple[str, ...] = ()
    """Those that only some of its variations have, by the names that its templates ask for."""
    balanced_bytes: int = 1536
    """How much code and tables `goal: balanced` spends on speed."""
    balanced_gain: float = 2
    """How many times faster a mode has to get for it to spend the bytes of `fast_modes`."""
    caller_bytes: int = 32
    """The least stack that an application needs for itself."""
    growth_of_fast_modes: int = 160
    """At -O1 and -O2 over -Os, in per cent."""
    slower_lookups: int = 0
    """The cycles that a lookup in flash takes over the recorded figures."""
    growth: int = 100
    """Of its code over the recorded figures, in per cent."""
    variations: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """The facts that differ for a value of a target's `cpu`, or for a memory model."""

    # Its tools.
    variants: dict[str, dict[str, tuple[str, ...]]]
    """For each value of a target's `cpu`, each compiler's command. {mcu} stands for the target's `mcu`."""
    flags: tuple[str, ...]
    model_flags: tuple[str, ...] = ()
    """They select the memory model, and with it the libraries to link."""
    flags_for_small_flash: tuple[str, ...] = ()
    """For a chip of up to 8 KiB, where `mcu` is only an architecture."""
    optimize_for_speed: str = "Os"
    """The default level under `goal: speed`."""
    max_clock_mhz: float | None = None
    """Of the fastest part."""
    link_time_optimization: bool = False
    """Whether firmware is commonly built with -flto, so that wiping has to be checked under it."""
    cross_check: tuple[str, ...] = ()
    """A further compiler that has to accept the code, where it is installed."""
    c_libraries: tuple[str, ...] = ()
    """What code that is not aesgen's may need."""
    lacks_c_library: bool = False
    """Then that code gets a few functions of aesgen's own."""
    arduino_architecture: str | None = None
    packages: tuple[str, ...]
    """The Debian packages that `aesgen setup` installs."""
    cross_gcc: str | None = None
    """The GCC target to build from source, because no distribution packages it."""
    simulator_libraries: tuple[str, ...] = ()
    records: str = ""
    """What its files <records>-cores.csv and <records>-modes.csv are named for."""
    recorded_on: str = ""
    """The target on which the figures in them were measured."""
    recorded_with_radio_on: str = ""
    """The same for the modes around an engine."""
    ranked_like: tuple[str, ...] = ()
    """The records whose C cores stand in for its own."""

    @property
    def address_bytes(self) -> int:
        """In memory, where 20 bits take two words."""
        return -(-self.address_bits // 16) * 2

    @property
    def size_t_bytes(self) -> int:
        return -(-self.size_t_bits // 16) * 2


@cache
def families() -> dict[str, Family]:
    found = (Document.read(path).validate(Family) for path in sorted(CPUS.glob("*.yaml")))
    return {family.name: family for family in found}


@cache
def family_of(cpu: str, memory_model: str = "small") -> Family:
    family = next(family for family in families().values() if cpu in family.variants)
    changes = family.variations.get(cpu, {}) | family.variations.get(memory_model, {})
    return Family.model_validate(family.model_dump() | changes) if changes else family


def cpu_names() -> list[str]:
    return [cpu for family in families().values() for cpu in family.variants]
