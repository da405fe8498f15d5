"""The proof on Cortex-M and RISC-V."""

import pytest
from support import bench_for, planted, prepended
from support.proofs import example_of

from aesgen.pipeline.proving import proof_of
from aesgen.proof.prover import Prover, prove

SHORT = {"bytes": 33}


@pytest.mark.parametrize(
    "keys",
    [
        {"target": "cortex-m0plus", "goal": "speed", "modes": "ccm", "workload": SHORT},
        {"target": "cortex-m33", "goal": "speed", "modes": "gcm,cmac", "workload": SHORT},
        {"target": "cortex-m3", "goal": "size", "decrypt": True, "key_bits": 192},
        {"target": "ch32v003", "modes": "cbc", "key_bits": 256, "workload": {"bytes": 32}},
        {"target": "esp32-c3", "decrypt": True, "modes": "eax,siv", "workload": SHORT},
        {"target": "rv32imc-zkn", "goal": "speed", "modes": "ctr", "workload": SHORT},
    ],
    ids=str,
)
def test_it_is_proved_in_the_simulators_cycles(keys):
    with bench_for(**keys) as bench:
        assert prove(bench).gaps == {}
        prover = Prover(bench)
        claim = next(each for each in reversed(prover.claims) if not each.has_many_cases)
        prover.examine(claim)
        script, example = claim.scripts(prover.standards)[0], example_of(claim, bench.plan, 0)[0]
        bench.machine.reset()
        assert [step.cycles for step in prover.run(script).steps] == [
            each.cycles for each in bench.check(example).costs
        ]


def proof_for(target, edit=None, **keys):
    with bench_for(target, edit, **keys) as bench:
        return proof_of(bench.runner.binary)


@pytest.mark.parametrize("target", ["cortex-m4", "rv32imc"])
def test_a_fault_in_one_block_of_65536_is_disproved(target):
    edit = prepended("aes_encrypt_block", "if (in[3] == 0x5e && in[12] == 0xc1) return AES_OK;")
    assert "equal" in proof_for(target, edit).disproofs


def test_a_register_that_is_not_wiped_is_disproved():
    assert "nothing_left" in proof_for("cortex-m4", planted(r'" mov   r12, r2\\n"', "")).disproofs


@pytest.mark.parametrize(("target", "is_even"), [("cortex-m3", False), ("cortex-m4", True)])
def test_a_long_product_of_secrets_is_safe_only_after_the_m3(target, is_even):
    product = 'uint32_t x = (uint32_t)in[0] << 16, y; __asm__ volatile("umull %0, %1, %0, %0" : "+r"(x), "=r"(y));'
    finding = proof_for(target, prepended("aes_encrypt_block", product)).functions["aes_encrypt_block"]
    assert (finding["constant_time"] is True) == is_even


@pytest.mark.parametrize(("target", "is_even"), [("cortex-m33", False), ("cortex-m4", True)])
def test_a_secret_may_not_decide_what_the_m33_skips(target, is_even):
    choice = r'uint32_t x = in[0]; __asm__ volatile("cmp %0, #9\n it hi\n movhi %0, #0" : "+r"(x) : : "cc");'
    finding = proof_for(target, prepended("aes_encrypt_block", choice)).functions["aes_encrypt_block"]
    assert (finding["constant_time"] is True) == is_even


def test_tables_in_flash_give_the_right_results_in_a_time_that_is_not_proved():
    finding = proof_for("nrf52840", table_memory="flash").functions["aes_encrypt_block"]
    assert (finding["equal"], "cache" in finding["constant_time"]) == (True, True)


def test_the_report_says_that_the_bitsliced_core_is_only_tested():
    (gap,) = proof_for("cortex-m3", tables="bitsliced").gaps
    assert (gap.startswith("Only tested"), "bitsliced" in gap) == (True, True)
