"""The plan: a profile with every choice made. It joins an API, a core, an engine and a target."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from aesgen.aes.direction import Direction
from aesgen.inputs.family import Family
from aesgen.inputs.profile import Profile
from aesgen.inputs.target import Target
from aesgen.modes.api import Api
from aesgen.modes.mode import Message, Mode, Part
from aesgen.modes.records import modes_of, parts_of
from aesgen.planning.core import Core
from aesgen.planning.designs import Design
from aesgen.planning.engines import Engine, engine_on
from aesgen.planning.options import CORE_KEYS, Options
from aesgen.planning.spi import SpiClock, spi_clock


@dataclass(frozen=True)
class Plan:
    profile: Profile
    target: Target
    api: Api
    message: Message
    """The workload."""
    design: Design
    options: Options

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def family(self) -> Family:
        return self.target.family

    @property
    def clock_mhz(self) -> float | None:
        return self.profile.clock_mhz or self.target.clock_mhz

    @property
    def wait_states(self) -> int:
        return self.target.wait_states_at(self.clock_mhz)

    @property
    def leaks_through_a_cache(self) -> bool:
        memories = ("flash",) if self.family.bare_metal else ("flash", "ram")
        return self.target.is_cached_at(self.clock_mhz) and any(map(self.core.table_bytes, memories))

    @property
    def leaks_at_a_higher_clock(self) -> bool:
        return bool(self.target.cached_above_mhz and self.core.table_bytes("flash")) and not self.leaks_through_a_cache

    @property
    def leak(self) -> str | None:
        """What its tables can tell of the key."""
        if self.leaks_at_a_higher_clock:
            return (
                f"The tables are in {'FRAM' if self.target.has_fram else 'flash'}, so above "
                f"{self.target.cached_above_mhz:g} MHz the time of a call leaks the key. If your firmware runs faster, "
                "set clock_mhz."
            )
        if self.leaks_through_a_cache and self.family.bare_metal:
            return (
                "The tables are in flash, behind a cache or a buffer. Which entries were read depends on the key and "
                "the text, so the time of a call leaks the key. Leave table_memory out, or use tables: bitsliced."
            )
        return None

    @property
    def directions(self) -> tuple[Direction, ...]:
        return self.api.directions

    @property
    def modes(self) -> tuple[Mode, ...]:
        return self.api.modes

    @cached_property
    def engine(self) -> Engine | None:
        return engine_on(self.target, self.options.offload)

    @property
    def unrolls_routines(self) -> bool:
        pays = self.options.unroll == "full" or any(part.chains_blocks for part in self.parts.values())
        return pays and bool(self.modes) and "blocks" in self.core.offers

    @property
    def keeps_subkey(self) -> bool:
        """Whether key set-up also derives CMAC's first subkey, which saves a block in every message."""
        return "cmac" in self.parts and "chain" in self.core.offers and not self.api.fixed_key

    @property
    def has_radio_driver(self) -> bool:
        return bool(self.engine and self.engine.is_radio)

    @property
    def spi(self) -> SpiClock:
        assert self.target.cc2420
        assert self.clock_mhz
        return spi_clock(self.target.cc2420.wiring, self.clock_mhz, self.profile.spi_mhz)

    @cached_property
    def core(self) -> Core:
        """The software, for whatever no engine does."""
        directions = self.engine.leaves_to_software(self.api) if self.engine else self.directions
        return Core(self.design, self.options, self.family, directions, self.api.key_lengths)

    @cached_property
    def parts(self) -> dict[str, Part]:
        copies_keys = self.engine or (self.api.self_test and self.options.key_storage == "global")
        routines = *["copy"] * bool(copies_keys), *["xor"] * bool(self.engine and self.engine.keeps_key)
        return parts_of(
            [*(mode.name for mode in modes_of(self.profile.modes)), *routines],
            {*self.core.offers, *["forward"] * (not self.api.decrypt)},
        )

    @property
    def summary(self) -> str:
        """The options that tell most about the code."""
        shown = ["offload"] * bool(self.engine) + [
            key for key in CORE_KEYS if key != "table_memory" or self.core.tables
        ]
        settings = [f"{key}: {value}" for key in shown if (value := getattr(self.options, key))]
        return ", ".join(settings + ["fast_modes: true"] * bool(self.modes and self.options.fast_modes))

    def with_key(self, key: bytes) -> "Plan":
        """With another fixed key, which changes no size and no count of cycles."""
        return replace(self, api=replace(self.api, fixed_key=key))

    def without_secrets(self) -> "Plan":
        return self.with_key(bytes(len(self.api.fixed_key))) if self.api.fixed_key else self

    def settings(self) -> dict[str, Any]:
        """The keys of a profile that pins everything that the sources depend on."""
        bits = self.profile.key_bits
        settings = {
            "target": self.target.name,
            "name": self.name,
            "key_bits": list(bits) if len(bits) > 1 else bits[0],
            "fixed_key": self.profile.fixed_key and Path(self.profile.fixed_key).name,
            "modes": [mode.name for mode in self.modes],
            "encrypt": self.api.encrypt,
            "decrypt": self.api.decrypt,
            "self_test": self.profile.self_test or None,
            "export": list(self.profile.export) or None,
            "goal": self.profile.goal,
            **asdict(self.options),
            "memory_model": "large" if self.target.is_large else None,
            "wipe_stack": self.profile.wipe_stack,
            "clock_mhz": self.clock_mhz,
            "spi_mhz": self.profile.spi_mhz,
        }
        return {key: value for key, value in settings.items() if value is not None}

    def resolved_profile(self) -> dict[str, Any]:
        """The settings, with the budget and the workload that the figures are for."""
        return self.settings() | self.profile.model_dump(mode="json", include={"budget", "workload"}, exclude_none=True)
