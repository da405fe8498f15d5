"""A binary with one instruction or table byte changed may be proved only if the simulator sees no change either."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from support import AVR, MSP430, bench_for
from support.proofs import example_of

from aesgen.errors import CheckError
from aesgen.modes.script import CTX
from aesgen.proof import judge
from aesgen.proof.cpu import Cpu
from aesgen.proof.prover import Prover, prove
from aesgen.simulator import machine as simulator
from aesgen.verify.wiping import residue

PROFILES = [
    {"decrypt": True},
    {"goal": "speed", "modes": "ccm", "workload": {"bytes": 20}},
    {"modes": "cmac,pkcs7", "workload": {"bytes": 20}},
    {"goal": "ram", "modes": "ctr", "workload": {"bytes": 17}},
    {"modes": "gcm", "workload": {"bytes": 17}},
    {"goal": "size", "modes": "cbc", "workload": {"bytes": 32}},
    {"core": "c", "goal": "speed", "key_bits": 256},
]


def is_proved(bench):
    prover = Prover(bench)
    for claim in prover.claims:
        prover.examine(claim)
        if any("no claim" not in gap for gap in prover.judge.proof().gaps):
            return False
    return not (prove(bench) if prover.changing else prover.judge.proof()).gaps


def misbehaves(bench, claims, tries):
    """On the simulator, for inputs that the proof covers: a wrong result, or time or residue that tells of a secret."""
    for claim in claims:
        for public in range(2):
            seen = set()
            for secret in range(tries):
                for number, script in enumerate(example_of(claim, bench.plan, secret, public)):
                    bench.machine.reset()
                    try:
                        costs = bench.check(script.call("wipe", CTX)).costs
                    except CheckError:
                        return True
                    left = residue(bench.machine)
                    seen.add(((number, script.title), (tuple(costs), left["the stack"], left["static RAM"])))
            if len(seen) > len(dict(seen)):
                return True
    return False


def flip_bit(machine, at, flip):
    machine.code.bytes[at] ^= flip
    for operation in getattr(machine, "program", ()):  # a 32-bit CPU decodes each instruction only once
        operation.size = 0


@pytest.mark.parametrize(
    ("target", "keys"),
    [*product((AVR, MSP430), PROFILES), ("cortex-m3", {"goal": "size"}), ("ch32v003", {"modes": "cmac"})],
    ids=str,
)
def test_no_harmful_mutant_is_proved(target, keys, wide, monkeypatch):
    monkeypatch.setattr(judge, "SEARCHES", 0)
    monkeypatch.setattr(judge, "where_they_part", lambda *_: "a result differs")
    random, outcomes = Random(str(keys)), Counter()
    with bench_for(target, **keys) as bench:
        machine, claims = bench.machine, Prover(bench).claims
        assert not misbehaves(bench, claims, tries=2)
        longest = max(
            cost.cycles
            for claim in claims
            for each in example_of(claim, bench.plan, 0)
            for cost in bench.check(each).costs
        )
        monkeypatch.setattr(simulator, "CYCLE_LIMIT", 2 * longest)
        monkeypatch.setattr(Cpu, "cycle_limit", 2 * longest)
        start, table = machine.binary.section(".rodata")
        instructions, entries = sorted(machine.cycles_by_address()), range(start, start + len(table))
        instructions = [at for at in instructions if at < machine.binary.section(".harness").address]
        for number in range(100 if wide else 3):
            at = (
                random.choice(entries)
                if entries and number % 8 == 2
                else random.choice(instructions) + random.getrandbits(1)
            )
            flip = 1 << random.randrange(8)
            flip_bit(machine, at, flip)
            proved = is_proved(bench)
            harmful = misbehaves(bench, claims, tries=12 if proved else 2)
            assert not (proved and harmful), f"{flip:#x} at {at:#x}"
            outcomes["proved" if proved else "harmful" if harmful else "neither"] += 1
            flip_bit(machine, at, flip)
    print(f"mutants: {dict(outcomes)}")
    assert outcomes["harmful"]
