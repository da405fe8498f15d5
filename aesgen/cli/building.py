"""The commands that make sources, and those that help to."""

from __future__ import annotations

import shlex
from pathlib import Path

import click

import aesgen
from aesgen.cli import show, terminal
from aesgen.cli.options import (
    PATH,
    cases_option,
    json_option,
    output_folder,
    output_option,
    profile_argument,
    profile_at,
    proof_option,
    seed_option,
    set_option,
)


@click.command()
@profile_argument
@output_option
@set_option
@json_option
@click.option("--check", is_flag=True, help="Write nothing, and fail if the sources in DIR differ.")
@click.option("--hotspots", is_flag=True, help="Also show cycles and bytes for each step.")
@seed_option
@cases_option
@proof_option
def build(
    path: Path,
    output: Path | None,
    overrides: tuple[str, ...],
    as_json: bool,
    check: bool,
    hotspots: bool,
    seed: int,
    cases: int | None,
    proof: bool,
) -> None:
    """Generate, test, measure and prove. Only then write the sources and report.json."""
    folder = output_folder(output, path)
    profile = profile_at(path, overrides)
    if hotspots and not aesgen.load_target(profile.target).family.has_cycle_model:
        raise profile.refusal("target", "--hotspots needs a chip; portable code has no cycles")
    with terminal.progress() as progress:
        result = aesgen.build(profile, seed=seed, cases=cases, proof=proof, progress=progress)
    _note_secret(profile)
    if check:
        aesgen.check_output(folder, result.sources)
    else:
        terminal.note_kept(aesgen.write_output(folder, result.sources, result.report.as_json()))
    spots = aesgen.find_hotspots(result.report.plan) if hotspots else []
    if as_json:
        terminal.json(result.report.as_json() | ({"hotspots": [spot._asdict() for spot in spots]} if spots else {}))
    else:
        show.report(result.report, spots)
    terminal.note(
        f"{folder} is up to date" if check else f"Wrote {', '.join(result.sources)} and report.json to {folder}"
    )


@click.command()
@profile_argument
@output_option
@set_option
@json_option
def generate(path: Path, output: Path | None, overrides: tuple[str, ...], as_json: bool) -> None:
    """Write the same sources as build, unverified. Needs no compiler, but for export: board-test."""
    folder = output_folder(output, path)
    profile = profile_at(path, overrides)
    sources = aesgen.generate(profile)
    _note_secret(profile)
    if leak := aesgen.make_plan(profile).leak:
        terminal.note(f"Caution: {leak}")
    terminal.note_kept(aesgen.write_output(folder, sources))
    if as_json:
        terminal.json({"files": [str(folder / name) for name in sources], "verified": False})
    else:
        click.echo(f"Wrote {', '.join(sources)} to {folder}. They are unverified: `aesgen build` checks them.")


@click.command()
@click.argument("path", metavar="[FILE]", type=PATH, default="aes.yaml")
@click.option("--target", default="atmega328p", show_default=True, help="One that `aesgen targets` lists.")
def init(path: Path, target: str) -> None:
    """Write a commented starter profile. Default: aes.yaml; - prints it."""
    text = aesgen.starter_profile(target, path.parent)
    if str(path) == "-":
        click.echo(text, nl=False)
    else:
        aesgen.write_new_file(path, text)
        terminal.note(f"Wrote {path}. Next: aesgen build {shlex.quote(str(path))}")


@click.command()
@json_option
def schema(as_json: bool) -> None:
    """Print the profile's JSON Schema, for completion in an editor."""
    terminal.json(aesgen.profile_schema())


@click.command()
@click.argument("words", metavar="[WORD]", nargs=-1)
@json_option
def targets(words: tuple[str, ...], as_json: bool) -> None:
    """List the known chips and boards, or those with a word such as tiny16, launchpad, avrxt or onchip."""
    found = aesgen.known_targets(" ".join(words))
    terminal.json([target.model_dump(mode="json") for target in found]) if as_json else show.targets(found)


@click.command()
@click.argument("names", metavar="[avr] [msp430] [arm] [riscv] [portable]", nargs=-1)
@click.option("--check", is_flag=True, help="Only report what is missing.")
@json_option
def setup(names: tuple[str, ...], check: bool, as_json: bool) -> None:
    """Install the compilers and simulators that are missing. Default: avr and msp430."""
    if not check:
        with terminal.progress(keep=True) as progress:
            aesgen.install_tools(names, progress)
    missing = aesgen.missing_tools(names)
    if as_json:
        terminal.json({"missing": missing})
    else:
        for name, tools in missing.items():
            click.echo(f"{name}: {'missing ' + ', '.join(tools) if tools else 'ready'}")
    if lacking := [name for name, tools in missing.items() if tools]:
        raise aesgen.MissingToolError(f"tools are missing. Install them with: aesgen setup {' '.join(lacking)}")


def _note_secret(profile: aesgen.Profile) -> None:
    if profile.fixed_key:
        terminal.note(f"{profile.name}.c holds the key, so it is a secret now, and so is all that is built from it.")
