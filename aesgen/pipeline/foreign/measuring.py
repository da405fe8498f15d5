"""From someone's files to their figures, tests and proof."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aesgen.aes.direction import FORWARD, INVERSE
from aesgen.errors import DoesNotFitError, InputError
from aesgen.inputs.profile import Profile
from aesgen.inputs.vectors import Vector, read_vectors
from aesgen.modes.any_cipher import AnyCipher
from aesgen.modes.api import Api
from aesgen.modes.function import IN, Function, Parameter
from aesgen.modes.records import BLOCK, MODES
from aesgen.modes.script import Script
from aesgen.pipeline.assess import Assessment, assess_binary
from aesgen.pipeline.foreign import hints, interface, other_ciphers
from aesgen.pipeline.foreign.comparison import Comparison, compare, workload_of
from aesgen.pipeline.proving import proof_of, require_no_disproof
from aesgen.planning.choice import make_plan
from aesgen.planning.footprint import Footprint
from aesgen.planning.plan import Plan
from aesgen.proof.result import CONSTANT_TIME, EQUAL, NOTHING_LEFT, unproved
from aesgen.simulator.loading import load
from aesgen.toolchain.binary import Binary
from aesgen.toolchain.foreign import CPP, Objects, compiled
from aesgen.verify.bench import Bench, Effort
from aesgen.verify.checks import Check, checks_for

PROMISES = ("alignment", "bad_arguments", "constant_cycles", "interrupts", "wiping")
SAME_AS = {CONSTANT_TIME: "constant_cycles", NOTHING_LEFT: "wiping"}
TAKEN_FROM_PROFILE = ("target", "name", "compiler", "optimize", "clock_mhz", "memory_model")


class Rom(NamedTuple):
    code: int
    tables: int


@dataclass(frozen=True, kw_only=True)
class Measurement(Assessment):
    rom_alone: dict[str, Rom]
    """Of `init`, of the block functions and of each mode, each linked with only what it needs."""
    notes: list[str]
    """What a reader of the figures should know."""
    comparison: Comparison | None = None


def measure_foreign(
    files: Sequence[Path],
    profile: Profile,
    flags: Sequence[str] = (),
    *,
    vectors: Path | None = None,
    against: Profile | None = None,
    seed: int = 0,
    cases: int | None = None,
    proof: bool = True,
    progress: Callable[[str], None] = lambda _: None,
) -> Measurement:
    """The profile gives the target, the names, the key sizes, the compiler and the workload.

    Wrong answers raise CheckError.
    """
    plan, rival = _bare_plan(profile), make_plan(against) if against else None
    known = read_vectors(vectors) if vectors else []
    is_aes, reference = not known or other_ciphers.are_of_aes(known), other_ciphers.OwnReference()
    whole = _whole_api(profile, known, None if is_aes else AnyCipher(len(known[0].plaintext), reference.encrypt))
    known = [each for each in known if len(each.key) in whole.key_lengths]

    with ExitStack() as stack:
        progress("compiling")
        objects = stack.enter_context(compiled(plan, files, flags))
        api = interface.defined_api(objects, plan, whole)
        _require_what_is_asked_for(plan, api, whole, vectors, is_aes, rival)
        notes = _notes(objects, plan, api, rival)
        if rival:
            api = interface.restricted(api, frozenset({"init", *rival.api.functions}))
        if not is_aes:
            alone = objects.link(replace(plan, api=interface.restricted(api, frozenset({"init", "encrypt_block"}))))
            reference.runner = stack.enter_context(load(_started(alone)))
        progress("testing")
        binary = _started(objects.link(replace(plan, api=api)))
        binary, in_pieces = _with_its_lengths(binary, known, rival)
        checks = _checks(binary.plan, known, is_aes)
        tested = assess_binary(binary, checks, Effort(seed, cases), tolerated=PROMISES)
        sizes = _rom_alone(objects, binary.plan)

    assert tested.figures
    paddings = {"rom": binary.padding(".mapped", ".rodata", ".text"), "ram": binary.padding(".data", ".bss")}
    figures = replace(tested.figures, rom_padding_bytes=paddings["rom"], ram_padding_bytes=paddings["ram"])
    notes += [each for pair in zip(binary.plan.modes, api.modes, strict=True) for each in interface.limits(*pair)]
    result = Measurement(binary, figures, tested.cases, tested.failures | in_pieces, rom_alone=sizes, notes=notes)
    if rival and rival.message.mode.name != figures.workload.mode:
        notes.append(f"The files have no {rival.message.mode.name} for {rival.profile.source}'s workload.")
    if not is_aes:
        result = replace(result, proof=unproved(binary, "the proof knows no cipher but AES"))
    else:
        result = _proved(result, proof, progress)
    if rival:
        progress("measuring aesgen's code")
        result = replace(result, comparison=compare(result, rival, is_aes))
    return result


def _bare_plan(profile: Profile) -> Plan:
    """It holds the target and the compiler. Its own core, the smallest, is never generated."""
    keys = {key: getattr(profile, key) for key in TAKEN_FROM_PROFILE}
    plan = make_plan(Profile(**keys, core="c", tables="computed"))
    if not plan.family.has_cycle_model:
        raise InputError(f"{plan.target.name} has no figures to measure; name a chip")
    return replace(plan, profile=profile)


def _whole_api(profile: Profile, known: Sequence[Vector], cipher: AnyCipher | None) -> Api:
    """All that the code could have. Vectors give the sizes of key, unless the profile does."""
    lengths = tuple(bits // 8 for bits in profile.key_bits)
    if known and "key_bits" not in profile.model_fields_set:
        lengths = tuple(sorted({len(each.key) for each in known}))
    elif known and (lacking := set(lengths) - {len(each.key) for each in known}):
        raise InputError(
            f"no vector has a key of {8 * min(lacking)} bits; without --key-bits, the vectors set the size"
        )
    modes, block = (cipher.modes, cipher.block) if cipher else (MODES.values(), BLOCK)
    return Api(lengths, (FORWARD, INVERSE), tuple(modes), self_test=False, has_adapter=False, block=block)


def _require_what_is_asked_for(
    plan: Plan, api: Api, whole: Api, vectors: Path | None, is_aes: bool, rival: Plan | None
) -> None:
    needed = api.has("encrypt_block") or (is_aes and api.has("decrypt_block"))
    if vectors and not needed:
        raise InputError(f"the vectors of {vectors} need {plan.name}_encrypt_block")
    if lacking := [name for name in plan.profile.modes if name not in (mode.name for mode in api.modes)]:
        if mode := next((each for each in whole.modes if each.name == lacking[0]), None):
            raise InputError(f"no file defines {plan.name}_{whole.functions_of(mode)[0].name}, for {mode.name}")
        raise InputError(f"with another cipher than AES, the modes are {', '.join(each.name for each in whole.modes)}")
    if rival and not (api.functions.keys() & rival.api.functions.keys()) - {"init", "wipe"}:
        raise rival.profile.refusal("modes", "this profile has none of the files' functions; give it their modes")
    if rival and not is_aes and not rival.api.encrypt:
        raise rival.profile.refusal("encrypt", "beside another cipher, the profile has to encrypt")


def _notes(objects: Objects, plan: Plan, api: Api, rival: Plan | None) -> list[str]:
    notes = list(filter(None, [plan.family.cycles_caveat]))
    if any(unit.language == CPP for unit in objects.units) and objects.cpp_compiler != plan.options.compiler:
        notes.append(f"C++ is compiled by {objects.cpp_compiler}, as this {plan.options.compiler} has none.")
    if passed := [
        name
        for name, mode in MODES.items()
        if not api.functions_of(mode) and any(objects.unit_with(each.name) for each in mode.functions(("encrypt",)))
    ]:
        notes.append(f"Not measured: the functions named like those of {', '.join(passed)}. --modes selects them.")
    if rival and (further := [name for name in api.functions if name not in ("init", *rival.api.functions)]):
        notes.append(f"Not measured, as {rival.profile.source} lacks them: {', '.join(further)}.")
    return notes


def _started(binary: Binary) -> Binary:
    """With the constructors of C++'s static objects run."""
    target = binary.plan.target
    if excess := Footprint(binary.rom_bytes, binary.static_bytes + binary.sizeof("ctx")).excess(target):
        raise DoesNotFitError(f"this code needs {excess}", excess)
    script = Script("start-up")
    for pointer in binary.constructors:
        script.call("construct", pointer, status=None)
    construct = Function("construct", (Parameter("constructor", "void", IN),))
    with load(replace(binary, functions={construct.name: construct})) as runner:
        machine = Bench(runner, Effort()).machine
        machine.run(script)
        return replace(binary, constructed=machine.memory.read(machine.ram.start, len(binary.static_data)))


