"""Prints reports, figures and targets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import click

import aesgen
from aesgen.cli.terminal import table


def report(result: aesgen.Report, hotspots: Sequence[aesgen.Hotspot] = ()) -> None:
    plan, options = result.plan, result.plan.options
    clock = f" at {plan.clock_mhz:g} MHz" if result.figures else ""
    bits = "/".join(map(str, plan.profile.key_bits))
    click.echo(f"AES-{bits} for {plan.target.name}{clock}, {options.compiler} -{options.optimize}")
    click.echo(f"{plan.summary}\n")
    if result.figures:
        figures(result.figures)
    if hotspots:
        click.echo("One key set-up and one message:")
        table(("function", "step", ">cycles", ">bytes"), hotspots)
    if offload := result.offload:
        table(("work", "runs on"), offload["runs_on"].items())
        click.echo(f"Offload is verified {offload['verified']}. It leans on these unconfirmed facts:")
        click.echo("".join(f"- {fact}\n" for fact in offload["unconfirmed"]))
    where = "in simulation" if result.figures else "on the host under ASan and UBSan, so there are no figures"
    cases = result.verification.cases
    others = ", ".join(
        name.replace("_", " ") for name in cases if cases[name] and name not in ("known_answers", "fuzz")
    )
    answers = f"{cases['known_answers']} known answer" + "s" * (cases["known_answers"] > 1)
    summary = f"Tested {where}: {answers}, {cases['fuzz']:,} fuzz cases (seed {result.verification.seed}), {others}."
    click.echo(click.wrap_text(summary, 100))
    if result.proof:
        proof(result.proof)
    for caution in result.cautions:
        click.echo(click.wrap_text(f"Caution: {caution}", 100))


def proof(found: aesgen.Proof, subject: str = "") -> None:
    for sentence in found.sentences:
        click.echo(click.wrap_text(subject + sentence, 100))


def figures(measured: aesgen.Figures) -> None:
    rows = [(name, f.cycles, f.message_bytes, f.stack_bytes) for name, f in measured.functions.items()]
    table(("function", ">cycles", ">for bytes", ">stack"), rows)

    def padded(size: int, padding: int) -> str:
        return f"{size:,} B" + (f" (and up to {padding} of padding)" if padding else "")

    work = measured.workload
    header = f", {work.aad} of header" * bool(work.aad) + f", {work.tag} of tag" * bool(work.tag)
    per_byte = f", {work.cycles_per_byte:,} a byte" if work.bytes else ""
    click.echo(f"ROM   {padded(measured.rom_bytes, measured.rom_padding_bytes)}")
    click.echo(
        f"RAM   {padded(measured.ram_bytes, measured.ram_padding_bytes)}: static {measured.static_bytes:,}, "
        f"context {measured.context_bytes}, mode state {measured.mode_state_bytes}, stack {measured.stack_bytes}"
    )
    click.echo(
        f"Speed {work.kbps:,g} kbps: {work.mode} {work.direction} of {work.bytes} bytes{header} "
        f"in {work.cycles:,} cycles{per_byte}"
    )
    if measured.one_off_cycles:
        purpose = "for RAM tables or the radio" if measured.offloaded_block_cycles else "to fill the tables in RAM"
        click.echo(f"Once  {measured.one_off_cycles:,} more cycles in the first key set-up, {purpose}")
    if phases := measured.offloaded_block_cycles:
        click.echo(
            f"Block {sum(phases.values()):,} cycles on the engine: " + ", ".join(f"{k} {v}" for k, v in phases.items())
        )
    click.echo()


def targets(found: Iterable[aesgen.Target]) -> None:
    rows = [
        (
            t.name,
            t.description,
            t.cpu,
            t.flash and t.flash.size + (t.far_flash.size if t.far_flash else 0),
            t.ram and t.ram.size,
            t.clock_mhz and f"{t.clock_mhz:g}",
            "onchip" if t.aes_module else "cc2420" if t.cc2420 else "",
        )
        for t in found
    ]
    table(("target", "", "cpu", ">flash", ">RAM", ">MHz", "offload"), rows)
