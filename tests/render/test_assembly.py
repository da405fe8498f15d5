"""The generated assembly can be audited."""

import re

import pytest
from support import AVR, CHIPS, MSP430

from aesgen import Profile
from aesgen.planning.legal import legal_plans
from aesgen.render.sources import render_sources

pytestmark = pytest.mark.quick


def statements(source):
    return re.findall(r"__asm__ volatile\(\n(.*?)\n *:", source, re.DOTALL)


def registers(text):
    spans = [range(int(low), int(high) + 1) for low, high in re.findall(r"\br(\d+) to r(\d+)", text)]
    return {*re.findall(r"\b(r\d+|[XYZ](?=[LH]?\b))", text), *(f"r{number}" for span in spans for number in span)}


@pytest.mark.parametrize("target", CHIPS)
@pytest.mark.parametrize("key_bits", [128, 256])
def test_each_statement_opens_with_a_map_of_all_its_registers(target, key_bits):
    for plan in legal_plans(
        Profile(target=target, core="asm", key_bits=key_bits, modes="cbc,ctr,cmac,gcm", fast_modes=True)
    ):
        found = statements(render_sources(plan)["aes.c"])
        assert len(found) > 6
        for statement in found:
            register_map, _, code = statement.partition("*/")
            assert register_map.lstrip().startswith("/* Registers")
            # Saving a register is no use of it, and the MSP430's r1 is its stack pointer.
            used = registers("\n".join(re.findall(r'" (?!push|pop)(.*)"', code))) - (
                {"r1"} if target == MSP430 else set()
            )
            assert used <= registers(register_map), (plan.summary, register_map)
        assert sum("/* Round" in each or "* Rounds" in each for each in found) >= 1


@pytest.mark.parametrize("target", CHIPS)
def test_unrolled_rounds_are_numbered(target):
    plan = next(legal_plans(Profile(target=target, goal="speed", key_bits=192, decrypt=True)))
    encryption, decryption = (each for each in statements(render_sources(plan)["aes.c"]) if "/* Round" in each)
    for statement in (encryption, decryption):
        assert re.findall(r"/\* Round (\d+)", statement) == [str(number) for number in range(1, 13)]


def test_a_rounds_heading_says_where_the_state_is():
    source = render_sources(next(legal_plans(Profile(target=AVR, goal="speed"))))["aes.c"]
    heading, code = re.search(r"/\* Round 10: .* in (.*) \*/(?s:.*?)Store \*/((?s:.*?))Leave", source).groups()
    assert heading.replace("| ", "").split() == re.findall(r"st +Z\+, (r\d+)", code)


@pytest.mark.parametrize("target", CHIPS)
def test_no_statement_is_longer_than_gcc_9_takes_for_a_16_bit_cpu(target):
    profile = Profile(target=target, core="asm", unroll="full", key_bits=256, modes="cbc,ccm,gcm,ctr", fast_modes=True)
    for plan in legal_plans(profile):
        for statement in statements(render_sources(plan)["aes.c"]):
            assert len("\n".join(re.findall(r'"(.*)\\n"', statement))) < 32_000


def registers_of_32_bits(text):
    spans = re.findall(r"\b([ra])(\d+)(?: to |-)[ra](\d+)", text)
    spanned = (f"{letter}{number}" for letter, low, high in spans for number in range(int(low), int(high) + 1))
    return {*re.findall(r"\b(?:[rast]\d+|lr|ra)\b", text), *spanned}


@pytest.mark.parametrize("target", ["cortex-m0", "cortex-m4", "rv32ec", "rv32imc", "rv32imc-zkn"])
def test_so_does_each_of_a_32_bit_cpu(target):
    for plan in legal_plans(Profile(target=target, core="asm", modes="cbc,ctr,cmac,gcm", goal="speed")):
        found = statements(render_sources(plan)["aes.c"])
        assert any("/* Round" in each for each in found)
        for statement in found:
            register_map, _, code = statement.removeprefix('        " .syntax unified\\n"').partition("*/")
            assert register_map.lstrip().startswith("/* Registers")
            used = registers_of_32_bits("\n".join(re.findall(r'" (?!bx)(.*)"', code)))
            assert used <= registers_of_32_bits(register_map), (plan.summary, register_map)
