"""Writes docs/peers.md, its plot and the README's rows: for each build in peers.csv, aesgen's nearest profile."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from joblib import Parallel, delayed
from matplotlib.axes import Axes

from aesgen import Profile, make_plan
from aesgen.explore import plots
from aesgen.modes.script import Opaque
from aesgen.planning.legal import legal_plans
from aesgen.planning.options import CORE_KEYS
from aesgen.planning.plan import Plan
from aesgen.render.sources import render_sources
from aesgen.simulator.loading import load
from aesgen.toolchain.linking import compile_unit
from aesgen.verify.bench import Bench, Effort

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
WORKS: dict[str, tuple[str, dict[str, Any]]] = {
    "ccm": ("CCM", {"modes": "ccm", "workload": {"bytes": 90, "aad": 26, "tag": 8}}),
    "gcm": ("GCM", {"modes": "gcm", "workload": {"bytes": 128, "tag": 16}}),
    "ctr": ("CTR", {"modes": "ctr", "workload": {"bytes": 128}}),
    "cbc": ("CBC", {"modes": "cbc", "workload": {"bytes": 128}}),
    "cmac": ("CMAC", {"modes": "cmac", "workload": {"bytes": 64, "tag": 16}}),
    "block": ("Block", {}),
    "both": ("Block, both ways", {"decrypt": True}),
}
HEADLINES = ("ccm", "gcm", "block")
INTRODUCTION = """\
# Against other implementations

Each peer is shown at its fastest and at its smallest. On the AVR and the MSP430, beside each is the fastest assembly
profile of aesgen that is no slower, no larger and needs no more RAM, or else the one that falls shortest. **Bold**
marks where aesgen loses.
A cell is cycles / ROM / RAM for AES-128; a block both ways has encryption's cycles, then decryption's. `~` marks the
mean of cycles that depend on key or data. aesgen's never do, and include clearing the stack and the registers.
`python benchmarks/peers.py` measures aesgen and writes this page.
"""
ON_32_BITS = """\
## Cortex-M and RISC-V

Here aesgen has the profile of a goal, whatever the peer's size, and cycles are a model at zero wait states. Its tables
are in RAM, as are those of cortexm-AES and riscvcrypto. Mbed TLS and tiny-AES-c have theirs in flash, where they take
no RAM and can leak time. aesgen's M0 takes under 2% more cycles than its M0+, and its M3 about as many as its M4.
"""
METHOD = """\
## Method

| Work | Encrypts or signs |
|---|---|
| CCM | 90 bytes, with a 13-byte nonce, 26 bytes of header and 8 of tag |
| GCM | 128 bytes, with a 12-byte nonce and 16 bytes of tag |
| CTR, CBC | 128 bytes, including setting the IV |
| CMAC | 64 bytes, with 16 of tag |

- Both sides run on aesgen's simulators, and each build's output is checked against pycryptodome.
- Cycles are from call to return, without key set-up. What a peer precomputes there, such as CMAC's subkeys, is free.
- ROM is what the linker keeps for key set-up and that one operation, with tables and library functions and without
  alignment padding. So aesgen's is less than `build` reports for the whole unit.
- RAM is static data, context and state. For messages it includes the stack. `build` also counts the state of a stream,
  which a whole message does not need.
- The code that calls a peer counts for nothing, so one that overwrites its key gets a fresh copy for free.
- Peers are built with `-Os`, `-O2` and `-O3`, under their main switches for speed and size, and without link-time
  optimisation. The AVR has GCC 5.4, also with `-Os -mcall-prologues`; the MSP430 has GCC 12 and clang 14, and no
  hardware multiplier. aesgen has GCC at `-Os`.
- On Cortex-M and RISC-V all have GCC 12, and aesgen `-O2` for speed. Buffers are aligned, and `memcpy` and `memset`
  move words. The C peers' figures include a thin adapter. The QingKe's own compressed byte load is a plain one here.
- `benchmarks/peers*.csv` record each peer's source, commit, flags, key set-up and stack. Those figures are not measured
  again when this page is written. [`aesgen measure`](measuring.md) gives the block figures of any other library.

Published figures for a block, which are not measured here: 1,994 cycles on the AVR (Bos, Osvik and Stefan, *Fast
Implementations of AES on Various Platforms*) and 2,112 on the MSP430 (Buhrow et al., *Block Cipher Speed and Energy
Efficiency Records on the MSP430*).

