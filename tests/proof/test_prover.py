"""Good code is proved, and faults that no sample would meet are disproved."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from support import AVR, CHIPS, KEY_FILE, MSP430, bench_for, planted, prepended, verify
from support.proofs import example_of

from aesgen.modes.records import MODES
from aesgen.pipeline import build as pipeline
from aesgen.pipeline.proving import proof_of
from aesgen.proof.cases import Inputs
from aesgen.proof.prover import Prover, prove

on_both_chips = pytest.mark.parametrize("target", CHIPS)
C_CORE = {"core": "c", "unroll": "none", "tables": "sbox_xtime"}
RARE = "in[3] == 0x5e && in[12] == 0xc1"


def proof_for(target, edit=None, **keys):
    with bench_for(target, edit, **keys) as bench:
        return prove(bench)


@on_both_chips
@pytest.mark.parametrize("goal", ["speed", "balanced"])
def test_every_mode(target, goal):
    proof = proof_for(target, goal=goal, modes=list(MODES), self_test=True, workload={"mode": "ccm", "bytes": 32})
    assert proof.gaps == {}
    assert proof.lengths["gcm"] == [0, 1, 15, 16, 17, 32]
    assert proof.lengths.keys() == MODES.keys() - {"ieee802154"} | {"tsch"}


@pytest.mark.parametrize(
    "keys",
    [
        {"target": AVR, "goal": "size", "modes": "ccm", "key_bits": 192},
        {"target": MSP430, "core": "c", "modes": "gcm", "key_bits": [128, 256], "workload": {"bytes": 17}},
        {"target": "z1", "core": "c", "goal": "ram", "compiler": "clang", "optimize": "O2"},  # shifts across bytes
        {"target": "atmega2560", "goal": "ram", "modes": "cts", "key_storage": "global", "optimize": "O0"},
    ],
    ids=str,
)
def test_other_cores(keys):
    assert proof_for(**keys).gaps == {}


def test_a_lookup_by_the_text_alone_is_seen_behind_a_cache():
    lookup = "static const uint8_t table[256] = {1, 2}; (void)*(const volatile uint8_t *)(table + in[0]);"
    proof = proof_for("msp430fr5969", prepended("aes_encrypt_block", lookup), clock_mhz=16)
    assert proof.functions["aes_encrypt_block"]["constant_time"] is not True


@on_both_chips
def test_its_cycles_are_the_simulators(target):
    with bench_for(target, modes="ccm,cbc", goal="size") as bench:
        prover = Prover(bench)
        for claim in prover.claims[-2:]:
            prover.examine(claim)
            for script, example in zip(claim.scripts(prover.standards), example_of(claim, bench.plan, 0), strict=True):
                bench.machine.reset()
                assert [step.cycles for step in prover.run(script).steps] == [
                    cost.cycles for cost in bench.check(example).costs
                ]
        assert prover.standards.inputs == Inputs()


def test_a_fixed_key_is_proved_for_itself_and_its_wiping_is_not():
    proof = proof_for(AVR, modes="cmac", fixed_key=KEY_FILE)
    assert list(proof.gaps.values()) == [["aes_wipe"]]
    assert proof.sentences[0].startswith("Proved for the fixed key")


def test_a_long_ctr_message_says_what_it_leaves_out():
    proof = proof_for(AVR, modes="ctr", workload={"bytes": 144})
    assert proof.gaps == {}
    assert proof.lengths["ctr"][-2:] == [33, 144]
    assert "CTR of 144 bytes only from IVs whose last byte does not wrap" in proof.sentences[0]


@on_both_chips
@pytest.mark.parametrize(
    "condition", [RARE, f"{RARE} && in[0] == 7 && in[9] == 0x33", "(in[2] ^ *(const uint8_t *)ctx) == 9 && in[5] == 1"]
)
def test_a_result_that_is_rarely_wrong(target, condition):
    edit = planted(
        r"(aes_encrypt_block\([^;{]*\n\{)(.*?)(    return AES_OK)",
        rf"\1 const int is_hit = {condition};\2 out[7] ^= is_hit;\3",
    )
    with bench_for(target, edit, **C_CORE) as bench:
        disproof = prove(bench).disproofs["equal"]
    block = bytes.fromhex(re.search(r"\n  (?:in|out): (\w+)", disproof)[1])
    assert "left wrong bytes in `out`" in disproof
    assert block[5] == 1 or (block[3], block[12]) == (0x5E, 0xC1)


@on_both_chips
def test_a_leak_of_one_cycle_for_one_block_in_65536(target):
    edit = prepended(
        "aes_encrypt_block", 'if ((uint8_t)((in[3] ^ 0x5e) | (in[12] ^ 0xc1)) == 0) __asm__ volatile("nop\\n nop");'
    )
    with bench_for(target, edit, **C_CORE) as bench:
        verify(bench, fuzz_cases=20)
        proof = prove(bench)
    first, second = (
        int(each.replace(",", "")) for each in re.findall(r"([\d,]+) cycles with", proof.disproofs["constant_time"])
    )
    assert abs(first - second) in (1, 2)
    assert re.search(r"at 0x\w+ \(aes_encrypt_block\+0x\w+\)", proof.disproofs["constant_time"])
    assert proof.functions["aes_encrypt_block"]["equal"] is True


@pytest.mark.parametrize(
    ("statements", "quality"),
    [
        ("uint8_t d = 0; for (uint8_t i = 1; i < len; i++) d |= a[i] ^ b[i]; return d ? AES_E_AUTH : AES_OK;", "equal"),
        ("uint8_t d = 0; for (uint8_t i = 0; i < len; i++) d ^= a[i] ^ b[i]; return d ? AES_E_AUTH : AES_OK;", "equal"),
        ("for (uint8_t i = 0; i < len; i++) if (a[i] != b[i]) return AES_E_AUTH;", "constant_time"),
    ],
    ids=["skips a byte", "adds the differences", "stops early"],
)
@on_both_chips
def test_a_wrong_comparison_of_tags(target, statements, quality):
    proof = proof_for(target, prepended("aes_compare", statements), modes="cbc_mac", workload={"bytes": 16})
    assert "aes_cbc_mac_verify" in proof.disproofs[quality]


def test_a_carry_that_stops_early():
    edit = planted(r"digit != st->counter\)", "digit != st->counter + 9)")
    assert (
        "ffffffffffff" in proof_for(AVR, edit, modes="ctr", workload={"bytes": 17}, fast_modes=True).disproofs["equal"]
    )


def test_a_wrong_reduction_in_ghash():
    assert (
        "aes_gcm"
        in proof_for(AVR, planted("r18, 0xe1", "r18, 0xe3"), modes="gcm", workload={"bytes": 1}).disproofs["equal"]
    )


def test_padding_that_is_not_all_checked():
    assert "aes_pkcs7_unpad" in proof_for(MSP430, planted("i < 16; i", "i < 15; i"), modes="pkcs7").disproofs["equal"]


@on_both_chips
@pytest.mark.parametrize(
    "edit",
    [
        planted(r"aes_zeroize\(ctx, sizeof \*ctx\)", "aes_zeroize(ctx, sizeof *ctx - 1)"),
        prepended("aes_init", "static volatile uint8_t kept; kept = key[0] == 0x42;"),
        lambda source: source.replace("    aes_clear_stack(", "    (void)("),
    ],
    ids=["the context", "one bit, rarely", "the stack"],
)
def test_a_secret_that_is_left(target, edit):
    assert "depend on a secret" in proof_for(target, edit, **C_CORE).disproofs["nothing_left"]


def test_right_code_that_is_beyond_the_algebra_is_only_tested():
    detour = "volatile uint8_t sum = out[0] + out[1]; out[0] = sum - out[1];"
    edit = planted(r"(aes_encrypt_block\([^;{]*\n\{.*?)(    return AES_OK)", rf"\1 {detour} sum = 0;\2")
    proof = proof_for(AVR, edit, **C_CORE)
    assert "equal" not in proof.disproofs
    assert re.match(r"Only tested: .* at 0x\w+ \(aes_encrypt_block\+", proof.functions["aes_encrypt_block"]["equal"])
    assert "results equal the standard's;" not in proof.sentences[0]


def test_build_reports_the_proof(aesgen, write):
    result = aesgen("build", write("{target: atmega328p, modes: cmac}"), "--cases=2")
    report = json.loads(Path("generated/node/report.json").read_text())
    assert "Proved for every key and input" in result.stdout
    assert (report["format"], report["proof"].keys()) == (1, report["functions"].keys())
    assert report["proof"]["aes_cmac_verify"] == {"equal": True, "constant_time": True}
    assert report["proof"]["aes_wipe"]["nothing_left"] is True


@pytest.mark.parametrize(
    ("profile", "more", "reason"),
    [
        ("{target: telosb, offload: cc2420}", [], "hardware"),
        ("target: portable", [], "portable"),
        ("target: z1", ["--no-proof"], "asked"),
    ],
)
def test_what_is_not_proved_is_named_and_builds(aesgen, write, profile, more, reason):
    result = aesgen("build", write(profile), "--cases=2", *more)
    findings = [
        each
        for function in json.loads(Path("generated/node/report.json").read_text())["proof"].values()
        for each in function.values()
    ]
    assert (result.exit_code, "Proved" in result.stdout) == (0, False)
    assert all(each.startswith("Only tested") and reason in each for each in findings)
    assert findings[0] in " ".join(result.stdout.split())


def test_a_disproof_fails_the_build_and_nothing_is_written(aesgen, write, monkeypatch):
    render = pipeline.render_sources
    edit = prepended("aes_encrypt_block", "if ((uint8_t)((in[3] ^ 0x5e) | (in[12] ^ 0xc1)) == 0) return 1;")
    monkeypatch.setattr(pipeline, "render_sources", lambda plan: {**render(plan), "aes.c": edit(render(plan)["aes.c"])})
    profile = write("{target: atmega328p, core: c}")
    result = aesgen("build", profile, "--cases=20")
    assert (result.exit_code, Path("generated").exists()) == (1, False)
    assert "disproved: aes_encrypt_block" in result.stderr
    assert aesgen("build", profile, "--cases=20", "--no-proof").exit_code == 0


@pytest.mark.parametrize(
    ("statements", "quality"),
    [
        ("static uint16_t calls; if (++calls == 60000) return 1;", "equal"),
        ('static uint8_t last; if (last == 0x42) __asm__ volatile("nop\\n nop"); last = in[0];', "constant_time"),
    ],
)
def test_state_from_earlier_calls_is_not_taken_for_granted(statements, quality):
    proof = proof_for(AVR, prepended("aes_encrypt_block", statements), **C_CORE)
    assert proof.functions["aes_encrypt_block"][quality] is not True


def test_static_scratch_space_is_no_obstacle():
    edit = planted("aes_block state, other;", "static aes_block state, other;")
    assert proof_for(AVR, edit, **C_CORE).functions["aes_encrypt_block"] == {"equal": True, "constant_time": True}


def test_constant_time_is_not_proved_of_tables_behind_a_cache():
    with bench_for("msp430fr5969", clock_mhz=8) as bench:
        plan = bench.plan
        too_fast = replace(plan, profile=plan.profile.model_copy(update={"clock_mhz": 16}))
        slow, fast = (proof_of(replace(bench.runner.binary, plan=each)) for each in (plan, too_fast))
    assert slow.functions["aes_encrypt_block"]["constant_time"] is fast.functions["aes_encrypt_block"]["equal"] is True
    assert fast.functions["aes_encrypt_block"]["constant_time"] is not True
