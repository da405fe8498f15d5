"""The recorded figures that goals choose by are true. `make generated` records them again."""

from dataclasses import astuple
from itertools import product
from random import Random

import pytest
from support import AVR, MSP430, figures_for, plan_for
from support.risc import RECORDED

from aesgen.inputs.family import families
from aesgen.modes.records import MODES
from aesgen.pipeline.recording import measured, measured_cost, settings_by_offers
from aesgen.planning.designs import catalogue_path, read_designs
from aesgen.planning.footprint import likely_cycles, likely_footprint
from aesgen.planning.mode_costs import costs_path, read_costs

AVR_FAMILY, MSP430_FAMILY = (families()[name] for name in ("avr", "msp430"))
ROWS = [(each, core) for each in (AVR_FAMILY, MSP430_FAMILY) for core in read_designs(catalogue_path(each.records))]


@pytest.mark.parametrize(
    ("family", "core"), ROWS, ids=lambda value: "-".join(astuple(value)[:5]) if hasattr(value, "cycles") else value.name
)
def test_recorded_figures(family, core):
    assert measured(family, core) == core


@pytest.mark.parametrize("family", RECORDED, ids=lambda family: family.records)
def test_recorded_figures_of_a_32_bit_cpu(family, wide):
    """Without --wide, those of five cores and of three modes."""
    random, designs = Random(family.records), read_designs(catalogue_path(family.records))
    for design in designs if wide else random.sample(designs, 5):
        assert measured(family, design) == design
    recorded, settings = read_costs(costs_path(family)), settings_by_offers(family)
    assert recorded.keys() == set(product(MODES, settings))
    for mode, offers in recorded if wide else random.sample(list(recorded), 3):
        assert measured_cost(mode, settings[offers]) == recorded[mode, offers]


@pytest.mark.parametrize("family", [AVR_FAMILY, MSP430_FAMILY], ids=lambda family: family.name)
@pytest.mark.parametrize("mode", MODES)
def test_recorded_costs_of_modes(family, mode, wide):
    """Without --wide, each mode is measured under two of the sets of offers."""
    recorded, settings = read_costs(costs_path(family)), list(settings_by_offers(family).items())
    assert {offers for name, offers in recorded if name == mode} == dict(settings).keys()
    for offers, keys in settings if wide else Random(mode).sample(settings, 2):
        assert measured_cost(mode, keys) == recorded[mode, offers]


@pytest.mark.parametrize("target", [AVR, MSP430])
@pytest.mark.parametrize("goal", ["speed", "size"])
@pytest.mark.parametrize("mode", MODES)
def test_the_estimate_with_a_mode_is_generous_but_near(target, goal, mode):
    keys = {"goal": goal, "modes": mode, "tables": "sbox" if goal == "size" else None}
    plan, figures = plan_for(target, **keys), figures_for(target, **keys)
    estimate = likely_footprint(plan)
    assert figures.padded_rom_bytes <= estimate.rom <= 1.1 * figures.padded_rom_bytes
    assert figures.padded_ram_bytes <= estimate.ram <= figures.padded_ram_bytes + 50
    assert likely_cycles(plan) == pytest.approx(figures.workload.cycles, rel=0.06)
