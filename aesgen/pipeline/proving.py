"""The proof, as `build`, `sweep` and `measure` ask for it."""

from collections.abc import Callable

from aesgen.errors import CheckError
from aesgen.proof.result import Proof, unproved
from aesgen.simulator.loading import load
from aesgen.toolchain.binary import Binary
from aesgen.verify.bench import Bench, Effort


def proof_of(binary: Binary, wanted: bool = True, progress: Callable[[str], None] = lambda _: None) -> Proof:
    """It raises nothing for a fault: see `require_no_disproof`."""
    if not wanted:
        return unproved(binary, "no proof was asked for")
    if not binary.plan.family.has_cycle_model:
        return unproved(binary, "portable C has no machine code to prove")
    if binary.sources and binary.plan.design.is_bitsliced:
        return unproved(binary, "the proof follows whole bytes, and the bitsliced core spreads each over eight words")
    if binary.plan.engine:
        return unproved(binary, "the offload engine is hardware, which is known only by a model")
    from aesgen.proof.prover import prove  # NumPy is slow to import

    with load(binary) as runner:
        return prove(Bench(runner, Effort()), progress)


def require_no_disproof(proof: Proof) -> Proof:
    if proof.disproofs:
        raise CheckError("\n".join(f"disproved: {each}" for each in proof.disproofs.values()))
    return proof
