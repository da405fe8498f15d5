"""What templates can see."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from operator import xor
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from aesgen import paths
from aesgen.aes import field
from aesgen.aes.direction import FORWARD, INVERSE
from aesgen.aes.layout import Layout, RovingLayout, SwappingLayout
from aesgen.aes.schedule import Schedule, turned
from aesgen.aes.slices import GATES, sliced_keys
from aesgen.aes.word_rounds import Words
from aesgen.inputs.catalogue import is_path
from aesgen.modes.mode import Mode
from aesgen.modes.script import Status
from aesgen.planning.plan import Plan
from aesgen.render import assembly, files, seal
from aesgen.render.allocation import Allocation
from aesgen.render.formatting import drop_nothing, fill_list, flow_yaml, trim
from aesgen.render.self_test import SelfTest
from aesgen.render.thumb_to_riscv import as_riscv
from aesgen.version import __version__


class _CompiledTemplates(FileSystemBytecodeCache):
    """It only saves time, so `generate` also works where nothing but its output can be written."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return super().get_cache_key(f"{__version__} {name}", filename)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


def plain_environment(**settings: Any) -> Environment:
    loader = FileSystemLoader(paths.TEMPLATES)
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **settings)
    templates.globals |= {"version": __version__, "checksum": seal.BLANK}
    return templates


def environment(plan: Plan, *, anonymous: bool = False, label_steps: bool = False) -> Environment:
    """Every template, imported or not, sees the plan and its parts as globals. `render_sources` explains the flags."""
    templates = plain_environment(bytecode_cache=_CompiledTemplates(str(paths.cache() / "templates")), finalize=trim)
    templates.filters |= {
        "quote_assembly": partial(assembly.quote, label_steps=label_steps),
        "operands": assembly.operands,
        "words": re.compile(r"\w+").findall,
        "turned": turned,
        "as_riscv": as_riscv,
        "fill_list": fill_list,
        "rename": rename,
        "hex": _hex,
        "yaml": flow_yaml,
        "registers": _registers,
        "xor": xor,
        "mask": lambda bits: sum(1 << bit for bit in bits),
        "bits": lambda value: [1 << bit for bit in range(8) if value >> bit & 1],
    }
    api, settings = plan.api, {} if anonymous else plan.settings()
    inner = [function for part in plan.parts.values() if isinstance(part, Mode) for function in api.functions_of(part)]
    templates.globals |= {
        "plan": plan,
        "api": api,
        "core": plan.core,
        "options": plan.options,
        "target": plan.target,
        "family": plan.family,
        "cpu_folder": f"cpus/{plan.family.shares or plan.family.name}",
        "core_template": "offload/core.j2" if plan.engine else plan.core.template,
        "listed": [mode.name for mode in api.modes],
        # With those of the modes that are only there for others to build on.
        "functions": {function.name: function for function in inner} | api.functions,
        "rounds": api.rounds,
        "key_len": max(api.key_lengths),
        "fixed": Schedule(api.fixed_key) if api.fixed_key else None,
        "self_test": SelfTest(api),
        "component": files.component_name(plan.name),
        "settings": settings,
        "has_own_target": is_path(plan.profile.target),
        "fingerprint": int.from_bytes(hashlib.sha256(repr((__version__, settings)).encode()).digest()[:4]),
        "round_constant": field.round_constant,
        **{"GATES": GATES, "sliced_keys": sliced_keys, "Allocation": Allocation},
        **{"RovingLayout": RovingLayout, "SwappingLayout": SwappingLayout},
        **{"FORWARD": FORWARD, "INVERSE": INVERSE, "Layout": Layout, "Words": Words, "Status": Status},
    }
    return templates


def rename(text: str, name: str) -> str:
    """Templates spell every symbol with `aes_` or `AES_`. This puts the profile's name in its place."""
    pattern = r"(?<!name: )(?<!target: )(?<!fixed_key: )\b(?:aes(?=_|\.[ch]\b)|AES(?=_))"
    return re.sub(pattern, lambda match: name if match[0] == "aes" else name.upper(), drop_nothing(text))


def _hex(value: int, digits: int = 2) -> str:
    return f"0x{value:0{digits}x}"


def _registers(numbers: Iterable[int]) -> list[str]:
    return [f"r{number}" for number in numbers]
