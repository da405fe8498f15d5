"""No plan looks a secret up behind a cache, unless its profile says so."""

import pytest
from support import plan_for

from aesgen import InputError, Profile, generate
from aesgen.inputs.catalogue import known_targets
from aesgen.pipeline.report import Report, Verification
from aesgen.planning.legal import legal_plans

pytestmark = pytest.mark.quick
CHIPS = [each.name for family in ("arm", "riscv") for each in known_targets(family) if each.family.name == family]


def told(**keys):
    cautions = Report(plan_for(**keys), None, Verification(0, {})).cautions
    return " ".join(cautions), generate(Profile(**keys))["aes.h"]


@pytest.mark.parametrize("target", CHIPS)
def test_no_table_is_in_flash_unasked(target):
    plans = list(legal_plans(Profile(target=target, decrypt=True)))
    assert {"words", "rotated"} & {plan.options.tables for plan in plans}
    assert not any(plan.core.table_bytes("flash") for plan in plans)


def test_who_asks_for_flash_is_told_what_leaks():
    cautions, header = told(target="nrf52840", table_memory="flash")
    assert ("leaks the key" in cautions, "LEAKS THE KEY" in header) == (True, True)
    cautions, header = told(target="nrf52840")
    assert (cautions, "LEAKS" in header) == ("", False)


def test_a_flash_without_wait_states_is_safe_only_up_to_its_clock():
    cautions, header = told(target="ch32v003", goal="speed", clock_mhz=24)
    assert ("above 24 MHz" in cautions, "ONLY UP TO 24 MHz" in header) == (True, True)
    assert not plan_for("ch32v003", goal="speed", clock_mhz=25).core.table_bytes("flash")


@pytest.mark.parametrize("target", ["cortex-m0", "cortex-m4", "esp32-c3", "portable"])
def test_the_bitsliced_core_has_no_table(target):
    assert plan_for(target, tables="bitsliced").core.tables == ()


@pytest.mark.parametrize(("target", "tables"), [("uno", "bitsliced"), ("z1", "rotated"), ("portable", "rotated")])
def test_what_only_a_32_bit_cpu_has(target, tables):
    with pytest.raises(InputError, match="32-bit"):
        plan_for(target, tables=tables)


def test_generate_tells_too(aesgen, write):
    assert "leaks the key" in aesgen("generate", write("target: pico\ntable_memory: flash")).stderr


def test_bitslicing_is_not_the_option_to_give_up():
    with pytest.raises(InputError, match="works: key_schedule: precomputed"):
        plan_for("pico", tables="bitsliced", key_schedule="on_the_fly")
