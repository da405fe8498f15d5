"""What has been proved of a binary."""

from dataclasses import dataclass, field
from typing import Any, Literal

from aesgen.toolchain.binary import Binary

Finding = Literal[True] | str
"""Proved; or a sentence that says why it is only tested, or what disproves it."""

EQUAL, CONSTANT_TIME, NOTHING_LEFT = "equal", "constant_time", "nothing_left"
ONLY_TESTED = "Only tested: {}."
_WORDS = {
    EQUAL: "results equal the standard's",
    CONSTANT_TIME: "cycles depend on no secret",
    NOTHING_LEFT: "wiping leaves none in RAM",
}


@dataclass
class Proof:
    functions: dict[str, dict[str, Finding]]
    """By C name: `equal` and `constant_time`, and for the function that wipes also `nothing_left`."""
    inputs: str = "every key and input"
    lengths: dict[str, list[int]] = field(default_factory=dict)
    """Of each mode's messages."""
    limits: list[str] = field(default_factory=list)
    """Inputs that were left out at those lengths."""
    disproofs: dict[str, str] = field(default_factory=dict)
    """The first for each property, with inputs that show it."""

    def as_json(self) -> dict[str, Any]:
        return {
            "proof": self.functions,
            "proof_scope": {"inputs": self.inputs, "lengths": self.lengths, "limits": self.limits},
        }

    @property
    def gaps(self) -> dict[str, list[str]]:
        """For each finding other than a proof, the functions that it is said of."""
        gaps: dict[str, list[str]] = {}
        for name, findings in self.functions.items():
            for finding in dict.fromkeys(findings.values()):
                if finding is not True:
                    gaps.setdefault(finding, []).append(name)
        return gaps

    @property
    def sentences(self) -> list[str]:
        """One for what is proved and one for each gap, which come first unless the results are proved."""
        proved = []
        for quality, words in _WORDS.items():
            findings = {name: each[quality] for name, each in self.functions.items() if quality in each}
            if names := [name for name, finding in findings.items() if finding is True]:
                proved.append(words + f" (proved only of {', '.join(names)})" * (len(names) < len(findings)))
        modes: dict[str, list[str]] = {}
        for mode, lengths in self.lengths.items():
            modes.setdefault(", ".join(map(str, lengths)), []).append(mode)
        scope = [f"{', '.join(names)} of {lengths} bytes" for lengths, names in modes.items()] + self.limits
        scope.append("buffers at fixed addresses")
        summary = [f"Proved for {self.inputs}: {'; '.join(proved)}. Scope: {'; '.join(scope)}."]
        gaps = [
            gap if len(names) == len(self.functions) else f"{', '.join(names)}: {gap}"
            for gap, names in self.gaps.items()
        ]
        is_equal = all(each[EQUAL] is True for each in self.functions.values())
        return summary + gaps if is_equal else gaps + summary * bool(proved)

    def withdraw(self, quality: str, reason: str) -> None:
        for findings in self.functions.values():
            if findings.get(quality) is True:
                findings[quality] = reason


def unproved(binary: Binary, reason: str) -> Proof:
    qualities = {name: (EQUAL, CONSTANT_TIME, *[NOTHING_LEFT] * (name == "wipe")) for name in binary.functions}
    sentence = ONLY_TESTED.format(reason)
    return Proof({f"{binary.plan.name}_{name}": dict.fromkeys(each, sentence) for name, each in qualities.items()})
