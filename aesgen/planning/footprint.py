"""What a plan needs of ROM, RAM and time, foreseen without a compiler."""

from dataclasses import dataclass

from aesgen.aes.direction import INVERSE
from aesgen.inputs.target import Target
from aesgen.modes.mode import blocks_in
from aesgen.planning.mode_costs import cost_of
from aesgen.planning.plan import Plan

LONG_KEY_ROM = 200  # what a longer key adds to an assembly core at most, besides its rounds
ENTRY_ROM = 200  # the C around an assembly core
FILLED_CHECK_ROM = 6  # for modes to see that tables in RAM are filled
ENGINE_BYTES = 72  # of RAM
SELF_TEST_ROM, SELF_TEST_STACK = 700, 130  # for each mode; at most


@dataclass(frozen=True)
class Footprint:
    rom: int
    ram: int

    def excess(self, target: Target) -> str | None:
        """Why this does not fit the target, if it does not."""
        if not target.family.bare_metal:
            return None
        for memory, needed, region in zip(("ROM", "RAM"), (self.rom, self.ram), target.memory_map, strict=True):
            if needed > region.size:
                return f"{needed:,} bytes of {memory}, and {target.name} has {region.size:,}"
        return None


def least_footprint(plan: Plan) -> Footprint:
    """What is certainly needed."""
    core, assembly, wiped = plan.core, plan.options.core == "asm", plan.profile.wipe_stack or 0
    return Footprint(
        rom=core.padded_table_bytes("flash") + min(core.design.code_one_way, core.design.code_inverse) * assembly,
        ram=core.padded_table_bytes("ram") + core.key_ram + max(core.design.stack * assembly, wiped),
    )


def likely_footprint(plan: Plan) -> Footprint:
    """What it is unlikely to exceed, as the report counts it and with padding. Close for assembly cores at -Os."""
    api, core = plan.api, plan.core
    costs = [cost_of(mode, core) for mode in api.modes]
    modes = sum(cost.rom for cost in costs) * (api.rounds if "counter" in core.offers else 10) // 10
    modes += FILLED_CHECK_ROM * bool(modes and core.table_bytes("ram"))
    code = _core_code(plan) + (modes + (plan.engine.rom if plan.engine else 0)) * _growth_of_c(plan) // 100
    context = core.key_ram + 2 + (ENGINE_BYTES if plan.engine else 0)
    kept = core.ghash_table_bytes * ("ghash" in plan.parts and "kept_ghash" in core.offers)  # in GCM's state
    frames = max((cost.ram - kept for cost in costs), default=0)
    stack = _core_stack(plan) + kept + frames * _growth_of_c(plan) // 100
    state = kept + max(mode.state_bytes + context * (mode.keys - 1) for mode in api.all_modes)
    if api.self_test:  # with a context and buffers of its own
        code += SELF_TEST_ROM * len(api.all_modes)
        stack += context + SELF_TEST_STACK
    return Footprint(
        rom=core.padded_table_bytes("flash") + code * plan.family.growth // 100,
        ram=core.padded_table_bytes("ram") + context + state + max(stack, plan.profile.wipe_stack or 0),
    )


def likely_cycles(plan: Plan) -> float:
    """Of one message of the workload, with its share of key set-up."""
    message, design, cost = plan.message, plan.design, cost_of(plan.message.mode, plan.core)
    block = design.inverse_cycles if message.mode.uses_inverse and message.direction == "decrypt" else design.cycles
    key_setup = design.key_cycles + design.cycles * plan.keeps_subkey
    cipher = message.mode.cipher_calls(message) * block + key_setup / plan.profile.workload.messages_per_key
    around = cost.message_cycles + cost.block_cycles * (blocks_in(message.bytes) + blocks_in(message.aad))
    return cipher * plan.api.rounds / 10 + around


def _growth_of_c(plan: Plan) -> int:
    """In per cent of the records, which are for GCC at -Os."""
    options = plan.options
    if options.core == "asm" and options.fast_modes and options.optimize in ("O1", "O2"):
        return plan.family.growth_of_fast_modes
    return 300 if options.optimize == "O0" else 102 if (options.compiler, options.optimize) == ("gcc", "Os") else 160


def _core_code(plan: Plan) -> int:
    design, options, rounds = plan.design, plan.options, plan.api.rounds
    one_way = design.code_under_modes if plan.modes else design.code_one_way
    code = (
        design.code_inverse
        if plan.core.directions == (INVERSE,)
        else design.code_both_ways
        if plan.core.decrypts
        else one_way
    )
    if design.is_bitsliced:
        return code * {"Os": 102, "O0": 300}.get(options.optimize, 160) // 100
    if options.core == "c":
        return code * (rounds if options.unroll == "full" else 1) * (_growth_of_c(plan) + 15) // 100
    if rounds > 10:
        code = code * (rounds if options.unroll == "full" else 10) // 10 + LONG_KEY_ROM
    return code + ENTRY_ROM * (_growth_of_c(plan) - 100) // 100


def _core_stack(plan: Plan) -> int:
    core, options = plan.core, plan.options
    window = (core.key_bytes - 16) * (options.key_schedule == "on_the_fly")
    software = core.design.stack * (_growth_of_c(plan) + 15 if core.tracks_stack else 100) // 100 + window
    return max(software, plan.engine.stack * _growth_of_c(plan) // 100 if plan.engine else 0)
