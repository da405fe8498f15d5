"""`fixed_key`: right with every mode and core, and the key is in the source alone."""

from collections import defaultdict
from typing import get_args

import pytest
from support import AVR, CHIPS, KEY_FILE, MSP430, bench_for, figures_for, plan_for, verify

from aesgen.errors import InputError
from aesgen.inputs.profile import MODE_NAMES, Goal
from aesgen.planning.designs import catalogue_path, read_designs

KEY = bytes.fromhex("c3a95e17f04b8d62e7139ab5d6280f74")
DESIGNS = defaultdict(list)
for chip in CHIPS:
    for row in read_designs(catalogue_path(plan_for(chip).family.records)):
        DESIGNS[chip, row.template] += [row] * row.has_fixed_key


def assert_verifies(write, key_bits=128, **keys):
    key_file = write((KEY * 2)[: key_bits // 8].hex(), "device.key")
    with bench_for(fixed_key=str(key_file), key_bits=key_bits, **keys) as bench:
        assert verify(bench, fuzz_cases=4)["known_answers"] > 0


@pytest.mark.parametrize("template", sorted(DESIGNS), ids="-".join)
def test_each_core(write, wide, template):
    """The designs take turns at the key sizes and directions. Without --wide, only some of the C core's do."""
    designs = DESIGNS[template]
    for turn, design in enumerate(designs[:: 5 if "c" in template and not wide else 1]):
        directions = {"encrypt": turn % 4 != 3, "decrypt": turn % 4 != 1}
        assert_verifies(write, (256, 128, 192)[turn % 3], target=template[0], **design.settings | directions)


@pytest.mark.parametrize("target", [*CHIPS, "portable"])
@pytest.mark.parametrize("goal", get_args(Goal))
def test_each_mode_and_goal(write, wide, target, goal):
    """Without --wide, all but the fastest get a quarter of the modes."""
    every = [name for name in MODE_NAMES if name != "siv"]
    modes = every if wide else every[get_args(Goal).index(goal) :: 4]
    assert_verifies(write, target=target, goal=goal, modes=modes, self_test=goal == "balanced")


@pytest.mark.parametrize(("target", "cycles"), [(AVR, 1402), (MSP430, 1616)])
def test_figures(target, cycles):
    figures = figures_for(target, goal="speed", fixed_key=KEY_FILE)
    assert figures.workload.cycles == cycles
    assert figures.key_setup.cycles < 20
    assert figures.context_bytes <= 2


def test_the_key_is_in_the_source_and_nowhere_else(aesgen, write, tmp_path, monkeypatch):
    monkeypatch.setenv("AESGEN_CACHE", str(tmp_path / "cache"))
    write(KEY.hex(), "keys/device.key")
    write("{target: atmega328p, modes: cmac, fixed_key: ../keys/device.key, export: [arduino, cmake]}", "app/boot.yaml")
    results = [
        aesgen("build", "app/boot.yaml", "-o", "out", "--cases", 3, "--hotspots"),
        aesgen("sweep", "app/boot.yaml", "-o", "swept", "--set", "unroll=column", "--vary", "optimize=Os", "--json"),
        aesgen("generate", "swept/best.yaml", "-o", "again"),
    ]
    assert [result.exit_code for result in results] == [0, 0, 0]
    assert "secret" in results[0].stderr
    assert "SECRET" in (tmp_path / "out/aes.c").read_text().splitlines()[0]
    texts = {path.name: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".key"}
    texts["output"] = "".join(result.output for result in results).encode()
    spellings = KEY[:4], KEY[:4].hex().encode(), ", ".join(f"{byte:#04x}" for byte in KEY[:4]).encode()
    assert {name for name, text in texts.items() if any(each in text for each in spellings)} == {"aes.c"}


@pytest.mark.quick
def test_only_the_source_differs_between_keys(aesgen, write, tmp_path):
    write("{target: atmega328p, modes: ccm, fixed_key: device.key}")
    for folder, key in (("one", KEY), ("other", KEY[::-1])):
        write(key.hex(), "device.key")
        aesgen("generate", "node.yaml", "-o", folder)
    assert (tmp_path / "one/aes.h").read_text() == (tmp_path / "other/aes.h").read_text()


@pytest.mark.quick
@pytest.mark.parametrize(
    ("profile", "more", "cause"),
    [
        ("fixed_key: missing.key", (), "missing.key"),
        (f"fixed_key: {KEY.hex()}", (), "path of a file"),
        (f"fixed_key: {KEY.hex(' ')}", (), "path of a file"),
        (f"fixed_key: [{', '.join(map(hex, KEY))}]", (), "fixed_key"),
        (f"fixed_key: {KEY.hex()}: [", (), "node.yaml:2"),
        (f"fixed_key:{KEY.hex()}", (), "node.yaml"),
        (f"key_bits: {KEY.hex()}", (), "key_bits"),
        ("", ("--set", "fixed_key", KEY.hex()), "extra argument"),
        ("", ("--set", f"fixed_key={KEY.hex()}"), "path of a file"),
    ],
)
def test_an_error_does_not_show_the_key(aesgen, write, profile, more, cause):
    result = aesgen("generate", write(f"target: atmega328p\n{profile}\n"), *more)
    assert result.exit_code == 2
    assert cause in result.output
    assert "c3a95e" not in result.output.replace(" ", "").replace(",", "").replace("0x", "")


@pytest.mark.quick
@pytest.mark.parametrize(
    "keys",
    [
        {"key_bits": [128, 256]},
        {"key_schedule": "on_the_fly"},
        {"key_storage": "global"},
        {"offload": "cc2420"},
        {"export": "contiki"},
    ],
    ids=str,
)
def test_what_needs_a_key_at_run_time_is_refused(keys):
    with pytest.raises(InputError, match=f"fixed_key.*{next(iter(keys))}"):
        plan_for("telosb", fixed_key=KEY_FILE, **keys)
