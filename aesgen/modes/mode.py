"""What the header, verification and measurement need to know of a mode of operation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random
from typing import ClassVar

from aesgen.aes.direction import Direction
from aesgen.modes.function import Function
from aesgen.modes.script import Script

LONGEST = 2**20
NO_BYTES = range(1)
USUAL_BYTES = 64


def blocks_in(length: int) -> int:
    return -(-length // 16)


def nearest(valid: Sequence[int], length: int) -> int:
    return length if length in valid else min(valid[:2048], key=lambda other: abs(other - length))


@dataclass(frozen=True)
class Case:
    """The inputs of one test."""

    key: bytes = field(repr=False)
    data: bytes
    iv: bytes = b""
    aad: bytes = b""
    tag_len: int = 0
    cuts: tuple[int, ...] = ()
    """Where a streamed message is split."""
    in_place: bool = False
    offsets: tuple[int, ...] = (0,)
    flip: int = 0
    """The bit of the tag that a forgery gets wrong."""
    forged: bytes | None = None
    """A wrong tag, in place of that."""
    answer: bytes | None = field(default=None, repr=False)
    """A published result, which then stands in for the reference."""
    source: str = ""
    """Where it is published."""
    key_is_fixed: bool = False
    """The code has it built in, and no message may show it."""
    second_key: bytes = field(default=b"", repr=False)
    """SIV's, for the counter."""

    def script(self, title: str) -> Script:
        script = Script(title, self.offsets)
        return script.init_fixed() if self.key_is_fixed else script.init(self.key)

    def pieces(self, length: int) -> list[tuple[int, int]]:
        """The start and the length of each call that streams `length` bytes."""
        edges = [0, *sorted(min(cut, length) for cut in self.cuts), length]
        return [(start, end - start) for start, end in pairwise(edges)]

    def forge(self, tag: bytes) -> bytes:
        return self.forged or (int.from_bytes(tag) ^ 1 << self.flip % (8 * len(tag))).to_bytes(len(tag))

    def __str__(self) -> str:
        hidden = ("answer", "key") if self.key_is_fixed else ("answer",)
        shown = {name: value for name, value in vars(self).items() if value and name not in hidden}
        return "\n".join(f"  {k}: {v.hex() if isinstance(v, bytes) else v}" for k, v in shown.items())


@dataclass(frozen=True)
class Message:
    """The public side of a case: its mode and its lengths."""

    mode: "Mode"
    bytes: int
    aad: int
    tag: int
    direction: str = "encrypt"


@dataclass(frozen=True, kw_only=True)
class Part:
    """A piece of the unit that modes build on."""

    name: str
    needs: tuple[str, ...] = ()
    """The parts and modes that it builds on in turn."""
    needs_with: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Those that it needs if all of a key's words are on offer."""
    needs_without: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Those that it needs if none of a key's words is on offer. `forward` is, where nothing decrypts."""
    chains_blocks: bool = False
    """Its loop XORs and copies whole blocks, so that unrolling those pays under any core."""

    folder: ClassVar[str] = "modes/parts"
    precedes_core: ClassVar[bool] = False

    @property
    def template(self) -> str:
        return f"{self.folder}/{self.name}.j2"


@dataclass(frozen=True, kw_only=True)
class Routine(Part):
    """A part that needs no cipher, so that cores can use it too."""

    precedes_core: ClassVar[bool] = True


@dataclass(frozen=True, kw_only=True)
class Mode(Part, ABC):
    """A part that a profile can list. Its class is the shape of its API."""

    reference: Callable[[Case], bytes]
    """The ciphertext, followed by the tag if there is one."""
    lengths: Sequence[int] = range(LONGEST)
    iv_lengths: Sequence[int] = NO_BYTES
    usual_iv: int = 0
    aad_lengths: Sequence[int] = NO_BYTES
    tag_lengths: Sequence[int] = NO_BYTES
    usual_tag: int = 0

    calls_per_block: int = 1
    calls_per_message: int = 0
    """Of the cipher, on top of those for the payload."""
    state_bytes: int = 0
    companions: tuple["Mode", ...] = ()
    """Further functions of its template, which take cases of another kind."""
    takes_pieces: bool = True
    """Whether a state carries a partial block from call to call. In other people's code it may not."""

    folder: ClassVar[str] = "modes"
    uses_inverse: ClassVar[bool] = False
    needs_forward: ClassVar[bool] = True
    keys: ClassVar[int] = 1
    """In use at a time."""

    @abstractmethod
    def functions(self, directions: Sequence[str]) -> Iterator[Function]:
        """In the order of the header."""

    @abstractmethod
    def scripts(self, case: Case, directions: Sequence[str]) -> Iterator[Script]:
        """Every way to run the case. The plain calls are titled `encrypt` and `decrypt`."""

    def refusals(self, case: Case, directions: Sequence[str]) -> Iterator[Script]:
        """Calls with bad arguments, which have to touch nothing."""
        return iter(())

    def when_closed(self, case: Case, script: Script) -> dict[str, bytes | int]:
        """What the script has to leave in its buffers if there is no key."""
        return {name: bytes(len(script.bytes_of(name))) for name in ("out", "tag") if name in script.expected}

    def cipher_calls(self, message: Message) -> int:
        """Only a mode that calls the cipher twice a block does so for its header too."""
        header_calls = (self.calls_per_block - 1) * blocks_in(message.aad)
        return self.calls_per_message + self.calls_per_block * blocks_in(message.bytes) + header_calls

    def answer(self, case: Case) -> bytes:
        return self.reference(case) if case.answer is None else case.answer

    def ways(self, cipher: Sequence[Direction]) -> list[str]:
        """The directions that the mode has, given those of the cipher."""
        return [direction.name for direction in cipher] if self.uses_inverse else ["encrypt", "decrypt"]

    @property
    def usual_message(self) -> Message:
        length = nearest(self.lengths, USUAL_BYTES)
        return Message(self, length, self.aad_lengths[0], self.usual_tag)

    def message_like(self, workload: Message) -> Message:
        """The workload. Another mode gets a payload of the same length, if it can take that."""
        if self is workload.mode:
            return workload
        similar = replace(self.usual_message, bytes=workload.bytes)
        return self.usual_message if self.objection(similar) else similar

    def objection(self, message: Message) -> tuple[str, str] | None:
        """The length that the mode cannot take, and why."""
        for key, valid in (("bytes", self.lengths), ("aad", self.aad_lengths), ("tag", self.tag_lengths)):
            if (length := getattr(message, key)) not in valid:
                return key, f"{self.name} cannot take {length}; the nearest is {nearest(valid, length)}"
        return None

    def takes(self, case: Case) -> bool:
        message = Message(self, len(case.data), len(case.aad), case.tag_len)
        return len(case.iv) in self.iv_lengths and not self.objection(message)

    def sample(self, message: Message, key_length: int, random: Random) -> Case:
        """A case with the given lengths and random secrets. Its counter does not carry."""
        return Case(
            key=random.randbytes(key_length),
            data=random.randbytes(message.bytes),
            iv=bytes(range(self.usual_iv)),
            aad=bytes(index % 256 for index in range(message.aad)),
            tag_len=message.tag,
            second_key=random.randbytes(key_length * (self.keys - 1)),
        )

    def with_secrets(self, case: Case, random: Random) -> Case:
        """The same public inputs, with another key and plaintext."""
        key, data, second_key = (random.randbytes(len(each)) for each in (case.key, case.data, case.second_key))
        return replace(case, key=key, data=data, second_key=second_key)
