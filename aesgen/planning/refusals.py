"""Says why a profile has no plan, and which one nearby has."""

from itertools import combinations
from typing import Any

import yaml

from aesgen.inputs.profile import Profile
from aesgen.planning.footprint import likely_footprint
from aesgen.planning.legal import chosen_options, legal_plans, objection
from aesgen.planning.options import C_ONLY


def explain_conflict(profile: Profile) -> str:
    """Names the fewest options that no core has together."""
    if reason := objection(profile):
        return reason
    chosen = chosen_options(profile)
    for count in range(1, len(chosen) + 1):
        for keys in combinations(chosen, count):
            subset = {key: chosen[key] for key in keys}
            alone = profile.model_copy(update=dict.fromkeys(chosen) | subset)
            if not any(legal_plans(alone)):
                return _explain(alone, subset)
    raise AssertionError("a profile without options always has a core")


def nearest_changes(profile: Profile) -> dict[str, Any]:
    """The fewest options to change so that the profile is legal and likely to fit. None: leave it out."""
    chosen = chosen_options(profile)
    if profile.offload == "cc2420_inline" and any(legal_plans(profile.model_copy(update={"offload": "cc2420"}))):
        return {"offload": "cc2420"}
    # Details are given up before the choice of core, and that before bitslicing and the offload.
    dear = ["tables"] * (profile.tables == "bitsliced") + ["offload"] * ("offload" in chosen)
    dispensable = [key for key in reversed(chosen) if key not in dear] + dear
    for count in range(1, len(chosen) + 1):
        for keys in combinations(dispensable, count):
            for plan in legal_plans(profile.model_copy(update=dict.fromkeys(keys))):
                if not likely_footprint(plan).excess(plan.target):
                    values = {key: getattr(plan.options, key) for key in keys}
                    return {key: value for key, value in values.items() if value != chosen[key]}
    return {}


def advice(changes: dict[str, Any]) -> str:
    if not changes:
        return "No choice of core is likely to fit; try fewer modes, one direction or a shorter key."
    listed = [f"no {key}" if value is None else _quote({key: value}) for key, value in changes.items()]
    return f"Nearest choice that works: {', '.join(listed)}."


def _explain(profile: Profile, conflict: dict[str, Any]) -> str:
    if any(legal_plans(profile.model_copy(update={"key_bits": (128,)}))):
        bits = profile.key_bits
        conflict = conflict | {"key_bits": list(bits) if len(bits) > 1 else bits[0]}
    target = profile.chip
    reason = f"no core for {target.name} has {_quote(conflict)}"
    if conflict.get("table_memory") == "flash" and not target.reaches_tables:
        return f"{reason}: tables can be read only from the first {target.family.table_reach:,} bytes of flash"
    if conflict.get("table_memory") == "flash" and target.wait_states_at(profile.clock_mhz or target.clock_mhz):
        return (
            f"{reason}: above {target.cached_above_mhz:g} MHz its FRAM has a cache, so lookups there would leak the key"
        )
    if profile.fixed_key and not target.reaches_tables:
        return f"{reason}: a fixed_key beyond the first {target.family.table_reach:,} bytes of flash needs unroll: full"
    if conflict.get("tables") == "words" and ("mix16" in conflict or "data_width" in conflict):
        return f"{reason}: T-tables always write whole words of 16 bits or more"
    if conflict.get("tables") in ("computed", "bitsliced") and "table_memory" in conflict:
        return f"{reason}: a {conflict['tables']} S-box has no table to put there"
    if conflict in ({"tables": "bitsliced"}, {"tables": "rotated"}):
        where = "and `portable`" if conflict["tables"] == "bitsliced" else "that have no AES instructions"
        return f"{reason}: that is for the 32-bit chips {where}"
    if c_only := [key for key in conflict if key in C_ONLY or isinstance(conflict[key], list)]:
        return f"{reason}: only the C core can have {_quote({c_only[0]: conflict[c_only[0]]})}"
    return reason


def _quote(options: dict[str, Any]) -> str:
    return " with ".join(yaml.safe_dump({k: v}, default_flow_style=True).strip("{}\n") for k, v in options.items())