Two peers are corrected in order to run. FELICS's MSP430 assembly stores words at odd addresses, which are rounded down
as on the chip, and AVR-Crypto-Lib's modes read a flag from the wrong address. Arduino Crypto is C++, so on the MSP430
it has clang only. Three libraries need a 32-bit `int` and have no figures: Mbed TLS 3.6.6 does not compile, and
TinyCrypt (cf24c90) and cifra (90f7631) give wrong answers.
"""


class Build(NamedTuple):
    name: str
    """A peer, or the options of an aesgen profile."""
    set_up: int
    figures: dict[str, int]
    varies: bool = False

    def cell(self, bold: Iterable[str] = ()) -> str:
        numbers = (f"**{value:,}**" if name in bold else f"{value:,}" for name, value in self.figures.items())
        return "\\~" * self.varies + " / ".join(numbers)


class Comparison(NamedTuple):
    target: str
    work: str
    theirs: Build
    ours: Build

    @property
    def losses(self) -> dict[str, int]:
        excess = {name: self.ours.figures[name] - theirs for name, theirs in self.theirs.figures.items()}
        return {name: amount for name, amount in excess.items() if amount > 0}

    @property
    def subject(self) -> str:
        return f"{WORKS[self.work][0]} | {self.theirs.name}"

    @property
    def cells(self) -> str:
        return f"{self.theirs.cell()} | {self.ours.cell(self.losses)}"


def figures(cycles: Sequence[int], rom: int, ram: int, stack: int, work: str) -> dict[str, int]:
    """The one place where both sides are counted."""
    ram += stack if "modes" in WORKS[work][1] else 0
    return dict(zip(("cycles", "decryption"), cycles, strict=False)) | {"ROM": rom, "RAM": ram}


def their_build(row: dict[str, str]) -> Build:
    cycles = [int(row[way]) for way in ("encrypt", "decrypt") if row[way]]
    counted = figures(cycles, int(row["rom"]), int(row["ram"]), int(row["stack"]), row["work"])
    return Build(row["peer"], int(row["set_up"]), counted, row["cycles_vary"] == "yes")


def our_plans(target: str, work: str) -> Iterator[Plan]:
    keys: dict[str, Any] = {"target": target, "core": "asm", "decrypt": False} | WORKS[work][1]
    for plan in legal_plans(Profile(**keys, goal="speed" if "modes" in keys else "size")):
        yield plan
        if plan.options.fast_modes and plan.options.mode_loops:
            yield replace(plan, options=replace(plan.options, mode_loops=False))


def our_build(plan: Plan, work: str) -> Build:
    """Linked as the peers are: with only the functions that the work calls."""
    sources, mode = render_sources(plan), plan.message.mode
    ways = ("encrypt", "decrypt") if work == "both" else ("encrypt",)
    case = mode.sample(plan.message, 16, Random(0))
    scripts = [script for script in mode.scripts(case, ways) if script.title in ways]
    called = {call.function: plan.api.functions[call.function] for script in scripts for call in script.calls}
    binary = compile_unit(plan, sources, functions=called.values())
    with load(binary) as runner:
        bench = Bench(runner, Effort())
        bench.check(scripts[0])  # the first key set-up fills any tables in RAM
        costs = [bench.check(script).costs for script in scripts]
    cycles = [sum(cost.cycles for cost in each[1:]) for each in costs]
    held = sum(binary.sizeof(each.type) for each in scripts[0].buffers.values() if isinstance(each, Opaque))
    counted = figures(cycles, binary.rom_bytes, binary.static_bytes + held, max(bench.deepest_stack.values()), work)
    keys = [key for key in CORE_KEYS[1:] if key != "table_memory" or plan.core.tables] + ["fast_modes"]
    keys += ["mode_loops"] if plan.options.fast_modes and plan.options.mode_loops is not None else []
    return Build(", ".join(f"{key}: {getattr(plan.options, key)}".lower() for key in keys), costs[0][0].cycles, counted)


def nearest(theirs: Build, candidates: Iterable[Build]) -> Build:
    def shortfall(ours: Build) -> tuple[float, ...]:
        excess = sum(max(0, value / theirs.figures[name] - 1) for name, value in ours.figures.items())
        return excess, *ours.figures.values()

    return min(candidates, key=shortfall)


def table(*headings: str) -> str:
    return f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|"


def losses(comparisons: Sequence[Comparison]) -> Iterator[str]:
    yield "## Where aesgen loses, on the AVR and the MSP430\n"
    yield table("Chip", "Work", "Peer", "Peer's", "aesgen's", "Behind by")
    for each in comparisons:
        if behind := ", ".join(f"{name} {amount:,}" for name, amount in each.losses.items()):
            yield f"| {each.target} | {each.subject} | {each.cells} | {behind} |"
    slower = [each for each in comparisons if each.ours.set_up > each.theirs.set_up]
    worst = max(comparisons, key=lambda each: each.ours.set_up - each.theirs.set_up)
    yield (
        f"\nKey set-up is not ranked. aesgen's is slower in {len(slower)} of the {len(comparisons)} comparisons, "
        f"by up to {worst.ours.set_up - worst.theirs.set_up:,} cycles ({worst.theirs.name}, {worst.target}).\n"
    )


def chips(pairs: Sequence[Sequence[Comparison]]) -> Iterator[str]:
    """A row for each peer's fastest and smallest build, and then the profiles that the rows name."""
    profiles = list(dict.fromkeys(each.ours.name for pair in pairs for each in pair))
    for target, rows in groupby(pairs, key=lambda pair: pair[0].target):
        yield f"## {target}\n"
        yield table("Work", "Peer", "Its fastest", "aesgen within that", "Its smallest", "aesgen within that")
        for pair in rows:
            fastest, smallest = (f"{each.cells} (P{profiles.index(each.ours.name) + 1})" for each in pair)
            yield f"| {pair[0].subject} | {fastest} | {'the same |' if smallest == fastest else smallest} |"
        yield ""
    yield "![Cycles against ROM](peers.svg)\n\n## Profiles\n"
    yield table("Profile", "Options, with `core: asm`")
    yield from (f"| P{number} | `{options}` |" for number, options in enumerate(profiles, 1))
    yield ""


