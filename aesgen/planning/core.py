"""A software core: a design, cut to a plan's options, directions and keys."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from aesgen.aes.direction import INVERSE, Direction
from aesgen.aes.tables import Table, tables_for
from aesgen.inputs.family import Family
from aesgen.planning.designs import Design
from aesgen.planning.options import Options

OFFERS_WITHOUT_CIPHER = {"bytes", "blocks", "ghash"}
MODE_LOOPS = {"chain", "wide_ghash"}
BYTE_BY_BYTE = {"cbc", "cmac", "ctr", "ctr32"}  # smaller than the modes' C, but slower than it is under fast_modes


@dataclass(frozen=True)
class Core:
    design: Design
    options: Options
    family: Family
    directions: tuple[Direction, ...]
    """None at all, if an engine does everything."""
    key_lengths: tuple[int, ...]

    @property
    def template(self) -> str:
        if self.design.is_bitsliced:
            return "c/bitsliced.j2"
        return "c/core.j2" if self.options.core == "c" else "unit/assembly_core.j2"

    @cached_property
    def offers(self) -> frozenset[str]:
        """What modes may use in place of plain C; templates/unit/offers.j2 has the terms."""
        offered = frozenset(self.family.offers)
        if self.options.fast_modes:
            offered = offered.union(self.design.offers.split()) - BYTE_BY_BYTE
        if self.design.is_bitsliced:
            offered |= {"counter", "pairs"}
        if self.options.offload != "none":
            return offered & OFFERS_WITHOUT_CIPHER
        return offered if self.options.mode_loops else offered - MODE_LOOPS

    @property
    def ghash_table_bytes(self) -> int:
        if "wide_ghash" in self.offers:
            return self.family.wide_ghash_table_bytes
        return self.family.ghash_table_bytes if "ghash" in self.offers else 0

    @property
    def decrypts(self) -> bool:
        return INVERSE in self.directions

    @property
    def tracks_stack(self) -> bool:
        """As C has to, which leaves it to a compiler where secrets are spilt."""
        return self.options.core == "c" or self.design.is_bitsliced

    @property
    def computes_sbox(self) -> bool:
        return self.design.computes_sbox(self.family)

    @property
    def word_bytes(self) -> int:
        """Of an entry in a T-table."""
        return 4 if (self.options.data_width or self.family.word_bits) >= 32 else 2

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        return tables_for(self.design.tables, self.directions, self.word_bytes) if self.options.tables else ()

    @property
    def table_offsets(self) -> dict[str, int]:
        offsets = accumulate((table.size for table in self.tables), initial=0)
        return {table.name: offset for table, offset in zip(self.tables, offsets, strict=False)}

    @property
    def table_alignment(self) -> int:
        return self.family.table_alignment if self.options.core == "asm" and self.tables else 1

    def table_bytes(self, memory: str) -> int:
        return sum(table.size for table in self.tables) if self.options.table_memory == memory else 0

    def padding(self, memory: str) -> int:
        """What aligning the tables can waste at worst."""
        return self.table_alignment - 1 if self.options.table_memory == memory else 0

    def padded_table_bytes(self, memory: str) -> int:
        return self.table_bytes(memory) + self.padding(memory)

    @property
    def tables_may_be_out_of_reach(self) -> bool:
        """Whether a linker could put them where the code cannot read them, on this chip or a larger one."""
        return bool(self.design.reads_flash and self.family.table_reach)

    @property
    def key_ram(self) -> int:
        return 0 if self.design.has_fixed_key else self.key_bytes

    @property
    def key_bytes(self) -> int:
        """The key material that it stores."""
        if not self.directions:
            return 0
        if self.options.key_schedule == "on_the_fly":
            return max(self.key_lengths)
        rounds = max(self.key_lengths) // 4 + 6
        if self.design.is_bitsliced:
            return 32 * (rounds + 1)
        return 16 * (2 * rounds if self.decrypts and self.design.mixes_inverse_keys else rounds + 1)
