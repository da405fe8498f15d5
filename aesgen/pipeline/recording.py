"""Measures what goals choose by: `python -m aesgen.pipeline.recording` rewrites the files of cores and of modes."""

import csv
from collections.abc import Sequence
from dataclasses import astuple, fields, replace
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed

from aesgen.inputs.catalogue import load_target
from aesgen.inputs.family import Family, cpu_names, family_of
from aesgen.inputs.profile import Profile
from aesgen.measure.figures import Figures
from aesgen.measure.measuring import measure
from aesgen.modes.mode import blocks_in
from aesgen.modes.records import MODES
from aesgen.paths import PROFILES
from aesgen.planning.designs import Design, catalogue_path, read_designs
from aesgen.planning.legal import legal_plans
from aesgen.planning.mode_costs import ModeCost, costs_path, offers_of
from aesgen.planning.plan import Plan
from aesgen.render.sources import render_sources
from aesgen.simulator.loading import load
from aesgen.toolchain.linking import compile_unit
from aesgen.verify.bench import Bench, Effort

ANY_KEY = PROFILES / "example.key"
SHORT, LONG = 32, 96  # bytes of the two messages that a mode's cycles are fitted to


def measured(family: Family, design: Design) -> Design:
    """The design with today's figures in place of the recorded ones."""
    keys = {"target": family.recorded_on, "fixed_key": str(ANY_KEY) if design.has_fixed_key else None} | design.settings
    variants: list[dict[str, Any]] = [{}, {"decrypt": True}, {"encrypt": False, "decrypt": True}, {"modes": "pkcs7"}]
    plans = [_plan(keys | each) for each in variants]
    forward, both, inverse, under_modes = figures = [_figures(plan)[0] for plan in plans]
    code = [each.rom_bytes - plan.core.table_bytes("flash") for plan, each in zip(plans, figures, strict=True)]
    padding = sum(each.rom_bytes for name, each in under_modes.functions.items() if "pkcs7" in name)
    return replace(
        design,
        cycles=forward.workload.cycles,
        inverse_cycles=inverse.workload.cycles,
        key_cycles=forward.key_setup.cycles,
        code_one_way=code[0],
        code_both_ways=code[1],
        code_inverse=code[2],
        code_under_modes=code[3] - padding,
        stack=max(each.stack_bytes for each in (forward, both, inverse)),
    )


def settings_by_offers(family: Family) -> dict[str, dict[str, Any]]:
    """A profile's keys for each set of offers that modes can meet."""
    software = [
        {"target": family.recorded_on} | design.settings
        for design in read_designs(catalogue_path(family.records))
        if not design.has_switches and not design.has_fixed_key
    ]
    radio = [{"target": family.recorded_with_radio_on, "offload": "cc2420"}] * bool(family.recorded_with_radio_on)
    settings = [
        keys | {"fast_modes": fast, "mode_loops": False} for keys in (*software, *radio) for fast in (False, True)
    ]
    settings += [
        keys | {"mode_loops": True}
        for keys in settings
        if "chain" in _plan(keys).design.offers and "offload" not in keys
    ]
    return {offers_of(_plan(keys).core): keys for keys in reversed(settings)}


def measured_cost(name: str, keys: dict[str, Any]) -> ModeCost:
    mode = MODES[name]
    plan = _plan(keys | {"modes": name, "workload": {"mode": name}})
    (bare,) = _figures(_plan(keys | {"decrypt": plan.api.decrypt}))
    messages = [replace(plan.message, bytes=length) for length in (SHORT, LONG)]
    short, long = _figures(plan, *(replace(plan, message=each) for each in messages))
    few, many = (
        figures.workload.cycles - mode.cipher_calls(message) * bare.workload.cycles
        for figures, message in zip((short, long), messages, strict=True)
    )
    per_block = (many - few) // blocks_in(LONG - SHORT)
    per_message = few - per_block * (blocks_in(SHORT) + blocks_in(plan.message.aad))
    ram = long.stack_bytes - bare.functions["aes_encrypt_block"].stack_bytes + long.context_bytes - bare.context_bytes
    return ModeCost(name, offers_of(plan.core), long.rom_bytes - bare.rom_bytes, ram, per_message, per_block)


def _plan(keys: dict[str, Any]) -> Plan:
    return next(legal_plans(Profile(**keys)))


def _figures(plan: Plan, *workloads: Plan) -> list[Figures]:
    """Of one binary, under the workload of each of the further plans, or else under its own."""
    binary, found = compile_unit(plan, render_sources(plan)), []
    for each in workloads or [plan]:
        with load(replace(binary, plan=each)) as runner:
            found.append(measure(Bench(runner, Effort())))
    return found


def recorded_families() -> list[Family]:
    """One variation for each pair of files."""
    targets = dict.fromkeys(family_of(cpu).recorded_on for cpu in cpu_names())
    return [load_target(name).family for name in targets if name]


def record(family: Family) -> None:
    parallel, path = Parallel(n_jobs=-1), catalogue_path(family.records)
    _write(path, parallel(delayed(measured)(family, design) for design in read_designs(path)))
    settings = settings_by_offers(family).values()
    _write(costs_path(family), parallel(delayed(measured_cost)(name, keys) for name in MODES for keys in settings))


def _write(path: Path, rows: Sequence[Any]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([[each.name for each in fields(rows[0])], *map(astuple, rows)])


if __name__ == "__main__":
    for each in recorded_families():
        record(each)
