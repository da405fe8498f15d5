"""The board test, whole: through a simulator's own timer and serial port."""

import re

import pytest
from support import KEY_FILE, planted
from support.board import Board
from support.firmware import build_sketch, run_application

from aesgen import InputError, Profile, build, generate, write_output
from aesgen.modes.records import MODES
from aesgen.simulator.devices.device import Device
from aesgen.toolchain.process import require, run

AVR_PUTCHAR = """
#include <avr/io.h>
int putchar(int letter)
{
    UCSR0B = 1 << TXEN0;
    while (!(UCSR0A & 1 << UDRE0)) {}
    return UDR0 = letter;
}
"""
STRICT = ["-Wall", "-Wextra", "-Werror", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]


def rows(printed):
    return {name: (int(a), int(b)) for name, a, b in re.findall(r"^(\w+) +(\d+) +(\d+)", printed, re.MULTILINE)}


def built(folder, **keys):
    """The cycles of its report, twice, as they should be printed."""
    result = build(Profile(**{"export": "board-test"} | keys), cases=1, proof=False)
    write_output(folder, result.sources)
    return {name: (each.cycles, each.cycles) for name, each in result.report.figures.functions.items()}


def assert_all_is_well(printed, expected):
    lines = printed.splitlines()
    assert (lines[0].split(": ")[1], lines[-1]) == ("self-test passed", "All cycles are as predicted.")
    assert rows(printed) == expected


def on_an_avr(folder, mcu, *flags, seconds=5):
    (folder / "putchar.c").write_text(AVR_PUTCHAR)
    sources = [*folder.glob("*.c"), *folder.glob("board-test/*.c")]
    run(["avr-gcc", f"-mmcu={mcu}", "-Os", *STRICT, *flags, *sources, "-o", "test.elf"], folder)
    return Board(folder, folder / "test.elf", mcu).power(seconds).decode()


@pytest.mark.parametrize(
    ("mcu", "keys"),
    [
        ("atmega1284p", {"modes": list(MODES), "workload": {"mode": "ccm", "bytes": 20}}),
        ("atmega2560", {"modes": "gcm", "goal": "speed", "name": "aes_link", "workload": {"bytes": 300}}),
        ("atmega328p", {"modes": "cmac", "goal": "size", "fixed_key": KEY_FILE}),
    ],
    ids=str,
)
def test_on_an_avr(tmp_path, mcu, keys):
    expected = built(tmp_path, target=mcu, **keys)
    assert_all_is_well(on_an_avr(tmp_path, mcu), expected)


def test_with_a_timer_of_8_bits(tmp_path):
    expected = built(tmp_path, target="atmega328p", modes="gcm")
    source = tmp_path / "board-test/aes_board_test.c"
    source.write_text(planted("<avr/io.h>", "<avr/io.h>\n#undef TCNT1H")(source.read_text()))
    printed = on_an_avr(tmp_path, "atmega328p")
    assert_all_is_well(printed, expected)
    assert ["wraps" in line for line in printed.splitlines() if "aes_init" in line] == [False]


def test_it_shows_what_differs(tmp_path):
    expected = built(tmp_path, target="atmega328p", modes="ctr")
    source = tmp_path / "aes.c"
    slower = planted(r'(aes_ctr_start\(.*?)(" ldi)', r'\1" nop\\n" \2')
    source.write_text(planted("0x63, 0x7c", "0x62, 0x7c")(slower(source.read_text())))
    printed = on_an_avr(tmp_path, "atmega328p")
    predicted = expected["aes_ctr_start"][1]
    assert rows(printed)["aes_ctr_start"] == (predicted + 1, predicted)
    assert ("self-test FAILED" in printed, "differs" in printed, "Some differ" in printed) == (True, True, True)


def test_the_sketch(tmp_path):
    expected = built(tmp_path / "libraries/aes", target="uno", modes="ccm", export=["arduino", "board-test"])
    build_sketch(tmp_path / "libraries/aes/examples/aes_board_test/aes_board_test.ino", "uno", tmp_path / "build")
    printed = Board(tmp_path, tmp_path / "build/aes_board_test.ino.elf").power(3).decode()
    assert_all_is_well(printed, expected)