def _with_its_lengths(
    binary: Binary, known: Sequence[Vector], rival: Plan | None
) -> tuple[Binary, dict[str, str | None]]:
    """Its plan gets the modes as the code has them, and the workload. Also gives the verdict on pieces."""
    plan = binary.plan
    with load(binary) as runner:
        bench = Bench(runner, Effort())
        hints.require_a_first_block(bench, known)
        modes = [interface.narrowed(bench, mode) for mode in plan.modes]
        faults = {mode.name: interface.fault_in_pieces(bench, mode) for mode in modes if mode.state_bytes}
    api = replace(plan.api, modes=tuple(replace(mode, takes_pieces=not faults.get(mode.name)) for mode in modes))
    plan = replace(plan, api=api, message=workload_of(plan.profile, api, rival))
    return replace(binary, plan=plan), {"pieces": next(filter(None, faults.values()), None)} if faults else {}


def _rom_alone(objects: Objects, plan: Plan) -> dict[str, Rom]:
    parts = {mode.name: [each.name for each in plan.api.functions_of(mode)] for mode in plan.api.all_modes}
    binaries = {part: objects.link(plan, roots) for part, roots in ({"init": ["init"]} | parts).items()}
    code = {part: len(binary.section(".text").data) for part, binary in binaries.items()}
    return {part: Rom(code[part], binary.rom_bytes - code[part]) for part, binary in binaries.items()}


def _checks(plan: Plan, known: Sequence[Vector], is_aes: bool) -> dict[str, Check]:
    usual = checks_for(plan)
    vectors: dict[str, Check] = {"vectors": partial(other_ciphers.check_vectors, known)} if known else {}
    if is_aes:
        answers = {name: usual[name] for name in ("known_answers", "fuzz")}
    else:
        answers = {"consistency": other_ciphers.against_itself}
    return vectors | answers | {name: usual[name] for name in PROMISES if name != "wiping" or plan.api.has("wipe")}


def _proved(tested: Measurement, wanted: bool, progress: Callable[[str], None]) -> Measurement:
    proved = proof_of(tested.binary, wanted, progress)
    if EQUAL in proved.disproofs:
        require_no_disproof(proved)
    for quality, check in SAME_AS.items():
        if tested.failures.get(check) and quality not in proved.disproofs:
            proved.withdraw(quality, "Disproved by a test, outside the calls that the proof runs.")
    failures = {SAME_AS[quality]: disproof for quality, disproof in proved.disproofs.items()}
    return replace(tested, proof=proved, failures=tested.failures | failures)
