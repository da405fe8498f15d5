"""The record of a build, as report.json stores it."""

import json
from dataclasses import asdict, dataclass
from importlib.metadata import version
from typing import Any

from aesgen.measure.figures import Figures
from aesgen.planning.plan import Plan
from aesgen.proof.result import Proof
from aesgen.render.formatting import json_text
from aesgen.render.seal import BLANK, sealed
from aesgen.toolchain.compiler import compiler_flags, compiler_version, cross_check
from aesgen.version import __version__

FORMAT = 1


@dataclass(frozen=True)
class Verification:
    seed: int
    cases: dict[str, int]
    """How many cases each check ran."""


@dataclass(frozen=True)
class Report:
    plan: Plan
    figures: Figures | None
    """None for portable code, which is verified on the host."""
    verification: Verification
    proof: Proof | None = None

    def as_json(self) -> dict[str, Any]:
        contents: dict[str, Any] = json.loads(sealed(json_text(self._contents())))
        return contents

    def _contents(self) -> dict[str, Any]:
        plan = self.plan
        return {
            "aesgen": __version__,
            "format": FORMAT,
            "checksum": BLANK,
            "profile": plan.resolved_profile(),
            "tools": {"compiler": compiler_version(plan), "cross_check": " ".join(cross_check(plan)) or None}
            | {name: version(name) for name in ("pycryptodome", "hypothesis")},
            "flags": compiler_flags(plan)[1:],
            **(asdict(self.figures) if self.figures else {"rom_bytes": None, "ram_bytes": None, "functions": {}}),
            **asdict(self.verification),
            **(self.proof.as_json() if self.proof else {}),
            "offload": self.offload,
            "cautions": self.cautions,
        }

    @property
    def cautions(self) -> list[str]:
        """What a build that has passed does not show."""
        plan, message = self.plan, self.plan.message
        cautions = [plan.leak] if plan.leak else []
        if self.figures:
            cautions += filter(None, [plan.family.cycles_caveat])
            left = plan.target.memory_map[1].size - self.figures.ram_bytes - self.figures.ram_padding_bytes
            if left < (needed := message.bytes + message.aad + message.tag + message.mode.usual_iv):
                cautions.append(
                    f"This leaves {left} bytes of RAM for the application, and the workload's buffers take {needed}."
                )
        return cautions

    @property
    def offload(self) -> dict[str, Any] | None:
        plan, engine = self.plan, self.plan.engine
        if not engine:
            return None
        runs_on = {
            f"{direction.name} with a {8 * length}-bit key": plan.options.offload.removesuffix("_inline")
            if direction in engine.directions and length in engine.key_lengths
            else "software"
            for direction in plan.directions
            for length in plan.api.key_lengths
        }
        if engine.inline_ccm:
            runs_on["CCM with a 13-byte nonce, a tag of 0, 4, 8 or 16 and up to 125 bytes in all"] = "cc2420, in line"
        if plan.modes:
            runs_on["the rest of the modes" if engine.inline_ccm else "the modes"] = (
                "software, around the block functions"
            )
        return {"verified": "against a model, not on silicon", "runs_on": runs_on, "unconfirmed": engine.unconfirmed}
