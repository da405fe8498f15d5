"""Reads from a profile its API and its workload, and refuses what contradicts itself."""

from dataclasses import replace
from pathlib import Path

from aesgen.aes.direction import FORWARD, INVERSE
from aesgen.errors import InputError
from aesgen.inputs.key_file import read_key
from aesgen.inputs.profile import Profile
from aesgen.inputs.target import Target
from aesgen.modes.api import Api
from aesgen.modes.mode import Message
from aesgen.modes.records import SUPERSETS, modes_of
from aesgen.planning import spi

MOST_CIPHER_CALLS = 256  # so that the slowest core is still simulated and proved in a minute or two
TWO_WAY_ADAPTERS = ("riot", "arduino-crypto")
ADAPTERS = ("contiki", "tinyos", "tiny-aes-c", "lmic", *TWO_WAY_ADAPTERS)


def api_of(profile: Profile) -> Api:
    modes = modes_of(profile.modes)
    is_needed = any(mode.uses_inverse for mode in modes) or any(each in TWO_WAY_ADAPTERS for each in profile.export)
    decrypt = is_needed if profile.decrypt is None else profile.decrypt
    if not profile.encrypt:
        if forward := [mode.name for mode in modes if mode.needs_forward]:
            reason = f"{forward[0]} runs on the forward cipher in both directions; use encrypt: true"
            raise profile.refusal("encrypt", reason)
        if not decrypt:
            raise profile.refusal("encrypt", "encrypt: false leaves nothing to generate; add decrypt: true")
    for mode in modes:
        if mode.keys > 1 and (profile.fixed_key or profile.key_storage == "global"):
            key = "fixed_key" if profile.fixed_key else "key_storage"
            raise profile.refusal(key, f"{mode.name} needs two keys at a time, and with this {key} there is one")
    directions = (FORWARD,) * profile.encrypt + (INVERSE,) * decrypt
    has_adapter = any(export in ADAPTERS for export in profile.export)
    lengths = tuple(bits // 8 for bits in profile.key_bits)
    self_test = profile.self_test or "board-test" in profile.export
    return Api(lengths, directions, modes, self_test, has_adapter, _fixed_key(profile))


def _fixed_key(profile: Profile) -> bytes | None:
    if profile.fixed_key is None:
        return None
    adapters = ", ".join(export for export in profile.export if export in ADAPTERS)
    conflicts = {
        "key_bits": (len(profile.key_bits) > 1, "has one size, so key_bits cannot be a list"),
        "key_schedule": (profile.key_schedule == "on_the_fly", "has its round keys in flash; leave key_schedule out"),
        "key_storage": (profile.key_storage == "global", "is not in RAM; leave key_storage out"),
        "offload": (profile.offload not in (None, "none"), "cannot be offloaded; leave offload or fixed_key out"),
        "export": (bool(adapters), f"cannot be set at run time, which export: {adapters} needs"),
    }
    for key, (applies, reason) in conflicts.items():
        if applies:
            raise profile.refusal(key, f"a fixed_key {reason}")
    try:
        return read_key(Path(profile.fixed_key), profile.key_bits[0])
    except InputError as error:
        raise profile.refusal("fixed_key", f"fixed_key: {error}") from None


def message_of(profile: Profile, api: Api) -> Message:
    workload = profile.workload
    listed = {mode.name: mode for mode in api.modes}
    listed |= {name: listed[wider] for name, wider in SUPERSETS.items() if wider in listed}
    if workload.mode and workload.mode not in listed:
        raise profile.refusal("workload.mode", f"the workload's mode {workload.mode} is not listed in modes")
    ciphers = [mode for mode in api.modes if mode.needs_forward or mode.uses_inverse]
    mode = listed[workload.mode] if workload.mode else (*ciphers, api.block)[0]
    offered = api.ways_of(mode)
    if workload.direction not in (None, *offered):
        reason = f"the workload cannot {workload.direction}: that needs {workload.direction}: true"
        raise profile.refusal("workload.direction", reason)
    usual = mode.usual_message
    given = {key: getattr(workload, key) for key in ("bytes", "aad", "tag") if getattr(workload, key) is not None}
    message = replace(usual, direction=workload.direction or offered[0], **given)
    if problem := mode.objection(message):
        key, reason = problem
        raise profile.refusal(f"workload.{key}", f"workload.{key}: {reason}")
    if (calls := mode.cipher_calls(message)) > MOST_CIPHER_CALLS:
        reason = f"{mode.name} takes {calls} blocks of the cipher for that, and a workload may take {MOST_CIPHER_CALLS}"
        raise profile.refusal("workload.bytes", f"workload.bytes: {reason}")
    return message


def check_spi(profile: Profile, target: Target) -> None:
    if not profile.spi_mhz:
        return
    if not target.cc2420:
        raise profile.refusal("spi_mhz", f"spi_mhz is for a CC2420, and {target.name} has none")
    clock = profile.clock_mhz or target.clock_mhz or 0
    slowest, fastest = clock / spi.DIVIDERS[-1], min(clock / spi.DIVIDERS[0], spi.MAX_MHZ)
    if not slowest * 0.99 <= profile.spi_mhz <= min(fastest * 1.01, spi.MAX_MHZ):
        raise profile.refusal(
            "spi_mhz", f"with the CPU at {clock:g} MHz, spi_mhz can be {slowest:.4g} to {fastest:.4g}"
        )


def check_exports(profile: Profile, target: Target) -> None:
    one_size = len(profile.key_bits) == 1
    if "tiny-aes-c" in profile.export and profile.name == "AES":
        raise profile.refusal("name", "name: AES clashes with the AES_ctx of export: tiny-aes-c; use aes")
    needs = {
        "arduino": (
            target.family.arduino_architecture,
            f"an AVR, a 32-bit chip or portable as the target, not {target.name}",
        ),
        "contiki": (profile.encrypt and 128 in profile.key_bits, "encrypt: true and key_bits: 128"),
        "tinyos": (one_size, "a single key size, because its interface passes no length"),
        "tiny-aes-c": (one_size and profile.key_storage != "global", "a single key size and a key in each context"),
        "lmic": (profile.encrypt and 128 in profile.key_bits, "encrypt: true and key_bits: 128"),
        "riot": (
            profile.key_storage != "global" and profile.offload in (None, "none"),
            "a key in each context and no offload, because threads call it at any time",
        ),
        "arduino-crypto": (profile.key_storage != "global", "a key in each context"),
        "board-test": (
            target.family.has_cycle_model,
            f"a chip as the target, since {target.name} has no cycles to predict",
        ),
    }
    for export, (is_met, need) in needs.items():
        if export in profile.export and not is_met:
            raise profile.refusal("export", f"export: {export} needs {need}")
