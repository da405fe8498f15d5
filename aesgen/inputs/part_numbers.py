"""From what is printed on a chip, or on its order, to the name of the part."""

import re
from collections.abc import Iterator

from aesgen.inputs.values import fold

# A package is too small for the whole name.
_SHORTENED = {r"(?=x?mega\d|tiny\d)": "at", r"m?430(?=[a-z])": "msp430", r"(?=(?:fr|[fg])\d{3})": "msp430"}
# Speed, package, temperature and packing. Microchip sets them off, and TI does not.
_ENDINGS = (
    r"(?<=\d)([a-z]*)_(?:\d\w*|[a-z](?:/\w+)?|[a-z]{2,3}\d*|[a-z]{3}r)",
    r"(?<=\d)(a?)[it][a-z]{1,3}\d{0,3}[rt]?",
    r"(?<=\d)(p?)[lv]",
    r"(?<=\d)()t",
)
# The 32-bit makers each have a scheme of their own. The first group is the part.
_ORDER_CODES = (
    r"(stm32[a-z]\d{3}[a-z]\w)[a-z][367x]?\w{0,3}",
    r"(?:at)?(samd21[egj]\d\d)[a-d]?(?:_\w+)?",
    r"(nrf52\d{3})_?[qcx]\waa(?:_\w+)?",  # others have less memory
    r"(cc2538\w{4})rtq[rt]?",
    r"(rp2350)[ab]",
    r"(ch32v003)[a-z]\d[a-z]\d",
    r"(esp32_c3)(?:f[hn]4\w*|_(?:mini|wroom|devkit)\w*)?",
    r"(fe310)_g00\d",
)
_OTHER_SPELLINGS = {
    r"m0\+": "m0plus",
    r"^esp32c3": "esp32_c3",
    r"^cc2538$": "cc2538sf53",
    r"^(?:arm_)?cortex_?m(\d+)(?:_?(plus)|f)?$": r"cortex_m\1\2",
}
_WITH_A_SLASH = re.compile(r"(?:avr\d+|at)\w+-[a-z]/[a-z0-9]{2,6}", re.IGNORECASE)


def is_order_code(text: str) -> bool:
    """Such as AVR128DA48-I/PT, which is no path."""
    return bool(_WITH_A_SLASH.fullmatch(text))


def readings(text: str) -> Iterator[str]:
    """The text itself, and then each shorter name that it may stand for."""
    yield (name := fold(text))
    for spelling, usual in _OTHER_SPELLINGS.items():
        name = re.sub(spelling, usual, name)
    yield from (match[1] for code in _ORDER_CODES if (match := re.fullmatch(code, name)))
    name = re.sub(r"^(at|atx?mega|attiny|msp|msp430|avr)_", r"\1", name)
    for start, whole in _SHORTENED.items():
        name = re.sub(f"^{start}", whole, name)
    yield name
    yield (name := re.sub(r"(?<=\d)_(a|p|pa|pb)(?=_|$)", r"\1", name))  # a revision, typed as if it were a package
    for ending in _ENDINGS:
        yield (name := re.sub(f"{ending}$", r"\1", name, count=1))