MSP430_HEADER = """
extern volatile unsigned WDTCTL __asm__("0x120"), TA0CTL __asm__("0x160"), TA0R __asm__("0x170");
#define TASSEL_2 0x200
enum { WDTPW = 0x5a00, WDTHOLD = 0x80 };
"""
MSP430_BOARD = r"""
extern volatile char U0TXBUF __asm__("0x77");
int putchar(int letter) { return U0TXBUF = (char)letter; }
__asm__(".section .start, \"ax\"\n mov #0x3900, r1\n call #main\n nop\n.text");
"""


@pytest.mark.parametrize("keys", [{"goal": "speed", "modes": "ccm"}, {"goal": "size", "modes": "cmac"}], ids=str)
def test_on_an_msp430_in_mspdebug(tmp_path, write, keys):
    """It charges generated constants as memory operands, so it is a chip that is somewhat slower than predicted."""
    expected = built(tmp_path, target="msp430f1611", **keys)
    write(MSP430_HEADER, "msp430.h")
    write(MSP430_BOARD, "board.c")
    write(
        "SECTIONS { .text 0x4000 : { KEEP(*(.start)) *(.text*) *(.rodata*) } .bss 0x1100 : { *(.bss*) *(COMMON) } }",
        "board.ld",
    )
    compiler = [require("msp430-elf-gcc", "msp430"), "-mcpu=msp430", "-mhwmult=none", "-Os", "-ffreestanding", *STRICT]
    sources = ["aes.c", "board.c", "board-test/aes_board_test.c", "-lgcc"]
    run([*compiler, "-I.", "-nostdlib", "-Tboard.ld", "-Wl,-e,main", *sources, "-o", "test.elf"], tmp_path)
    commands = ["prog test.elf", "fill 0x1100 1024 0", "simio add timer timer", "simio add tracer port"]
    commands += ["simio config port verbose", "set 0 0x4000", "setbreak 0x4008", "run"]
    trace = run(["mspdebug", "-n", "sim", *commands], tmp_path)
    printed = bytes.fromhex("".join(re.findall(r"write\.b => 0x0077 0x(\w\w)", trace))).decode()
    assert ("self-test passed" in printed, rows(printed).keys()) == (True, expected.keys())
    assert all(abs(measured - predicted) < 10 + predicted / 2 for measured, predicted in rows(printed).values()), (
        printed
    )


class Timer(Device):
    """A model, which restarts whenever its control register is written."""

    def __init__(self, control, counter, dividers, others=()):
        self.control, self.counter, self.dividers, self.others = control, counter, dividers, others

    addresses = property(lambda self: [self.control, self.control + 1, self.counter, self.counter + 1, *self.others])

    def write(self, address, size, value, now):
        if address == self.control and value:
            self.started, self.divider = now, self.dividers[value]

    def read(self, address, size, now):
        if address == self.counter:
            self.count = (now - self.started) // self.divider
        return (self.count >> 8 * (address & 1)) % (1 << 8 * size)

    def reset(self):
        pass

    def secrets(self):
        return b""


TIMER_A = 0x160, 0x170, {0x224: 1, 0x2E4: 8}
PRINTING_TO_THE_BUFFER = """
#define ARDUINO
#include "board-test/aes_board_test.c"
static uint8_t *next;
int putchar(int letter) { return *next++ = (uint8_t)letter; }
aes_status aes_app(uint8_t *buffer) { next = buffer; return aes_board_test(); }
"""


@pytest.mark.parametrize(
    ("target", "keys", "timer"),
    [
        ("atmega4809", {}, (0xA00, 0xA20, {1: 1, 15: 1024}, (0xA03, 0xA26, 0xA27))),
        ("atxmega32a4u", {}, (0x800, 0x820, {1: 1, 7: 1024}, (0x803, 0x826, 0x827))),
        ("msp430f1611", {"goal": "size"}, TIMER_A),
        ("msp430f1611", {"goal": "speed"}, TIMER_A),
        ("z1", {"memory_model": "large"}, TIMER_A),
    ],
    ids=str,
)
def test_with_a_model_of_the_timer(monkeypatch, target, keys, timer):
    """Where no independent simulator has the right cycles."""
    keys = {"modes": "ccm", "export": "board-test"} | keys
    files = {**generate(Profile(target=target, **keys)), "app.c": PRINTING_TO_THE_BUFFER, "msp430.h": MSP430_HEADER}
    monkeypatch.setattr("aesgen.simulator.machine.device_for", lambda _: Timer(*timer))
    faults, printed = run_application(target, lambda _: files, bytes(900), ["-I."], **keys)
    found = rows(printed.decode())
    measured, predicted = found.pop("aes_self_test")
    assert 0 <= measured - predicted <= 4  # the MSP430's linker shortens the jumps to libgcc only where that is near
    assert (faults, [a - b for a, b in found.values()]) == (measured != predicted, [0] * 7)