def of_a_goal(target: str, work: str, goal: str) -> Build:
    return our_build(make_plan(Profile(target=target, goal=goal, **WORKS[work][1])), work)


def on_32_bits() -> Iterator[str]:
    """Each peer's fastest build beside `goal: speed`, and for a block its smallest beside `goal: size`."""
    rows = [row for row in recorded("peers_32_bit.csv") if row["build"] == "fastest" or row["work"] == "block"]
    cases = [(row["target"], row["work"], "speed" if row["build"] == "fastest" else "size") for row in rows]
    distinct = list(dict.fromkeys(cases))
    ours = dict(zip(distinct, Parallel(n_jobs=-1)(delayed(of_a_goal)(*case) for case in distinct), strict=True))
    yield ON_32_BITS
    for goal, superlative in (("speed", "fastest"), ("size", "smallest")):
        yield table("Target", "Work", "Peer", f"Its {superlative}", f"`goal: {goal}`")
        for row, case in zip(rows, cases, strict=True):
            if case[2] == goal:
                each = Comparison(row["target"], row["work"], their_build(row), ours[case])
                yield f"| {each.target} | {each.subject} | {each.cells} |"
        yield ""


def recorded(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((ROOT / "benchmarks" / name).read_text().splitlines()))


def readme(text: str, comparisons: Sequence[Comparison]) -> str:
    """With the count, and the rows for the fastest peer at each headline work, brought up to date."""
    met = sum(not each.losses for each in comparisons)
    text = re.sub(r"\d+ of \d+ builds of other", f"{met} of {len(comparisons)} builds of other", text)
    rows = ""
    for (target, work), group in groupby(comparisons, key=lambda each: (each.target, each.work)):
        if work in HEADLINES:
            best = min(group, key=lambda each: each.theirs.figures["cycles"])
            rows += f"| {target} | {best.subject} | {best.cells} |\n"
    return re.sub(r"(\| Chip \| Work \| Fastest peer .*\n.*\n)(?:\|.*\n)*", lambda found: found[1] + rows, text)


def draw(panel: Axes, title: str, ours: Sequence[Build], theirs: Sequence[Build]) -> None:
    def point(build: Build) -> tuple[int, int]:
        return build.figures["ROM"], build.figures["cycles"]

    front = [
        each for each in sorted(map(point, ours)) if each[1] == min(c for rom, c in map(point, ours) if rom <= each[0])
    ]
    panel.step(*zip(*front, strict=True), "o-", where="post", color="#1668b8", label="aesgen's fastest for its ROM")
    panel.scatter(*zip(*map(point, theirs), strict=True), color="#e8590c", marker="x", zorder=3, label="peers")
    plots.logarithmic(panel)
    panel.set(title=title, xlabel="ROM, bytes (logarithmic)", ylabel="cycles (logarithmic)")


def pages() -> dict[Path, str]:
    rows = recorded("peers.csv")
    targets = list(dict.fromkeys(row["target"] for row in rows))
    sheet, panels = plots.figure(columns=len(targets), rows=len(HEADLINES), height=3.4)
    everything: list[Comparison] = []
    for column, target in enumerate(targets):
        for work, (title, _) in WORKS.items():
            ours = Parallel(n_jobs=-1)(delayed(our_build)(plan, work) for plan in our_plans(target, work))
            theirs = [their_build(row) for row in rows if (row["target"], row["work"]) == (target, work)]
            everything += [Comparison(target, work, each, nearest(each, ours)) for each in theirs]
            if work in HEADLINES:
                draw(panels[HEADLINES.index(work) * len(targets) + column], f"{target}, {title}", ours, theirs)
    sheet.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    pairs = list(zip(everything[::2], everything[1::2], strict=True))  # the file has fastest, then smallest
    distinct = [each for each, _ in groupby(everything)]  # a peer's fastest build may also be its smallest
    page = "\n".join([INTRODUCTION, *losses(distinct), *chips(pairs), *on_32_bits(), METHOD])
    text = readme(README.read_text(), distinct)
    return {ROOT / "docs/peers.md": page, ROOT / "docs/peers.svg": plots.svg(sheet), README: text}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text)
