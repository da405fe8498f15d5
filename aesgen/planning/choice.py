"""What a goal picks among the legal plans."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from aesgen.inputs.profile import Profile
from aesgen.planning.footprint import least_footprint, likely_cycles, likely_footprint
from aesgen.planning.legal import legal_plans
from aesgen.planning.plan import Plan
from aesgen.planning.refusals import advice, explain_conflict, nearest_changes

CYCLES_MARGIN = 1.03  # for what the estimate of a message misses


def make_plan(profile: Profile) -> Plan:
    """What the goal ranks first for the workload, among the plans that fit the chip and the budget."""
    plans = list(legal_plans(profile))
    if plan := _best(plans):
        return plan
    if plans and profile.wipe_stack and _best(list(legal_plans(profile.model_copy(update={"wipe_stack": None})))):
        ram = plans[0].target.memory_map[1].size
        raise profile.refusal("wipe_stack", f"wipe_stack leaves no room for the rest in the {ram:,} bytes of RAM")
    if plans:
        smallest = min(plans, key=lambda plan: least_footprint(plan).ram)
        reason = f"this needs at least {least_footprint(smallest).excess(smallest.target)}"
    else:
        reason = explain_conflict(profile)
    changes = nearest_changes(profile)
    raise profile.refusal(next(iter(changes), "target"), f"{reason}. {advice(changes)}")


def _best(plans: list[Plan]) -> Plan | None:
    if plans and not plans[0].family.has_cycle_model:
        return plans[0]
    candidates = [each for plan in plans for each in _with_other_modes(plan)]
    if fitting := [plan for plan in candidates if _strain(plan) <= 1]:
        return min(fitting, key=_rank)
    # The estimates are generous, so let the compiler have the last word on the nearest candidate.
    possible = [plan for plan in candidates if not least_footprint(plan).excess(plan.target)]
    return min(possible, key=_strain, default=None)


def _with_other_modes(plan: Plan) -> Iterator[Plan]:
    """The plan, and its core under the settings for modes that the profile leaves open."""
    profile, options = plan.profile, plan.options
    fast = (
        (False, True)
        if plan.modes and options.fast_modes is False and profile.fast_modes is None
        else (options.fast_modes,)
    )
    loops = (True, False) if options.mode_loops and profile.mode_loops is None else (options.mode_loops,)
    for fast_modes, mode_loops in product(fast, loops):
        yield replace(plan, options=replace(options, fast_modes=fast_modes, mode_loops=mode_loops))


def _rank(plan: Plan) -> tuple[float, ...]:
    """Assembly goes before C, which `core: c` or one of its options asks for."""
    cycles, size = round(likely_cycles(plan)), likely_footprint(plan)
    rom = size.rom - plan.core.padding("flash")
    weighted = cycles * (plan.family.balanced_gain if plan.options.fast_modes else 1)
    return plan.options.core == "c", *{
        "speed": (cycles, not plan.options.fast_modes, size.ram, rom),
        "size": (rom, size.ram, cycles),
        "ram": (size.ram, cycles, rom),
        "balanced": (*plan.design.balanced_rank(plan.target), weighted),
    }[plan.profile.goal]


def _strain(plan: Plan) -> float:
    """The largest share that it takes of any limit."""
    (flash, ram), budget, size = plan.target.memory_map, plan.profile.budget, likely_footprint(plan)
    shares = [size.rom / flash.size, (size.ram + plan.family.caller_bytes) / ram.size]
    shares += [
        used / max(limit, 1) for used, limit in ((size.rom, budget.rom), (size.ram, budget.ram)) if limit is not None
    ]
    if budget.kbps and plan.clock_mhz and plan.message.bytes and not plan.engine:
        shares.append(budget.kbps * CYCLES_MARGIN * likely_cycles(plan) / (8000 * plan.message.bytes * plan.clock_mhz))
    return max(shares)
