"""What the fastest and the smallest cores of Cortex-M and RISC-V may take at most."""

import pytest
from support import figures_for

WORKS = [
    {},
    {"modes": "ctr", "workload": {"bytes": 128}},
    {"modes": "ccm", "workload": {"bytes": 90, "aad": 26, "tag": 8}},
    {"modes": "gcm", "workload": {"bytes": 128}},
]
MOST_CYCLES = {
    **dict.fromkeys(("cortex-m0", "cortex-m0plus"), (1100, 8100, 18000, 21000)),
    **dict.fromkeys(("cortex-m3", "cortex-m4"), (600, 4300, 9800, 12500)),
    "cortex-m33": (575, 4300, 9500, 11500),
    "rv32ec": (1150, 8400, 19000, 20000),
    **dict.fromkeys(("hifive1", "rv32imc"), (890, 6600, 15000, 14500)),
    "rv32imc-zkn": (232,),
}


@pytest.mark.parametrize("target", MOST_CYCLES)
def test_cycles(target):
    for keys, most in zip(WORKS, MOST_CYCLES[target], strict=False):
        assert figures_for(target, goal="speed", **keys).workload.cycles <= most, keys


@pytest.mark.parametrize("target", MOST_CYCLES)
def test_rom(target):
    figures = figures_for(target, goal="size")
    wiping = sum(figures.functions[name].rom_bytes for name in ("aes_wipe", "aes_zeroize"))
    assert figures.rom_bytes - wiping <= (320 if target.startswith("cortex") else 480)


def test_the_bitsliced_core_is_within_a_tenth_of_fixslicings_published_84_cycles_a_byte():
    assert figures_for("cortex-m3", goal="speed", tables="bitsliced", **WORKS[1]).workload.cycles_per_byte <= 1.1 * 84


@pytest.mark.parametrize("keys", [{"target": "ch32v003"}, {"target": "esp32-c3", "key_bits": [128, 256]}], ids=str)
def test_gcm_has_its_tables_also_in_little_ram_and_under_the_c_core(keys):
    assert figures_for(goal="speed", modes="gcm", **keys).workload.cycles < 25_000


def test_the_ch32v003_reads_its_tables_from_flash_at_24_mhz():
    assert figures_for("ch32v003", goal="speed", clock_mhz=24).workload.cycles <= 1150


@pytest.mark.parametrize("goal", ["speed", "balanced", "size", "ram"])
@pytest.mark.parametrize("modes", ["ccm", "gcm"])
def test_the_ch32v003_has_room_for_every_goal(goal, modes):
    figures = figures_for("ch32v003", goal=goal, modes=modes)
    assert (figures.rom_bytes <= 16384, figures.ram_bytes <= 2048 - 256) == (True, True), figures.ram_bytes
