"""Prints a sweep."""

from __future__ import annotations

from typing import Any

import click

import aesgen
from aesgen.cli import show
from aesgen.cli.terminal import table


def as_json(result: aesgen.Sweep) -> dict[str, Any]:
    return {
        "minimize": result.minimize,
        "legal_points": result.space_size,
        "measured_points": len(result.points),
        "best": result.best and result.row(result.best),
        **(result.proof.as_json() if result.proof else {}),
        "more_memory": {
            each.memory: {"limit": each.limit, "buys": each.better and result.row(each.better)}
            for each in result.headroom
        },
        "front": [result.row(point) for point in result.front],
        "faults": [result.row(point) for point in result.faults],
    }


def front(result: aesgen.Sweep) -> None:
    def cells(point: aesgen.Point) -> tuple[object, ...]:
        figures = result.row(point)
        mark = "pick" if point is result.best else "over" if point.misses else ""
        energy = point.energy_uj and f"{point.energy_uj:,.2f}"
        sizes = figures["rom_bytes"], figures["ram_bytes"]
        return mark, round(figures["cycles"]), *sizes, f"{figures['kbps']:,.1f}", energy, point.description

    shown = [point for point in result.front if not point.misses] or result.nearest_misses
    hidden = len(result.front) - len(shown)
    table(("", ">cycles", ">ROM", ">RAM", ">kbps", ">µJ", "options"), map(cells, shown))
    click.echo(
        f"Of {result.space_size:,} legal points, {len(result.points):,} with distinct code were measured.\n"
        f"The verified front has {len(result.front)}, of which {hidden} over the budget are not shown.\n"
        "Cycles and energy are for one message with its share of the key set-up; energy is modelled.\n"
        "ROM and RAM include padding."
    )
    if caveat := result.points[0].plan.family.cycles_caveat:
        click.echo(caveat)
    for each in result.headroom:
        click.echo(f"With up to {each.limit:,} bytes of {each.memory.upper()} you would get {each.answer}.")
    if result.proof:
        show.proof(result.proof, "The pick: ")


def problems(result: aesgen.Sweep) -> str:
    lines = [f"FAULT in aesgen or the compiler, with {point.description}:\n{point.reason}" for point in result.faults]
    if not result.best:
        lines.append(
            "nothing meets the budget. The nearest misses:" if result.front else "no point works on this chip."
        )
        lines += [f"  {point.description}: {'; '.join(point.misses)}" for point in result.nearest_misses]
    return "\n".join(lines)
