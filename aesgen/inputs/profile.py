"""The profile: what the user asks for. An option left out is None, for planning to fill in."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, WithJsonSchema

from aesgen.errors import InputError
from aesgen.inputs.catalogue import is_path, load_target
from aesgen.inputs.document import Document, Record
from aesgen.inputs.target import Target
from aesgen.inputs.values import Bytes, Count, Flag, Kbps, Megahertz, choice, fold, one_or_many
from aesgen.paths import TEMPLATES

KeyBits = Literal[128, 192, 256]
Goal = Literal["speed", "size", "ram", "balanced"]
CoreKind = Literal["asm", "c"]
DataWidth = Literal[8, 16, 32, 64]
Unroll = Literal["none", "column", "round", "full"]
KeySchedule = Literal["precomputed", "on_the_fly"]
KeyStorage = Literal["context", "global"]
Tables = Literal["computed", "bitsliced", "sbox", "sbox_xtime", "bytes", "rotated", "words"]
TableMemory = Literal["flash", "ram"]
Offload = Literal["none", "cc2420", "cc2420_inline", "onchip"]
CompilerName = Literal["gcc", "clang"]
Optimize = Literal["O0", "O1", "O2", "O3", "Os"]
Export = Literal["arduino", "cmake", "contiki", "tinyos", "tiny-aes-c", "lmic", "riot", "arduino-crypto", "board-test"]
MemoryModel = Literal["small", "large"]
DirectionName = Literal["encrypt", "decrypt"]

MODE_NAMES = tuple(sorted(path.stem for path in TEMPLATES.glob("modes/*.j2")))
MODE_SPELLINGS = {
    "ccm*": "ccm_star",
    **dict.fromkeys(("802.15.4", "ieee_802.15.4"), "ieee802154"),
    **dict.fromkeys(("802.15.4_2015", "ieee_802.15.4_2015", "tsch"), "ieee802154_2015"),
    **dict.fromkeys(("kw", "keywrap"), "key_wrap"),
    **dict.fromkeys(("cs1", "cbc_cs1"), "cts1"),
    **dict.fromkeys(("cs3", "cbc_cs3"), "cts"),
    "cfb_8": "cfb8",
    "cfb128": "cfb",
}
# Each is spelt like one of aesgen's modes, and a hint would send the user to the wrong one.
OTHER_MODES = {
    "gmac": "gcm with an empty payload gives the same tag",
    **dict.fromkeys(("cfb1", "cfb64"), "cfb has segments of 128 bits and cfb8 of 8, which give other ciphertext"),
    **dict.fromkeys(("cts2", "cs2", "cbc_cs2"), "cts1 is CS1 and cts is CS3, which order the last blocks otherwise"),
    "kwp": "key_wrap is RFC 3394, without the padding of RFC 5649",
    **dict.fromkeys(("xts", "ocb", "gcm_siv", "pmac", "xcbc", "pcbc", "hmac"), ""),
}
C_HEADERS = (
    "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic "
    "stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype "
    "alloca features"  # which the standard ones include
)


def _not_another_mode(value: object) -> object:
    if fold(value) in OTHER_MODES:
        advice = OTHER_MODES[fold(value)] or f"it has {', '.join(MODE_NAMES)}"
        raise ValueError(f"aesgen has no mode {value}; {advice}")
    return value


ModeName = Annotated[
    str,
    choice(MODE_NAMES, MODE_SPELLINGS),
    BeforeValidator(_not_another_mode),
    WithJsonSchema({"enum": list(MODE_NAMES), "type": "string"}),
]

_OFF = dict.fromkeys(("off", "no", "false"), "none")
_export = choice(
    Export,
    {
        "platformio": "arduino",
        "contiki_ng": "contiki",
        "tiny_aes": "tiny-aes-c",
        "arduino_lmic": "lmic",
        "riot_os": "riot",
    },
)
_each_once = AfterValidator(lambda items: tuple(dict.fromkeys(items)))


def _identifier(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,31}", name):
        raise ValueError(f"{name!r} is no C identifier: a letter, then up to 31 letters, digits or _")
    if name.lower() in C_HEADERS.split():
        raise ValueError(f"{name}.h would hide a header of the C library")
    return name


def _key_sizes(sizes: tuple[int, ...]) -> tuple[int, ...]:
    if not sizes:
        raise ValueError("list at least one key size")
    return tuple(sorted(set(sizes)))


class Budget(Record):
    rom: Bytes | None = None
    """Most bytes of ROM, padding included."""
    ram: Bytes | None = None
    """Most bytes of RAM, padding included."""
    kbps: Kbps | None = None
    """Least throughput on the workload."""


class Workload(Record):
    mode: ModeName | None = None
    """Default: the first mode listed, or the block function if there is none."""
    direction: Annotated[DirectionName, choice(DirectionName)] | None = None
    """Default: encrypt, if the profile can."""
    bytes: Annotated[Bytes, Field(le=1024)] | None = None
    """Payload of one message, up to 1,024 and 256 calls of the cipher. Default: 64; 16 for a block, cfb8, key_wrap."""
    aad: Annotated[Bytes, Field(le=256)] | None = None
    """Bytes of header that are authenticated but not encrypted, up to 256. Default: 0."""
    tag: Bytes | None = None
    """Bytes of tag. Default: 8 for CCM and frames, otherwise 16."""
    messages_per_key: Count = 1000
    """How many messages share the cost of one key set-up."""


class Profile(Record):
    """One AES implementation for one chip."""

    target: str
    """An MCU or a board that `aesgen targets` lists, or the path of a target file."""
    name: Annotated[str, AfterValidator(_identifier)] = "aes"
    """Prefix of every file, symbol and macro."""
    key_bits: Annotated[tuple[Annotated[KeyBits, choice(KeyBits)], ...], one_or_many, AfterValidator(_key_sizes)] = (
        128,
    )
    """Key size. With a list, `aes_init` picks by the length of the key (C core only)."""
    fixed_key: str | None = None
    """A file of hex digits, relative to the profile. That key is built into the source, which is then a secret."""
    modes: Annotated[tuple[ModeName, ...], one_or_many, _each_once] = ()
    """Modes of operation. With none, only the block functions are generated."""
    encrypt: Flag = True
    """Generate the forward cipher."""
    decrypt: Flag | None = None
    """Generate the inverse cipher. Default: only if a listed mode needs it, or an export `riot` or `arduino-crypto`."""
    self_test: Flag = False
    """Generate `aes_self_test`: known answers for these modes and this hardware, to run on the real board."""
    export: Annotated[tuple[Annotated[Export, _export], ...], one_or_many, _each_once] = ()
    """Build systems and interfaces to add files for."""
    goal: Annotated[Goal, choice(Goal)] = "balanced"
    """What decides every option that is left out."""

    core: Annotated[CoreKind, choice(CoreKind, {"assembly": "asm"})] | None = None
    """Language of the key set-up and the block functions."""
    data_width: Annotated[DataWidth, choice(DataWidth)] | None = None
    """C core: bits that AddRoundKey and state copies handle at a time (DATASZ)."""
    unroll: Annotated[Unroll, choice(Unroll, _OFF)] | None = None
    """Loops within a round; one flat column (assembly only) or round in a loop; or no loop at all (UNROLL)."""
    key_schedule: Annotated[KeySchedule, choice(KeySchedule)] | None = None
    """Keep all round keys, or keep the key and derive them for each block (OTFK)."""
    key_storage: Annotated[KeyStorage, choice(KeyStorage)] | None = None
    """`global` keeps one key at a time in a static variable (GLOB). Never picked unasked."""
    tables: Annotated[Tables, choice(Tables)] | None = None
    """None, by arithmetic or by logic; the S-box; it and a doubling table; S, 2S and 3S; one T-table; or four."""
    table_memory: Annotated[TableMemory, choice(TableMemory, {"rom": "flash", "sram": "ram"})] | None = None
    """The first `aes_init` computes tables in RAM. On a 32-bit chip, tables in flash leak time."""
    inline: Flag | None = None
    """C core: the steps are merged into one function (INLINE)."""
    ping_pong: Flag | None = None
    """C core: rounds alternate between two buffers instead of copying back (REDMEM)."""
    local_buffers: Flag | None = None
    """C core: each step first copies the state (LOCBUF off)."""
    mix16: Flag | None = None
    """C core: MixColumns writes 16 bits at a time (MIX16)."""
    fast_modes: Flag | None = None
    """Assembly, or a 32-bit chip: modes unroll, GHASH has a table and, with `unroll: full`, CTR caches two rounds."""
    mode_loops: Flag | None = None
    """With `fast_modes` on the fastest cores: CBC, MACs, CCM and GCM get their own rounds, and GHASH more tables."""
    offload: Annotated[Offload, choice(Offload, _OFF)] | None = None
    """The hardware that runs the cipher. Never picked unasked."""

    compiler: Annotated[CompilerName, choice(CompilerName)] | None = None
    """The compiler that the code is verified and measured with. Default: gcc."""
    optimize: Annotated[Optimize, choice(Optimize)] | None = None
    """Its optimisation level. Default: Os, or O2 for portable code with `goal: speed`."""
    memory_model: Annotated[MemoryModel, choice(MemoryModel)] = "small"
    """MSP430X: `large` is `-mlarge`, with code, tables and buffers anywhere."""
    wipe_stack: Annotated[Bytes, Field(ge=1, le=4096)] | None = None
    """Bytes of stack below its caller that `aes_wipe` also clears, for what interrupts saved there. Default: none."""
    clock_mhz: Megahertz | None = None
    """The CPU's clock, for throughput, energy and the radio driver's timing. Default: the target's."""
    spi_mhz: Megahertz | None = None
    """The SPI clock to a CC2420; on an MSP430, half of SMCLK. Default: half the CPU's clock, up to 10."""
    budget: Budget = Budget()
    """Limits that `goal` chooses within, and past which `build` fails."""
    workload: Workload = Workload()
    """The message that throughput is figured on."""

    _document: Document = PrivateAttr(default_factory=lambda: Document("profile"))

    @property
    def source(self) -> str:
        """The file that it was read from, or another word for where it came from."""
        return self._document.source

    @property
    def chip(self) -> Target:
        """The target, in the profile's memory model."""
        target = load_target(self.target)
        if self.memory_model == "small":
            return target
        if not target.is_extended:
            raise self.refusal("memory_model", f"memory_model: large needs an MSP430X, and {target.name} is none")
        return target.in_model(self.memory_model)

    @property
    def warnings(self) -> list[str]:
        """What aesgen goes along with, though it is likely to be a mistake."""
        target = load_target(self.target)
        clock, limit = self.clock_mhz or target.clock_mhz, target.max_clock_mhz or target.family.max_clock_mhz
        if not clock or not limit or clock <= limit:
            return []
        chip = target.name if target.max_clock_mhz else f"any {target.family.name.upper()}"
        return [f"{self._document.where('clock_mhz')}: {clock:g} MHz is above the {limit:g} that {chip} is rated for"]

    def refusal(self, key: str, reason: str) -> InputError:
        """An error that points to the line where `key` was set."""
        return InputError(f"{self._document.where(*key.split('.'))}: {reason}")


def profile_from(keys: Mapping[str, object], source: str = "profile", overrides: Iterable[str] = ()) -> Profile:
    """As `Profile(**keys)`, but a mistake is an InputError that names `source`."""
    document = Document(source, dict(keys))
    document.override(overrides)
    profile = document.validate(Profile)
    profile._document = document
    return profile


def load_profile(path: Path | str, overrides: Iterable[str] = ()) -> Profile:
    """Reads a profile, with `key=value` overrides applied."""
    path = Path(path)
    document = Document.read(path)
    target = document.data.get("target")
    if isinstance(target, str) and is_path(target):
        document.data["target"] = str(path.parent / target)
    if isinstance(key_file := document.data.get("fixed_key"), str):
        document.data["fixed_key"] = str(path.parent / os.path.expanduser(key_file))  # noqa: PTH111
    document.override(overrides)
    target = document.data.get("target")
    if isinstance(target, str):
        try:
            load_target(target)
        except InputError as error:
            document.problems.append(f"{document.where('target')}: {error}")
    profile = document.validate(Profile)
    profile._document = document
    return profile