@pytest.mark.parametrize(
    ("target", "compiler"),
    [
        ("arduino-zero", "arm-none-eabi-g++ -mcpu=cortex-m0plus"),
        ("ch32v003", "riscv64-unknown-elf-g++ -march=rv32ec -mabi=ilp32e"),
    ],
)
def test_a_32_bit_sketch_can_include_it(tmp_path, target, compiler):
    write_output(tmp_path, generate(Profile(target=target, modes="ccm", export=["arduino", "board-test"])))
    flags = ["-ffreestanding", "-DARDUINO", "-Os", *STRICT[:3], "-x", "c++"]
    assert "aes_board_test:" in run([*compiler.split(), *flags, "-S", "board-test/aes_board_test.c", "-o-"], tmp_path)


def test_generate_gives_the_same_files():
    profile = Profile(target="uno", modes="ctr", export=["arduino", "board-test"])
    assert generate(profile) == build(profile, cases=1, proof=False).sources


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"target": "portable"}, "no cycles to predict"),
        ({"target": "uno", "modes": "ctr", "workload": {"bytes": 1000}}, "bytes of RAM"),
        ({"target": "attiny85", "modes": ["ccm", "gcm"]}, "bytes of ROM"),
    ],
)
def test_what_it_needs(keys, message):
    with pytest.raises(InputError, match=message):
        generate(Profile(export="board-test", **keys))


class WordTimer(Timer):
    """SysTick or QingKe's, in the arena, since the simulator has no memory where they are."""

    addresses = range(0x60000FF0, 0x60000FFC)

    def __init__(self, step):
        self.step, self.started = step, 0

    def write(self, address, size, value, now):
        if (address, value) == (self.addresses[0], 5):
            self.started = now

    def read(self, address, size, now):
        return self.step * (now - self.started) % (1 << 24) if address == self.addresses[8] else 0


@pytest.mark.parametrize(
    ("target", "goal"), [("pico", "speed"), ("blue-pill", "balanced"), ("hifive1", "size"), ("ch32v003", "ram")]
)
def test_on_a_32_bit_chip(monkeypatch, target, goal):
    """The simulator has no mstatus. A pipeline makes a call's time depend a little on the code around it."""
    keys = {"modes": "ctr", "goal": goal, "export": "board-test"}
    files = {**generate(Profile(target=target, **keys)), "app.c": PRINTING_TO_THE_BUFFER}
    source = re.sub("0xe000[ef]0[01]0", hex(WordTimer.addresses[0]), files["board-test/aes_board_test.c"])
    files["board-test/aes_board_test.c"] = re.sub(r'(?<=")\.insn.*768(?=")', "li %0, 0", source)
    monkeypatch.setattr("aesgen.simulator.machine.device_for", lambda _: WordTimer(1 if target == "ch32v003" else -1))
    _, printed = run_application(target, lambda _: files, bytes(900), ["-I."], **keys)
    found = rows(printed.decode())
    assert (b"self-test passed" in printed, len(found)) == (True, 8)
    assert all(abs(measured - predicted) <= 2 + predicted // 100 for measured, predicted in found.values()), found


@pytest.mark.parametrize(
    ("target", "registers"),
    [("esp32-c3", {"mstatus", "0x7e0", "0x7e1", "0x7e2"}), ("rp2350-riscv", {"mstatus", "mcountinhibit", "mcycle"})],
)
def test_the_registers_of_other_cycle_counters(tmp_path, target, registers):
    write_output(tmp_path, generate(Profile(target=target, export="board-test")))
    flags = ["-march=rv32imc", "-mabi=ilp32", "-ffreestanding", "-Os", *STRICT[:3]]
    run(["riscv64-unknown-elf-gcc", *flags, "-c", "board-test/aes_board_test.c", "-o", "test.o"], tmp_path)
    run(["riscv64-unknown-elf-objcopy", "-R", ".riscv.attributes", "-x", "test.o"], tmp_path)
    listing = run(["riscv64-unknown-elf-objdump", "-d", "-Mno-aliases", "test.o"], tmp_path)
    assert set(re.findall(r"\tcsrr[sc]\t\w+,(\w+)", listing)) == registers
