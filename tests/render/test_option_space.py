"""Every profile is either refused with a reason, or builds without a warning and verifies."""

import re
from itertools import product
from random import Random
from typing import get_args

import pytest
from allpairspy import AllPairs
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import AVR, CHIPS, MSP430, bench_for, plan_for, verify

from aesgen import generate
from aesgen.errors import InputError
from aesgen.inputs import profile as literals
from aesgen.inputs.catalogue import known_targets
from aesgen.inputs.profile import Profile
from aesgen.pipeline.build import build
from aesgen.planning.designs import catalogue_path, read_designs
from aesgen.planning.footprint import least_footprint
from aesgen.planning.legal import legal_plans
from aesgen.planning.options import CORE_KEYS
from aesgen.proof.prover import prove

FLAG = [False, True]
C_AXES = {
    "tables": [each for each in get_args(literals.Tables) if each not in ("bitsliced", "rotated")],
    "optimize": get_args(literals.Optimize),
    "key_bits": [128, 192, 256, (128, 256), (128, 192)],
    "data_width": get_args(literals.DataWidth),
    "unroll": ["none", "round", "full"],
    "directions": ["encrypt", "both", "decrypt"],
    "key_schedule": get_args(literals.KeySchedule),
    "key_storage": get_args(literals.KeyStorage),
    "table_memory": get_args(literals.TableMemory),
    **dict.fromkeys(("inline", "ping_pong", "local_buffers", "mix16"), FLAG),
}
ASSEMBLY_AXES = {key: C_AXES[key] for key in ("optimize", "directions", "key_storage")} | {"key_bits": [128, 192, 256]}


def with_directions(keys):
    keys = dict(keys)
    directions = keys.pop("directions", "encrypt")
    return keys | {"encrypt": directions != "decrypt", "decrypt": directions != "encrypt"}


def pairwise(fixed, axes):
    def keys_of(values):
        keys = fixed | dict(zip(axes, values, strict=False))
        return with_directions(keys | dict(zip(CORE_KEYS, keys.pop("design", ()), strict=False)))

    def is_possible(values):
        return any(not least_footprint(plan).excess(plan.target) for plan in legal_plans(Profile(**keys_of(values))))

    rows = AllPairs(list(axes.values()), filter_func=is_possible)
    return [keys_of(row) for row in rows]


def covering_set():
    compilers = {"compiler": ["gcc", "clang"]}
    for target, more in (("atmega2560", {}), (MSP430, compilers)):
        yield from pairwise({"target": target, "core": "c"}, C_AXES | more)
        cores = read_designs(catalogue_path(plan_for(target).family.records))
        designs = [
            tuple(getattr(core, key) for key in CORE_KEYS)
            for core in cores
            if core.core == "asm" and not core.has_fixed_key
        ]
        yield from pairwise({"target": target}, {"design": designs} | ASSEMBLY_AXES | more)
    yield from pairwise({"target": "portable"}, {key: C_AXES[key] for key in C_AXES if key != "optimize"})


def assert_verifies(keys, proves=True):
    with bench_for(**keys) as bench:
        assert verify(bench, fuzz_cases=4)["known_answers"] > 0
        assert not (proves and keys["target"] != "portable" and prove(bench).gaps)


@pytest.mark.parametrize("keys", list(covering_set()), ids=lambda keys: "-".join(map(str, keys.values())))
def test_pairwise(keys, wide):
    assert_verifies(keys, proves=wide or Random(str(keys)).random() < 0.2)


@pytest.mark.parametrize(
    "keys",
    [
        {"goal": "speed", "data_width": 8},
        {"tables": "sbox_xtime", "unroll": "round", "key_schedule": "precomputed", "data_width": 8, "ping_pong": True},
        {"tables": "words", "unroll": "round", "data_width": 64, "optimize": "O0"},
    ],
    ids=str,
)
def test_wiping_reaches_the_deepest_stacks(keys):
    assert_verifies({"target": "cc430f6137", "decrypt": True, **keys})


def test_profiles_drawn_at_random(wide):
    optional = {key: st.sampled_from(values) for key, values in C_AXES.items() if key != "directions"}
    modes = st.lists(st.sampled_from(literals.MODE_NAMES), max_size=2)
    chips = st.sampled_from([target.name for target in known_targets()])
    options = st.lists(st.sampled_from(list(optional)), max_size=3).flatmap(
        lambda keys: st.fixed_dictionaries({key: optional[key] for key in keys})
    )

    @settings(
        max_examples=400 if wide else 12, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
    )
    @given(chips, st.sampled_from(get_args(literals.Goal)), modes, options)
    def check(target, goal, modes, options):
        try:
            outcome = build(
                Profile(target=target, goal=goal, modes=modes, **options), cases=3, proof=wide
            ).report.plan.settings()
        except InputError as refusal:
            outcome = str(refusal)
        if isinstance(outcome, str):
            assert re.search("Nearest choice|No choice of core|needs two keys", outcome)
        else:
            assert all(key == "key_bits" or outcome[key] == options[key] for key in options)

    check()


@pytest.mark.parametrize("target", ["attiny85", "msp430g2553"])
@pytest.mark.parametrize("mode", ["cts", "cmac", "ccm", "gcm", "ieee802154"])
def test_the_largest_modes_fit_512_bytes_of_ram(target, mode, wide):
    choices = product(get_args(literals.Goal), (128, 256)) if wide else [("balanced", 256)]
    for goal, key_bits in choices:
        assert build(
            Profile(target=target, modes=mode, goal=goal, key_bits=key_bits), cases=2, proof=wide
        ).report.figures


@pytest.mark.parametrize("target", CHIPS)
@pytest.mark.parametrize("key", [key for key in C_AXES if key not in ("directions", "optimize")])
@pytest.mark.quick
def test_each_option_changes_the_code(target, key):
    base = {"target": target, "core": "c", "tables": "bytes", "unroll": "round", "inline": False}
    bodies = {generate(Profile(**base | {key: value}))["aes.c"].split("#endif", 1)[1] for value in C_AXES[key]}
    assert len(bodies) == len(C_AXES[key])


@pytest.mark.quick
def test_the_body_of_a_do_loop_is_indented():
    assert (
        "    do\n        *to++ = *from++;\n    while (--len);"
        in generate(Profile(target="portable", modes="ctr"))["aes.c"]
    )


@pytest.mark.quick
def test_the_api_does_not_depend_on_the_implementation():
    def api(**keys):
        header = generate(Profile(modes=[name for name in literals.MODE_NAMES if name != "siv"], **keys))["aes.h"]
        return [line for line in header.splitlines() if line.startswith(("aes_status ", "void ", "#define AES_E"))]

    assert api(target=AVR, goal="speed") == api(target=MSP430, core="c", key_storage="global") == api(target="portable")
