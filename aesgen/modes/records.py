"""The modes of operation and the parts that they build on, one record each."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from aesgen.modes import frames, frames_2015, key_wrap, padding, references, siv
from aesgen.modes.mode import LONGEST, Mode, Part, Routine
from aesgen.modes.shapes import Aead, AnnouncedStream, BareBlock, Block, ByteFeedback, Mac, Stream

_ANY = range(LONGEST)
_BLOCKS = range(0, LONGEST, 16)

BLOCK = BareBlock(name="block", reference=references.ecb, lengths=range(16, 17))

_OFB = Stream(
    name="ofb",
    reference=references.ofb,
    needs=("guard", "fit", "xor", "copy"),
    iv_lengths=[16],
    usual_iv=16,
    state_bytes=20,
)
_CTR = replace(
    _OFB,
    name="ctr",
    reference=references.ctr,
    needs=(),
    needs_with={"counter": ("counter_blocks",)},
    needs_without={"ctr": _OFB.needs},
    state_bytes=36,
)
_CTS = Block(
    name="cts",
    reference=references.cts,
    needs=("cbc", "guard", "xor", "copy"),
    lengths=range(16, LONGEST),
    iv_lengths=[16],
    usual_iv=16,
)
_CCM_TAGS = range(4, 17, 2)
_CCM: dict[str, Any] = {
    "reference": references.ccm,
    "iv_lengths": range(7, 14),
    "usual_iv": 13,
    "aad_lengths": _ANY,
    "usual_tag": 8,
    "calls_per_block": 2,
    "calls_per_message": 2,
}
_TWO_PASSES: dict[str, Any] = {
    "needs": ("several_macs",),
    "iv_lengths": _ANY,
    "usual_iv": 16,
    "aad_lengths": _ANY,
    "usual_tag": 16,
    "calls_per_block": 2,
    "calls_per_message": 4,
}
_FRAMES: dict[str, Any] = {
    "reference": frames.reference,
    "needs": ("frame_parser", "ccm_star", "copy"),
    "aad_lengths": _ANY,
    "usual_tag": 8,
    "calls_per_block": 2,
    "calls_per_message": 2,
}

# In the order of the source, so each comes after those that it needs.
_RECORDS: list[Part] = [
    *(Routine(name=name) for name in ("fit", "xor", "copy", "clear", "compare")),
    Part(name="guard"),
    *(Part(name=name) for name in ("chain", "counter_blocks")),
    Part(name="absorb", needs=("fit", "xor"), needs_with={"chain": ("chain",)}, chains_blocks=True),
    Block(name="ecb", reference=references.ecb, needs=("guard",), lengths=_BLOCKS),
    Block(
        name="cbc",
        reference=references.cbc,
        needs_with={"chain": ("chain",)},
        needs_without={"cbc": ("guard", "copy"), "cbc chain": ("xor",), "cbc forward": ("xor",)},
        lengths=_BLOCKS,
        iv_lengths=[16],
        usual_iv=16,
        chains_blocks=True,
        next_iv=references.last_block,
    ),
    _CTS,
    replace(_CTS, name="cts1", reference=references.cts1),
    padding.Padding(name="pkcs7", reference=padding.reference, calls_per_block=0),
    _CTR,
    replace(_CTR, name="ctr32", reference=references.ctr32, needs_without={"ctr32": _OFB.needs}),
    _OFB,
    replace(_OFB, name="cfb", reference=references.cfb, symmetric=False),
    ByteFeedback(
        name="cfb8",
        reference=references.cfb8,
        needs=_OFB.needs,
        iv_lengths=[16],
        usual_iv=16,
        next_iv=references.last_block,
    ),
    key_wrap.KeyWrap(
        name="key_wrap",
        reference=key_wrap.reference,
        needs=("guard", "xor", "copy"),
        needs_without={"forward": ("compare",)},
        lengths=range(16, LONGEST, 8),
    ),
    Part(name="double"),
    Mac(
        name="cmac",
        reference=references.cmac,
        needs=("double",),
        needs_with={"blocks": ("clear",)},
        needs_without={"cmac": ("guard", "absorb", "xor", "copy", "compare")},
        tag_lengths=range(4, 17),
        usual_tag=16,
        calls_per_message=1,
        state_bytes=20,
    ),
    Mac(
        name="cbc_mac",
        reference=references.cbc_mac,
        needs=("guard", "absorb", "copy", "compare"),
        lengths=_BLOCKS[1:],
        tag_lengths=range(4, 17),
        usual_tag=16,
    ),
    Part(name="ccm_core", needs_without={"ccm": ("ctr", "absorb", "xor", "copy", "compare")}),
    Aead(**_CCM, name="ccm_star", needs=("ccm_core",), tag_lengths=(0, *_CCM_TAGS)),
    Aead(**_CCM, name="ccm", needs=("ccm_core",), tag_lengths=_CCM_TAGS),
    AnnouncedStream(
        **_CCM,
        name="ccm_stream",
        needs=("guard", "absorb", "copy", "compare"),
        needs_with={"counter": ("counter_blocks",)},
        tag_lengths=_CCM_TAGS,
        state_bytes=64,
    ),
    Part(
        name="several_macs", needs=("guard", "absorb", "copy", "compare", "double"), needs_with={"blocks": ("clear",)}
    ),
    Aead(**_TWO_PASSES, name="eax", reference=references.eax, tag_lengths=range(4, 17)),
    siv.Siv(**_TWO_PASSES, name="siv", reference=siv.reference, tag_lengths=[16]),
    Part(name="ghash"),
    Aead(
        name="gcm",
        reference=references.gcm,
        needs=("ghash",),
        needs_with={"wide_ghash": ("counter_blocks",), "counter kept_ghash": ("counter_blocks",)},
        needs_without={"gcm": ("guard", "fit", "xor", "copy", "compare")},
        iv_lengths=range(1, LONGEST),
        usual_iv=12,
        aad_lengths=_ANY,
        tag_lengths=(4, 8, *range(12, 17)),
        usual_tag=16,
        calls_per_message=2,
        state_bytes=104,
    ),
    Part(name="frame_parser"),
    frames.Frames(**_FRAMES, name="ieee802154", tag_lengths=frames.MIC_LENGTHS),
    frames_2015.Frames2015(
        **_FRAMES,
        name="ieee802154_2015",
        tag_lengths=frames.MIC_LENGTHS[1:],
        companions=(frames_2015.Tsch(**_FRAMES, name="tsch", tag_lengths=frames.MIC_LENGTHS[1:]),),
    ),
]

MODES = {record.name: record for record in _RECORDS if isinstance(record, Mode)}
SUPERSETS = {"ieee802154": "ieee802154_2015"}


def modes_of(names: Collection[str]) -> tuple[Mode, ...]:
    """Less one whose functions another has too."""
    return tuple(MODES[name] for name in names if SUPERSETS.get(name) not in names)


def parts_of(names: Iterable[str], offers: Collection[str] = ()) -> dict[str, Part]:
    """The named parts and all that they build on, in the order of the source."""
    needed = set(names)
    for part in reversed(_RECORDS):
        if part.name in needed:
            needed.update(part.needs)
            needed.update(*(names for given, names in part.needs_with.items() if set(given.split()) <= set(offers)))
            needed.update(
                *(names for lacking, names in part.needs_without.items() if set(lacking.split()).isdisjoint(offers))
            )
    return {part.name: part for part in _RECORDS if part.name in needed}
