"""Which profile to take, and from how many messages a key."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aesgen.explore.energy.estimate import Estimate
from aesgen.explore.energy.models import overtakes_at

SHELF_DAYS = 3650


class Reign(NamedTuple):
    """From that many messages a key until the next reign, the estimate takes the least energy."""

    from_messages_per_key: int
    estimate: Estimate


@dataclass(frozen=True)
class Advice:
    condition: str
    """On the radio, if that matters."""
    ranking: list[Estimate]
    """The longest battery life first, with each profile's own workload."""
    reigns: list[Reign]
    """None at all if the profiles send different messages, so that their energies do not compare."""

    @property
    def cautions(self) -> list[str]:
        best, assumed = self.ranking[0], self.ranking[0].assumptions
        modes = dict.fromkeys(each.figures.workload.mode for each in self.ranking)
        chips = dict.fromkeys(each.plan.target.name for each in self.ranking)
        unchecked = [
            key
            for key in best.plan.target.unconfirmed
            if getattr(assumed, key, 0) == getattr(best.plan.target, key, None)
        ]
        is_undervolted = assumed.voltage == best.plan.target.voltage == 1.8 and (best.plan.clock_mhz or 0) > 4
        cautions = {
            "The messages differ in length; --set workload.bytes=N and workload.aad=N even them.": not self.reigns,
            f"The modes differ ({', '.join(modes)}), and so may what they protect against.": len(modes) > 1,
            f"The targets differ ({', '.join(chips)}), so their currents decide more than AES does.": len(chips) > 1,
            f"No data sheet confirms its {' or '.join(unchecked)}.": bool(unchecked),
            "The currents are for 1.8 V, at which an AVR runs at 4 MHz at most; assume your supply's.": is_undervolted,
            "Over so many years, self-discharge matters more, and the model has none.": best.battery_days()
            > SHELF_DAYS,
            best.plan.family.cycles_caveat: bool(best.plan.family.cycles_caveat),
            "Events come faster than the node processes them.": assumed.processing_ms > 1000 * assumed.event_interval_s,
        }
        return [caution for caution, applies in cautions.items() if applies]


def advise(estimates: Sequence[Estimate]) -> list[Advice]:
    """Whether the radio is on anyway is a fact of the node and no choice, so each case gets its own advice."""
    cases = {"": list(estimates)}
    if any(each.plan.has_radio_driver for each in estimates):
        cases = {
            condition: [each for each in estimates if not each.plan.has_radio_driver or each.radio_only_for_aes == only]
            for condition, only in (("the radio is on anyway", False), ("the radio is on only for AES", True))
        }
    return [
        Advice(condition, sorted(among, key=lambda each: -each.battery_days()), _reigns(among))
        for condition, among in cases.items()
    ]


def _reigns(estimates: Sequence[Estimate]) -> list[Reign]:
    if len({(each.figures.workload.bytes, each.figures.workload.aad) for each in estimates}) > 1:
        return []
    reigns: list[Reign] = []
    starts = [1]
    while starts:
        count = min(starts)
        best = min(estimates, key=lambda each: (each.joules_a_message(count), each.message.joules))
        reigns.append(Reign(count, best))
        starts = [
            overtakes_at(each.key_setup.joules, each.message.joules, best.key_setup.joules, best.message.joules)
            for each in estimates
            if each.message.joules < best.message.joules
        ]
        starts = [max(start, count + 1) for start in starts]
    return reigns
