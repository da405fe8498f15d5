"""Spells plain Thumb as RISC-V, so that the two share the routines in which neither has an edge.

RISC-V has no flags. So a branch takes in the comparison before it, or else tests the last result that set them.
Lines that are RISC-V already, and the names of its registers, pass as they are.
"""

import re
from collections.abc import Iterator

from aesgen.render.formatting import drop_nothing

REGISTERS = ("a0", "a1", "a2", "a3", "a4", "a5", "t1", "t2")
SPARE = "t0"
_TRANSFERS = {"ldr": "lw", "ldrb": "lbu", "str": "sw", "strb": "sb"}
_ARITHMETIC = {
    "add": "add",
    "sub": "sub",
    "and": "and",
    "orr": "or",
    "eor": "xor",
    "lsl": "sll",
    "lsr": "srl",
    "asr": "sra",
}
_BRANCHES = {"beq": "beq", "bne": "bne", "bmi": "blt", "bpl": "bge", "blo": "bltu", "bhs": "bgeu"}
_JUMPS = {"b": "j", "bl": "call"}
_THUMB = {*_TRANSFERS, *_ARITHMETIC, *_BRANCHES, *_JUMPS, "cmp", "mov", "neg", "uxtb"}


def as_riscv(text: str) -> str:
    lines, compared = [], ["", ""]
    for line in drop_nothing(re.sub(r"\br([0-7])\b", lambda match: REGISTERS[int(match[1])], text)).splitlines():
        code, semicolon, comment = line.partition(";")
        mnemonic, *operands = re.findall(r"%c\[\w+\]|[^\s,\[\]]+", code) or [":"]
        if not {mnemonic, mnemonic.removesuffix("s")} & _THUMB:
            lines.append(line)
        elif mnemonic == "cmp":
            compared = operands
        else:
            spelt = _branch(mnemonic, compared, *operands) if mnemonic in _BRANCHES else _spelt(mnemonic, *operands)
            lines.append("\n".join(spelt) + f" {semicolon}{comment}")
            if mnemonic.endswith("s") and mnemonic not in _BRANCHES:
                compared = [operands[0], "zero"]
    if SPARE not in text and any(SPARE in line for line in lines):
        first_step = next(number for number, line in enumerate(lines) if line.strip() and ";;" not in line)
        lines.insert(first_step, f";; {SPARE}: a constant or an address, for one instruction")
    return "\n".join(lines)


def _branch(mnemonic: str, compared: list[str], label: str) -> Iterator[str]:
    first, second = compared
    if second.startswith("#") and second != "#0":
        yield f"li {SPARE}, {second[1:]}"
    yield f"{_BRANCHES[mnemonic]} {first}, {re.sub('#.*', 'zero' if second == '#0' else SPARE, second)}, {label}"


def _spelt(mnemonic: str, first: str, *rest: str) -> Iterator[str]:
    name = mnemonic.removesuffix("s")
    if name in _JUMPS:
        yield f"{_JUMPS[name]} {first.replace('%c', '%')}"
    elif name == "uxtb":
        yield f"andi {first}, {rest[0]}, 0xff"
    elif name in _TRANSFERS:
        base, offset = (*rest, "#0")[:2]
        if not offset.startswith("#"):
            address = first if name.startswith("ldr") else SPARE  # so that no secret index is left behind
            yield f"add {address}, {base}, {offset}"
            base, offset = address, "#0"
        yield f"{_TRANSFERS[name]} {first}, {offset[1:]}({base})"
    elif name == "mov":
        yield f"li {first}, {rest[0][1:]}" if rest[0].startswith("#") else f"mv {first}, {rest[0]}"
    elif name == "neg":
        yield f"neg {first}, {rest[0]}"
    else:
        source, operand = (first, *rest)[-2:]
        if not operand.startswith("#"):
            yield f"{_ARITHMETIC[name]} {first}, {source}, {operand}"
        elif name == "sub":
            yield f"addi {first}, {source}, -{operand[1:]}"
        else:
            yield f"{_ARITHMETIC[name]}i {first}, {source}, {operand[1:]}"
