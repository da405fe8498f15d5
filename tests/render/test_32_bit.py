"""The cores on Cortex-M and RISC-V."""

from itertools import groupby
from random import Random

import pytest
from Crypto.Cipher import AES
from Crypto.Hash import CMAC
from support import bench_for, planted, verify
from support.firmware import run_application, vendor
from support.risc import RECORDED

from aesgen import Profile, build, measure_foreign
from aesgen.modes.mode import Message
from aesgen.modes.records import MODES
from aesgen.planning.designs import catalogue_path, read_designs
from aesgen.toolchain.process import ToolError, run

ONE_KEY_MODES = [name for name, mode in MODES.items() if mode.keys == 1]
FAST = {"goal": "speed"}


def kinds_of_core():
    for family in RECORDED:
        designs = read_designs(catalogue_path(family.records))
        kinds = groupby(sorted(designs, key=kind_of), kind_of)
        yield from (pytest.param(family.recorded_on, [*rows], id=f"{family.records}-{kind}") for kind, rows in kinds)


def kind_of(design):
    return f"{design.template}-{design.tables}"


@pytest.mark.parametrize(("target", "designs"), list(kinds_of_core()))
def test_each_kind_of_core_passes_the_checks_of_a_build(target, designs, write, wide, request):
    """With the other options by lot; without --wide, in one of its designs."""
    random = Random(request.node.name)
    for design in designs if wide else [random.choice(designs)]:
        bits = random.choice([128, 192, 256])
        keys = design.settings | {
            "key_bits": bits,
            "decrypt": True,
            "optimize": random.choice(["O0", "O1", "O2", "O3", "Os"]),
            "modes": random.sample(ONE_KEY_MODES, 2 * (design.cycles < 9000)),
            "fast_modes": random.random() < 0.7,
        }
        if design.has_fixed_key:
            keys["fixed_key"] = str(write(random.randbytes(bits // 8).hex(), "device.key"))
        else:
            keys["key_storage"] = random.choice(["context", "global"])
        with bench_for(target, **keys) as bench:
            assert verify(bench, 4)["known_answers"], keys


@pytest.mark.parametrize(
    ("target", "key_bits", "modes"),
    [
        ("cortex-m0", 256, "ccm,gcm,ctr,cbc"),
        ("cortex-m33", 192, "ccm_star,gcm,ctr32,cmac,cfb8"),
        ("rv32ec", 128, "ieee802154,gcm,siv"),
        ("fe310", 128, "ccm_stream,gcm,eax,cts"),
    ],
)
def test_the_cores_own_loops(target, key_bits, modes):
    with bench_for(target, key_bits=key_bits, modes=modes, wipe_stack=64, **FAST) as bench:
        assert all(verify(bench, 20).values())


@pytest.mark.parametrize(
    ("target", "modes", "goal"), [("cortex-m0plus", "gcm,siv", "speed"), ("rv32ec", "ccm,cbc", "size")]
)
def test_the_c_core(target, modes, goal):
    with bench_for(target, modes=modes, goal=goal, core="c", key_bits=[128, 256], wipe_stack=64) as bench:
        assert all(verify(bench, 10).values())


@pytest.mark.parametrize(("target", "key_bits"), [("cortex-m3", 128), ("portable", [128, 192, 256])])
def test_the_bitsliced_core_counts_in_pairs(target, key_bits):
    with bench_for(target, tables="bitsliced", key_bits=key_bits, modes="ctr,gcm,cbc", **FAST) as bench:
        assert all(verify(bench, 20).values())


@pytest.mark.parametrize("target", ["cortex-m0", "cortex-m4"])
def test_ccm_on_either_side_of_a_packets_size(target):
    sizes = [(0, 160), (0, 161), (14, 144), (15, 144), (14, 145), (158, 0), (159, 0), (0, 0), (255, 1), (256, 256)]
    with bench_for(target, modes="ccm", **FAST) as bench:
        for aad, length in sizes:
            mode = MODES["ccm"]
            bench.check_case(mode, bench.sample(mode, Message(mode, length, aad, 16)), "a packet")


LONG = 70_003
LONG_MESSAGES = """
static uint8_t text[LONG + 1], key[16], iv[16];
static void fill(void) { for (size_t i = 0; i < sizeof text; i++) text[i] = (uint8_t)(i * 7 + (i >> 8)); }
aes_status aes_app(uint8_t *results)
{
    aes_ctx ctx;
    aes_ctr_state st;
    uint8_t *const odd = text + 1;
    aes_status status = aes_init(&ctx, key, 16);
    fill();
    status |= aes_cmac(&ctx, odd, LONG, results, 16);
    status |= aes_ccm_encrypt(&ctx, iv, 12, odd, LONG, NULL, NULL, 0, results + 16, 16);
    status |= aes_ccm_encrypt(&ctx, iv, 12, NULL, 0, odd, odd, LONG, results + 32, 16);
    fill();
    status |= aes_gcm_encrypt(&ctx, iv, 12, odd, LONG, odd, odd, LONG, results + 48, 16);
    fill();
    status |= aes_ctr_start(&st, iv) | aes_ctr_crypt(&ctx, &st, odd, odd, LONG);
    status |= aes_cbc_encrypt(&ctx, iv, odd, odd, LONG - 3);
    for (size_t i = 0; i < 16; i++)
        results[64 + i] = iv[i];
    return status | (aes_ccm_encrypt(&ctx, iv, 13, NULL, 0, odd, odd, LONG, iv, 16) != AES_E_LENGTH);
}
""".replace("LONG", str(LONG))


@pytest.mark.parametrize(("target", "goal"), [("pico", "speed"), ("nrf52840", "balanced"), ("esp32-c3", "speed")])
def test_messages_beyond_64_kib(target, goal):
    status, results = run_application(target, LONG_MESSAGES, bytes(80), goal=goal, modes="cmac,ccm,gcm,ctr,cbc")
    text, key, nonce = bytes((i * 7 + (i >> 8)) % 256 for i in range(1, LONG + 1)), bytes(16), bytes(12)
    counted = AES.new(key, AES.MODE_CTR, nonce=b"", initial_value=0).encrypt(text)
    expected = [
        CMAC.new(key, text, AES).digest(),
        AES.new(key, AES.MODE_CCM, nonce).update(text).digest(),
        AES.new(key, AES.MODE_CCM, nonce).encrypt_and_digest(text)[1],
        AES.new(key, AES.MODE_GCM, nonce).update(text).encrypt_and_digest(text)[1],
        AES.new(key, AES.MODE_CBC, key).encrypt(counted[:-3])[-16:],
    ]
    assert (status, results) == (0, b"".join(expected))


def test_the_high_registers_are_kept_at_o2_in_a_program_at_os():
    """As under CMake's MinSizeRel with link-time optimisation. Every call checks the calling convention."""
    at_o2 = planted('#include "aes.h"', '#include "aes.h"\n#pragma GCC optimize("O2")')
    with bench_for("pico", at_o2, modes="ccm,gcm", optimize="Os", **FAST) as bench:
        assert all(verify(bench, 2).values())


@pytest.mark.parametrize("target", ["cortex-m0", "cortex-m4", "rv32imc"])
@pytest.mark.parametrize("tables", ["sbox", "bitsliced"])
def test_portable_c_wipes_its_stack_there(tmp_path, target, tables):
    source = vendor(tmp_path, "portable", tables=tables) / "aes.c"
    assert measure_foreign([source], Profile(target=target), cases=2, proof=False).failures.get("wiping") is None


GUARDED = """
uintptr_t __stack_chk_guard = 0x5a5a5a5a;
void __stack_chk_fail(void) { for (;;) {} }
aes_status aes_app(uint8_t *block)
{
    aes_ctx ctx;
    return aes_init(&ctx, block, 16) | aes_encrypt_block(&ctx, block, block);
}
"""


@pytest.mark.parametrize("target", ["cortex-m0", "rv32ec"])
def test_a_stack_protector_leaves_the_computed_sbox_alone(target):
    _, block = run_application(target, GUARDED, bytes(16), ["-fstack-protector-all"], goal="size")
    assert block == AES.new(bytes(16), AES.MODE_ECB).encrypt(bytes(16))


ARM, RISCV = ["arm-none-eabi-gcc", "-mthumb"], ["riscv64-unknown-elf-gcc", "-mabi=ilp32"]


@pytest.mark.parametrize(
    ("target", "command"),
    [
        ("pico", [*ARM, "-mcpu=cortex-m0plus", "-O0", "-fno-omit-frame-pointer", "-x", "c++"]),
        ("pico", [*ARM, "-mcpu=cortex-m33", "-Og", "-fstack-protector-all"]),
        ("pico", ["clang", "--target=arm-none-eabi", "-mcpu=cortex-m0plus", "-O2"]),
        ("nrf52840", [*ARM, "-mcpu=cortex-m7", "-mfloat-abi=hard", "-mfpu=fpv5-d16", "-O3", "-mpure-code"]),
        ("nrf52840", ["clang", "--target=arm-none-eabi", "-mcpu=cortex-m4", "-O0"]),
        ("esp32-c3", [*RISCV, "-march=rv32imc_zicsr_zifencei", "-Og", "-fno-omit-frame-pointer", "-x", "c++"]),
        ("esp32-c3", ["clang", "--target=riscv32", "-march=rv32imc", "-Os"]),
    ],
    ids=str,
)
def test_it_compiles_as_other_firmware_is_built(tmp_path, target, command):
    for name, keys in {"fast": FAST, "small": {"goal": "size"}, "sliced": {"tables": "bitsliced"}}.items():
        folder = vendor(tmp_path / name, target, modes="ccm,gcm,cbc", wipe_stack=64, **keys)
        run([*command, "-ffreestanding", "-Wall", "-Wextra", "-Werror", "-c", "aes.c"], folder)
        assert (folder / "aes.o").stat().st_size


@pytest.mark.parametrize(
    ("target", "command"),
    [
        ("nrf52840", [*ARM, "-mcpu=cortex-m0"]),
        ("esp32-c3", [*ARM, "-mcpu=cortex-m4"]),
        ("rv32imc-zkn", [*RISCV, "-march=rv32imc"]),
    ],
)
def test_another_cpu_is_refused_in_words(tmp_path, target, command):
    with pytest.raises(ToolError, match=f"generated for {target}, and needs"):
        run([*command, "-ffreestanding", "-fmax-errors=1", "-c", "aes.c"], vendor(tmp_path, target))


def test_the_report_says_that_cycles_are_a_model():
    (caution,) = build(Profile(target="cortex-m0"), cases=1, proof=False).report.as_json()["cautions"]
    assert "model" in caution
    assert "zero wait states" in caution
