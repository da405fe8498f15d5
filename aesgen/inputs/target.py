"""A chip or a board."""

import re
from math import ceil
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, PrivateAttr, model_validator

from aesgen.inputs.document import Record
from aesgen.inputs.family import Family, cpu_names, family_of
from aesgen.inputs.hardware import MODULE_REGISTERS_END, ModuleKind, Radio
from aesgen.inputs.values import Bytes, Flag, Megahertz, Microamps, Volts, choice, fold, one_or_many

FAR = 0x10000
CycleCounter = Literal["mcycle", "inhibited_mcycle", "espressif", "qingke"]


def _known_cpu(cpu: str) -> str:
    if fold(cpu) not in cpu_names():
        raise ValueError(f"{cpu!r} is not one of {', '.join(cpu_names())}")
    return fold(cpu)


def _plain_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][\w.+-]{0,63}", name, re.ASCII):
        raise ValueError(f"{name!r} may hold only letters, digits and . _ + -")
    return name.lower()


Name = Annotated[str, AfterValidator(_plain_name)]


class Region(Record):
    start: Bytes
    size: Annotated[Bytes, Field(gt=0)]

    @property
    def end(self) -> int:
        return self.start + self.size


class Target(Record):
    name: Name
    description: str = ""
    aliases: Annotated[tuple[Name, ...], one_or_many] = ()
    cpu: Annotated[str, AfterValidator(_known_cpu)]
    mcu: Name | None = None
    """The chip's name for the compiler."""
    flash: Region | None = None
    """Where code may be linked."""
    far_flash: Region | None = None
    """An MSP430X's above 64 KiB, which only the large memory model reaches."""
    mapped_flash: Bytes | None = None
    """Where an AVR's whole flash appears in the data space."""
    ram: Region | None = None
    stack_pointer_bits: Annotated[Literal[8, 16], choice((8, 16))] = 16
    """Small AVRs have no SPH."""
    clock_mhz: Megahertz | None = None
    max_clock_mhz: Megahertz | None = None
    """At the highest supply voltage."""
    cached_above_mhz: Megahertz | None = None
    """The flash or FRAM then has wait states, and a cache. Without this key, a 32-bit chip's always has."""
    cc2420: Radio | None = None
    aes_module: Annotated[ModuleKind, choice(ModuleKind)] | None = None
    multiplier: Flag = False
    """An MSP430's 16-bit one, which only other people's code uses."""
    cycle_counter: Annotated[CycleCounter, choice(CycleCounter)] | None = None
    """A RISC-V's, for the board test. Default: mcycle."""
    voltage: Volts | None = None
    active_ua_per_mhz: Microamps | None = None
    sleep_ua: Microamps | None = None
    unconfirmed: Annotated[tuple[str, ...], one_or_many] = ()
    """Keys whose values were not checked against a data sheet."""

    _memory_model: str = PrivateAttr("small")

    def in_model(self, memory_model: str) -> Self:
        target = self.model_copy()
        target._memory_model = memory_model
        return target

    @property
    def family(self) -> Family:
        return family_of(self.cpu, self._memory_model)

    @property
    def is_large(self) -> bool:
        return self._memory_model == "large"

    @property
    def compilers(self) -> tuple[str, ...]:
        """clang has no large model."""
        return ("gcc",) if self.is_large else tuple(self.family.variants[self.cpu])

    @property
    def is_extended(self) -> bool:
        return self.cpu in self.family.extended

    @property
    def memory_map(self) -> tuple[Region, Region]:
        assert self.flash is not None
        assert self.ram is not None
        if self.is_large:  # All of the code is tried above 64 KiB, though the part may have less flash there.
            return Region(start=FAR, size=self.flash.size + (self.far_flash.size if self.far_flash else 0)), self.ram
        return self.flash, self.ram

    @property
    def has_fram(self) -> bool:
        return bool(self.cached_above_mhz) and not self.family.cached

    def wait_states_at(self, clock_mhz: float | None) -> int:
        """Of a read of FRAM that misses the cache. With none, the cache makes no difference."""
        if not (self.has_fram and clock_mhz and self.cached_above_mhz):
            return 0
        return ceil(clock_mhz / self.cached_above_mhz) - 1

    def is_cached_at(self, clock_mhz: float | None) -> bool:
        """Whether the time of a read of the flash can depend on its address."""
        return clock_mhz > self.cached_above_mhz if clock_mhz and self.cached_above_mhz else self.family.cached

    @property
    def reaches_tables(self) -> bool:
        """False for a bootloader's share of a large flash, which lies past where tables can be read."""
        reach = self.family.table_reach
        return reach is None or self.memory_map[0].start < reach

    @model_validator(mode="after")
    def _describes_a_chip(self) -> Self:
        hardware = {self.aes_module, self.cc2420 and self.cc2420.spi, "multiplier" if self.multiplier else None} - {
            None
        }
        if foreign := hardware - set(self.family.peripherals):
            raise ValueError(f"a target with cpu: {self.cpu} cannot have {foreign.pop()}")
        if not self.family.bare_metal:
            return self
        required = ["flash", "ram", "clock_mhz"]
        if "{mcu}" in " ".join(self.family.variants[self.cpu]["gcc"]):
            required.append("mcu")
        if missing := [key for key in required if getattr(self, key) is None]:
            raise ValueError(f"a target with cpu: {self.cpu} needs {', '.join(missing)}")
        flash, ram = self.memory_map
        shared = self.family.data_origin == 0
        if min(ram.start, flash.start if shared else ram.start) < (end := self.family.registers_end):
            raise ValueError(f"memory cannot start below {end:#x}, where the registers are")
        if flash.start % 2:
            raise ValueError("flash has to start at an even address")
        if self.aes_module and min(ram.start, flash.start if shared else ram.start) < MODULE_REGISTERS_END:
            raise ValueError(f"beside an aes_module, memory cannot start below {MODULE_REGISTERS_END:#x}")
        if ram.end > 1 << (bits := self.family.address_bits):
            raise ValueError(f"ram ends at {ram.end:#x}, past the reach of a {bits}-bit pointer")
        if flash.end > (limit := self.family.flash_limit):
            raise ValueError(f"flash ends at {flash.end:#x}; give only the part below {limit:#x}")
        if self.mapped_flash is not None and not ram.end <= self.mapped_flash <= 0x10000 - flash.end:
            raise ValueError("mapped_flash has to put the whole flash between the RAM and 64 KiB")
        if shared and flash.start < ram.end and ram.start < flash.end:
            raise ValueError("flash and ram overlap")
        return self
