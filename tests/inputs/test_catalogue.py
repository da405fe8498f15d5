import json
import re
import runpy
from pathlib import Path

import pytest
from support import ROOT

from aesgen import InputError, Profile, known_targets, load_target
from aesgen.paths import BOARDS


def test_the_derived_rows_are_current():
    for path, text in runpy.run_path(ROOT / "targets/derive.py")["files"]().items():
        assert path.read_text() == text


def test_every_part_of_avr_libc_and_msp430mcu_works_or_says_why_not():
    avrs = set(re.findall(r"defined ?\(?__AVR_(\w+)__", Path("/usr/lib/avr/include/avr/io.h").read_text())) - {
        "DEV_LIB_NAME"
    }
    msp430s = [path.name for path in Path("/usr/msp430/lib/ldscripts").iterdir()]
    assert (len(avrs) >= 256, len(msp430s)) == (True, 386)
    for name in {each.lower() for each in (*avrs, *msp430s)} - {target.name for target in known_targets()}:
        with pytest.raises(InputError, match=r"cannot be built for .*(RAM|reduced core)"):
            load_target(name)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("name", "flash", "ram"),
    [
        ("attiny1614", 16384, (0x3800, 2048)),
        ("atmega4809", 49152, (0x2800, 6144)),
        ("avr128da48", 131072, (0x4000, 16384)),
        ("atxmega128a1u", 139264, (0x2000, 8192)),
        ("msp430fr5994", 0xBF80, (0x1C00, 4096)),
    ],
)
def test_memory_as_in_the_data_sheets(name, flash, ram):
    target = load_target(name)
    assert (target.flash.size, (target.ram.start, target.ram.size)) == (flash, ram)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("name", "spellings"),
    list(
        {
            "atmega328p": ["ATMEGA328P-PU", "ATmega328P AU", "MEGA328P", "atmega 328p"],
            "attiny85": ["TINY85", "ATTINY85V-10PU"],
            "atmega8": ["ATmega8L-8PU"],
            "atmega644p": ["ATmega644PV-10AU"],
            "attiny1614": ["ATtiny1614-SSN"],
            "avr128da48": ["AVR128DA48-I/PT", "AVR128DA48T-I/PT"],
            "atmega328pb": ["ATmega328-PB", "atmega328 pb", "ATMEGA328PB-AUR"],
            "atmega2560": ["MEGA2560", "MEGA2560-16AU"],
            "atxmega128a1u": ["ATXMEGA128A1U-AU", "XMEGA128A1U"],
            "msp430g2553": ["MSP430G2553IN20", "M430G2553"],
            "msp430f5438a": ["MSP430F5438AIPZR"],
            "msp430f2617": ["MSP430F2617TPM"],
            "msp430fr5994": ["FR5994", "MSP430FR5994IRGZT"],
            "cc430f6137": ["CC430F6137IRGC"],
            "stm32f103c8": ["STM32F103C8T6", "STM32F103C8T6TR", "stm32f103c8tx"],
            "stm32f411ce": ["STM32F411CEU6"],
            "stm32l073rz": ["STM32L073RZT6"],
            "samd21g18": ["ATSAMD21G18A-AU", "SAMD21G18A", "ATSAMD21G18"],
            "nrf52840": ["nRF52840-QIAA", "NRF52840-QIAA-R", "nRF52840QIAA"],
            "cc2538sf53": ["CC2538SF53RTQR", "CC2538"],
            "rp2350": ["RP2350A"],
            "ch32v003": ["CH32V003F4P6", "CH32V003J4M6"],
            "esp32-c3": ["ESP32C3", "ESP32-C3FH4", "ESP32-C3-MINI-1"],
            "fe310": ["FE310-G002"],
            "cortex-m0plus": ["Cortex-M0+", "cortex_m0plus", "Cortex M0+", "Arm Cortex-M0+"],
            "cortex-m4": ["Cortex-M4F", "CortexM4"],
            "rv32imc-zkn": ["rv32imc_zkn"],
            "pico": ["Raspberry Pi Pico"],
            "pico-2": ["Pico 2", "Raspberry Pi Pico 2"],
            "blue-pill": ["Blue Pill", "BluePill"],
            "arduino-zero": ["Arduino Zero"],
            "arduino-nano": ["Nano", "Arduino Nano"],
            "arduino-mega": ["Mega", "Mega 2560", "Arduino Mega 2560"],
            "arduino-nano-every": ["Nano Every"],
            "msp-exp430fr5969": ["MSP-EXP430FR5969", "LaunchPad FR5969"],
        }.items()
    ),
)
def test_names_as_they_are_printed(name, spellings):
    assert {load_target(each).name for each in spellings} == {name}


@pytest.mark.quick
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("atmgea328p", "atmega328p"),
        ("ATtiny1641-SSN", "attiny1614"),
        ("msp430g2535", "msp430g2553"),
        ("leonado", "leonardo"),
        ("msp430fr2477", "msp430fr247"),
    ],
)
def test_a_typo_gets_a_near_name(typed, meant):
    with pytest.raises(InputError, match=f"did you mean {meant}"):
        load_target(typed)


@pytest.mark.quick
def test_searching(aesgen):
    def names(*words):
        return [each["name"] for each in json.loads(aesgen("targets", *words, "--json").stdout)]

    assert names("tiny161") == ["attiny1614", "attiny1616", "attiny1617"]
    assert names("nano", "every") == ["arduino-nano-every"]
    assert names("ATMEGA328P-PU") == ["atmega328p"]
    assert {"atxmega32a4u", "cc430f5137", "msp430fr6989", "msp-exp430fr5994"} <= set(names("onchip"))
    assert not {"atxmega32e5", "msp430f5529"} & set(names("onchip"))
    assert "it has no RAM" in aesgen("targets", "attiny11").stderr


@pytest.mark.quick
def test_energy_asks_for_currents_that_are_not_known(aesgen, write):
    result = aesgen("energy", write("target: attiny1614"), "--assume=voltage=3")
    assert (result.exit_code, "--assume active_ua_per_mhz=... --assume sleep_ua=..." in result.stderr) == (2, True)


@pytest.mark.quick
def test_the_manual_lists_every_board():
    words = set(re.findall(r"[\w-]+", (ROOT / "docs/targets.md").read_text()))
    assert {path.stem for path in BOARDS.glob("*.yaml")} <= words


@pytest.mark.quick
@pytest.mark.parametrize("name", ["Nano 33 IoT", "arduino-nano-esp32", "arduino uno r4", "atmega328p-typo"])
def test_more_to_a_name_is_not_taken_for_the_name(name):
    with pytest.raises(InputError, match=f"unknown target '{name}'\\. "):
        load_target(name)


@pytest.mark.quick
def test_a_board_has_no_currents_of_another_supply():
    assert [load_target(name).active_ua_per_mhz for name in ("arduino-mega", "digispark")] == [None, None]


@pytest.mark.quick
def test_a_clock_that_no_part_has_gets_a_warning():
    assert "above the 32 that any AVR is rated for" in Profile(target="attiny1614", clock_mhz=200).warnings[0]


@pytest.mark.quick
@pytest.mark.parametrize("name", ["stm32f030c8", "nRF51822", "ESP32-S3", "cortex-m23", "nRF52832-QFAB", "riscv"])
def test_an_unlisted_32_bit_part_is_sent_to_its_core_and_not_to_a_neighbour(name):
    with pytest.raises(InputError, match="name its core") as refusal:
        load_target(name)
    assert "did you mean" not in str(refusal.value)
