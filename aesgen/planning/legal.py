"""The plans that agree with a profile."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, get_args

from aesgen.inputs.catalogue import known_targets
from aesgen.inputs.family import Family
from aesgen.inputs.profile import Budget, DataWidth, Optimize, Profile
from aesgen.inputs.target import Target
from aesgen.modes.records import parts_of
from aesgen.planning.designs import Design, no_cipher, preference
from aesgen.planning.engines import engine_on
from aesgen.planning.interface import api_of, check_exports, check_spi, message_of
from aesgen.planning.options import C_ONLY, CORE_KEYS, OPTION_KEYS, Options
from aesgen.planning.plan import Plan


def legal_plans(profile: Profile) -> Iterator[Plan]:
    """Every core that agrees with the profile, best first, whether or not it fits."""
    target = profile.chip
    api = api_of(profile)
    message = message_of(profile, api)
    chosen = chosen_options(profile)
    if not target.family.has_cycle_model and profile.budget != Budget():
        raise profile.refusal("budget", f"{target.name} has no figures to hold to a budget; name a chip")
    check_exports(profile, target)
    check_spi(profile, target)
    if objection(profile):
        return
    if _needs_no_software(profile):
        chosen |= dict.fromkeys(CORE_KEYS)
        design = no_cipher(target.family)
        options = replace(_defaults(design, profile, target.family), **chosen)
        yield Plan(profile, target, api, message, design, options)
        return
    for design in preference(target, profile.goal):
        if _agrees(design, chosen, profile) and _can_read_its_tables(design, profile, target):
            options = replace(_defaults(design, profile, target.family), **chosen)
            plan = Plan(profile, target, api, message, design, options)
            yield plan
            if options.fast_modes and "fast_modes" not in chosen:
                yield replace(plan, options=replace(options, fast_modes=False))


def variations(plan: Plan, axes: Mapping[str, Sequence[Any]]) -> Iterator[Options]:
    """The plan's core under each setting of the options that its profile leaves open and `axes` allow."""
    design = plan.design
    values: dict[str, Sequence[Any]] = {
        **dict.fromkeys(("inline", "ping_pong", "local_buffers", "mix16", "fast_modes", "mode_loops"), (False, True)),
        "data_width": get_args(DataWidth),
        "unroll": ("round", "full") if design.has_switches and design.unroll == "round" else (plan.options.unroll,),
        "compiler": plan.target.compilers,
        "optimize": get_args(Optimize),
    }
    chosen, choices = chosen_options(plan.profile), []
    for key, current in vars(plan.options).items():
        possible = (current,) if current is None or key in chosen else values.get(key, (current,))
        choices.append([each for each in possible if each is None or each in axes.get(key, possible)])
    for combination in product(*choices):
        options = Options(*combination)
        if not _splits_words(options.tables, options.mix16, options.data_width):
            yield options


def chosen_options(profile: Profile) -> dict[str, Any]:
    return {key: getattr(profile, key) for key in OPTION_KEYS if getattr(profile, key) is not None}


def objection(profile: Profile) -> str | None:
    """What rules the profile out whichever core is tried."""
    target = profile.chip
    if profile.compiler not in (None, *target.compilers):
        return f"{profile.compiler} is not supported for {target.name}" + " in the large model" * target.is_large
    if profile.offload in (None, "none"):
        return None
    engine = engine_on(target, profile.offload)
    if not engine:
        equipped = [each.name for each in known_targets() if engine_on(each, profile.offload)]
        some = ", ".join(equipped) if len(equipped) < 6 else "those that `aesgen targets onchip` lists"
        return f"{target.name} has no hardware for offload: {profile.offload}; {some} have"
    if not engine.is_of_use(api_of(profile)):
        ways = " and ".join(f"{direction.name}s" for direction in engine.directions)
        return f"this engine only {ways} with {8 * engine.key_lengths[-1]}-bit keys, so it would have nothing to do"
    if engine.inline_ccm and "ccm_core" not in parts_of(profile.modes):
        return "offload: cc2420_inline is for the modes ccm, ccm_star and ieee802154, and none of them is listed"
    unused = [key for key in (*CORE_KEYS, *C_ONLY) if getattr(profile, key) is not None]
    if unused and _needs_no_software(profile):
        return f"everything runs in hardware, so there is no software core for {unused[0]} to apply to"
    return None


def _can_read_its_tables(design: Design, profile: Profile, target: Target) -> bool:
    """Behind a cache, the time of a lookup would tell of its index. Round keys are read in a fixed order."""
    is_cached = target.family.bare_metal and target.is_cached_at(profile.clock_mhz or target.clock_mhz)
    is_insisted_on = profile.table_memory == "flash" and not target.has_fram
    if design.table_bytes("flash") and is_cached and not is_insisted_on:
        return False
    return target.reaches_tables or not design.reads_flash


def _splits_words(tables: str | None, mix16: bool | None, data_width: int | None) -> bool:
    return tables == "words" and (bool(mix16) or data_width == 8)


def _agrees(core: Design, chosen: dict[str, Any], profile: Profile) -> bool:
    wanted = {key: chosen[key] for key in CORE_KEYS if key in chosen}
    if core.has_fixed_key != bool(profile.fixed_key) or (profile.mode_loops and "chain" not in core.offers):
        return False
    if (not core.has_switches and any(key in chosen for key in C_ONLY)) or (profile.fast_modes and not core.offers):
        return False
    if core.core == "asm":
        if len(profile.key_bits) > 1:
            return False
    else:
        if _splits_words(core.tables, profile.mix16, profile.data_width):
            return False
        if profile.unroll == "full" and core.has_switches:  # it gains too little over `round` for a goal to pick it
            wanted["unroll"] = "round"
    takes_keys = all(str(bits) in core.key_bits.split() for bits in profile.key_bits)
    return takes_keys and all(core.settings[key] == value for key, value in wanted.items())


def _defaults(core: Design, profile: Profile, family: Family) -> Options:
    in_c = core.has_switches
    for_speed = core.unroll == "round" and core.tables in ("bytes", "words")
    return Options(
        core=core.core,
        data_width=max(family.word_bits, 16 if core.tables == "words" else 8) if in_c else None,
        unroll=core.unroll,
        key_schedule=core.settings["key_schedule"],
        key_storage="context",
        tables=core.settings["tables"],
        table_memory=core.table_memory,
        inline=True if in_c else None,
        ping_pong=for_speed if in_c else None,
        local_buffers=False if in_c else None,
        mix16=False if in_c else None,
        fast_modes=profile.goal == "speed" if core.offers else None,
        mode_loops=True
        if "chain" in core.offers and {"chain", "ghash"} & parts_of(profile.modes, ["chain"]).keys()
        else None,
        offload="none",
        compiler="gcc",
        optimize=family.optimize_for_speed if profile.goal == "speed" else "Os",
    )


def _needs_no_software(profile: Profile) -> bool:
    engine = engine_on(profile.chip, profile.offload)
    return engine is not None and not engine.leaves_to_software(api_of(profile))
