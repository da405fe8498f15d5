"""Finds a target: a row of targets/chips, a file of targets/boards, or a file of the user's own."""

import csv
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NoReturn

from aesgen.errors import InputError, did_you_mean
from aesgen.inputs.document import Document
from aesgen.inputs.part_numbers import is_order_code, readings
from aesgen.inputs.target import Target
from aesgen.inputs.values import fold
from aesgen.paths import BOARDS, CHIPS


def is_path(reference: str) -> bool:
    return reference.lower().endswith((".yaml", ".yml")) or ("/" in reference and not is_order_code(reference))


def as_seen_from(folder: Path, path: str) -> str:
    """How a profile in `folder` refers to a file."""
    relative = os.path.relpath(os.path.realpath(path), os.path.realpath(folder))
    return relative if is_path(relative) else f"./{relative}"


def load_target(reference: str) -> Target:
    """A known target by its name or an alias, or the user's own by its path."""
    return _read(Path(reference)) if is_path(reference) else _known(reference)


def known_targets(search: str = "") -> list[Target]:
    """Those whose name, aliases, description or CPU has the word, or that it is the part number of.

    `onchip` finds those with an AES module, and `fram` those with that memory.
    """
    names = [*(name for name, row in _chips().items() if "refused" not in row), *_boards()]
    targets = sorted(map(_known, names), key=lambda target: target.name)
    named = next(filter(None, map(_spellings().get, readings(search))), None)
    found = [each for each in targets if fold(each.name) == named or any(fold(search) in it for it in _words(each))]
    return found or [_known(search)]


def _words(target: Target) -> Iterator[str]:
    kinds = "onchip" * bool(target.aes_module), "fram" * target.has_fram
    return map(fold, (target.name, *target.aliases, target.description, target.cpu, target.family.name, *kinds))


@cache
def _chips() -> dict[str, dict[str, str]]:
    """A row that is written by hand adds to a derived one, and may name several parts."""
    chips: dict[str, dict[str, str]] = {}
    for path in (*CHIPS.glob("derived/*.csv"), *CHIPS.glob("*.csv")):
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
            for name in row["name"].split():
                filled = {column: value for column, value in row.items() if value and column != "notes"}
                chips[fold(name)] = chips.get(fold(name), {}) | filled | {"name": name}
    return chips


@cache
def _boards() -> dict[str, Path]:
    return {fold(path.stem): path for path in BOARDS.glob("*.yaml")}


@cache
def _spellings() -> dict[str, str]:
    aliases = {
        fold(alias): name for name, path in _boards().items() for alias in Document.read(path).data.get("aliases", ())
    }
    return aliases | {name: name for name in (*_chips(), *_boards())}


@cache
def _known(text: str) -> Target:
    name = fold(text)
    if name not in _chips() and name not in _boards():
        name = next(filter(None, map(_spellings().get, readings(text))), "") or _refuse_unknown(text)
    if board := _boards().get(name):
        return _read(board)
    if reason := _chips()[name].get("refused"):
        raise InputError(f"AES cannot be built for the {_chips()[name]['description'].split()[-1]}: {reason}")
    document = Document(f"{CHIPS}: {name}")
    for column, value in _chips()[name].items():
        key, _, member = column.partition(".")
        document.data[key] = document.data.get(key, {}) | {member: value} if member else value
    return document.validate(Target)


def _refuse_unknown(text: str) -> NoReturn:
    *_, shortest = readings(text)
    # A part of another series is no likely slip, and a board with more to its name has another chip.
    series = "msp430fr" * shortest.startswith("msp430fr")
    likely = [each.replace("_", "-") for each in _spellings() if each.startswith(series)]
    is_another_board = any(shortest.startswith(f"{each}_") for each in _spellings())
    # Among 32-bit parts, a near name often has another core.
    is_of_32_bits = re.match(r"stm32|nrf|esp|ch32|(at)?sam|cortex|rv32|risc|arm|rp\d|cc\d{4}", shortest)
    hint = ("" if is_another_board or is_of_32_bits else did_you_mean(shortest.replace("_", "-"), likely)) or "."
    raise InputError(
        f"unknown target {text!r}{hint} `aesgen targets WORD` searches. For another Cortex-M or RISC-V name its core, "
        "such as cortex-m0plus, cortex-m4 or rv32imc. Other chips take a target file, or `target: portable`."
    )


def _read(path: Path) -> Target:
    document = Document.read(path)
    defaults: dict[str, object] = {}
    if base := document.data.pop("base", None):
        try:
            inherited = _known(str(base))
        except InputError as error:
            raise InputError(f"{document.where('base')}: {error}") from None
        has_another_supply = path.parent == BOARDS and "voltage" in document.data
        own = {"aliases", *("active_ua_per_mhz", "sleep_ua") * has_another_supply}
        defaults = inherited.model_dump(exclude=own, exclude_none=True)
    defaults["name"] = re.sub(r"[^A-Za-z0-9.+-]+", "_", path.stem).strip("_.+-") or "custom"
    document.data |= {key: value for key, value in defaults.items() if document.data.get(key) is None}
    target = document.validate(Target)
    part = _chips().get(target.mcu or "", {})
    if "refused" in part or part.get("cpu", target.cpu) != target.cpu:
        problem = part.get("refused") or f"that takes cpu: {part['cpu']}, and mcu: {part['mcu']}"
        raise InputError(f"{document.where('mcu')}: mcu: {target.mcu}: {problem}")
    bits = part.get("stack_pointer_bits")
    return target.model_copy(update={"stack_pointer_bits": int(bits)}) if bits else target
