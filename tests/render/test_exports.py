"""Each export in the real tool, where there is one to install."""

import re
from itertools import count
from pathlib import Path

import pytest
from Crypto.Cipher import AES
from platformio.package.manifest.parser import ManifestParserFactory
from platformio.package.manifest.schema import ManifestSchema
from support import AVR, CHIPS, MSP430, stuck_miso
from support.firmware import SERIAL_PORT, build_sketch, run_application, serial_output, vendor

from aesgen.modes.script import Status
from aesgen.simulator.devices.cc2420 import SXOSCON
from aesgen.toolchain.process import ToolError, require, run

EVERYTHING = ["arduino", "cmake", "contiki", "tinyos", "tiny-aes-c", "lmic", "riot", "arduino-crypto"]
KEY = b"\x2b\x7e".ljust(16, b"\0")
TEXT = bytes(range(48))


def ecb(data, key=KEY):
    return AES.new(key, AES.MODE_ECB).encrypt(data)


@pytest.mark.parametrize(
    ("target", "goal", "board", "mcu"),
    [
        ("arduino-uno", "speed", "uno", "atmega328p"),
        ("atmega2560", "size", "mega:cpu=atmega2560", "atmega2560"),
        ("arduino-uno", "balanced", "mega:cpu=atmega2560", "atmega2560"),
    ],
)
def test_the_arduino_sketch(tmp_path, target, goal, board, mcu):
    library = vendor(tmp_path / "libraries/aes", target, goal=goal, modes="ccm", self_test=True, export=EVERYTHING)
    log = build_sketch(library / "examples/aes_example/aes_example.ino", board, tmp_path / "build")
    assert any("-flto" in line and "aes/aes.c" in line for line in log.splitlines())
    sealed = AES.new(KEY, AES.MODE_CCM, nonce=bytes(13), mac_len=8).encrypt_and_digest(b"attack at dawn" + bytes(6))
    expected = ["self-test passed", *(part.hex().upper() for part in sealed)]
    assert serial_output(tmp_path / "build/aes_example.ino.elf", mcu, 3) == expected


@pytest.mark.quick
def test_platformio_accepts_the_manifest(tmp_path):
    library = vendor(tmp_path, "uno", name="link_aes", modes="ctr", export="PlatformIO")
    manifest = ManifestSchema().load_manifest(ManifestParserFactory.new_from_dir(str(library)).as_dict())
    assert (manifest["name"], manifest["platforms"], manifest["headers"]) == ("link_aes", ["atmelavr"], ["link_aes.h"])
    assert [example["files"] for example in manifest["examples"]] == [["link_aes_example.ino"]]


CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.13)
project(firmware C)
add_subdirectory("vendored aes")
add_executable(firmware main.c)
target_link_libraries(firmware PRIVATE aesgen::node)
"""
CMAKE_MAIN = """
#include "node.h"
int main(void)
{
    uint8_t key[16] = {0x2b, 0x7e}, block[16] = {0};
    node_ctx ctx;
    node_init(&ctx, key, sizeof key);
    node_encrypt_block(&ctx, block, block);
    print(block, sizeof block);
    stop();
}
"""


def cross_build(folder, compiler, flags, target):
    settings = {"SYSTEM_NAME": "Generic", "C_COMPILER": compiler, "C_FLAGS": flags}
    settings["TRY_COMPILE_TARGET_TYPE"] = "STATIC_LIBRARY"
    run(["cmake", "-B", "build", *(f"-DCMAKE_{key}={value}" for key, value in settings.items())], folder)
    return run(["cmake", "--build", "build", "--verbose", "--target", target], folder)


def test_cmake(tmp_path, write):
    vendor(tmp_path / "vendored aes", "atmega328p", name="node", optimize="O2", export="cmake")
    write(CMAKE_PROJECT, "CMakeLists.txt")
    write(SERIAL_PORT + CMAKE_MAIN, "main.c")
    assert " -O2 " in cross_build(tmp_path, "avr-gcc", "-mmcu=atmega328p", "firmware")
    assert serial_output(tmp_path / "build/firmware", "atmega328p", 1) == [ecb(bytes(16)).hex()]


@pytest.mark.parametrize(
    ("target", "tools", "flags"),
    [
        ("blue-pill", "arm-none-eabi", "-mcpu=cortex-m3"),
        ("esp32-c3", "riscv64-unknown-elf", "-march=rv32imc -mabi=ilp32"),
    ],
)
def test_cmake_for_a_32_bit_chip(tmp_path, target, tools, flags):
    vendor(tmp_path, target, modes="ccm", goal="speed", export="cmake")
    assert " -O2 " in cross_build(tmp_path, f"{tools}-gcc", flags, "aesgen_aes")
    assert "T aes_ccm_encrypt" in run([f"{tools}-nm", tmp_path / "build/libaesgen_aes.a"])


def test_cmake_builds_the_radio_driver_too(tmp_path):
    vendor(tmp_path, "telosb", offload="cc2420", export="cmake")
    cross_build(tmp_path, require("msp430-elf-gcc", "msp430"), "-mcpu=msp430", "aesgen_aes")
    assert "T aes_cc2420_adopt" in run([require("msp430-elf-nm", "msp430"), tmp_path / "build/libaesgen_aes.a"])


# No distribution packages Contiki-NG, so these stand in for the declarations of its two headers.
CONTIKI_HEADERS = {
    "lib/aes-128.h": """
        #include <stdint.h>
        #define AES_128_KEY_LENGTH 16
        struct aes_128_driver { void (*set_key)(const uint8_t *); void (*encrypt)(uint8_t *); };
        extern const struct aes_128_driver AES_128_CONF;
    """,
    "dev/watchdog.h": "void watchdog_reboot(void);\n",
}
CONTIKI_APPLICATION = """
#include "lib/aes-128.h"
static uint8_t reboots;
__attribute__((weak)) uint8_t aesgen_radio_state;
void watchdog_reboot(void) { reboots++; }
aes_status aes_app(uint8_t *buffer)
{
    aes_ctx unused;
    aes_init(&unused, buffer + 16, 16); /* in place of Contiki's start-up of the radio, */
    aesgen_radio_state = 0;             /* which the driver would know nothing of */
    AES_128_CONF.set_key(buffer);
    AES_128_CONF.encrypt(buffer + 16);
    return reboots;
}
"""


@pytest.fixture
def run_contiki(tmp_path, write):
    for name, text in CONTIKI_HEADERS.items():
        write(text, name)

    def run_contiki(target, fault=None, **keys):
        adapter = vendor(tmp_path / "aes", target, export="contiki", **keys) / "contiki/aes_contiki.c"
        flags = [f"-I{tmp_path}", "-DAES_128_CONF=aes_contiki_driver", str(adapter)]
        return run_application(target, CONTIKI_APPLICATION, KEY + TEXT[:16], flags, fault, export="contiki", **keys)

    return run_contiki


@pytest.mark.parametrize(("target", "offload"), [(AVR, "none"), ("z1", "none"), ("telosb", "cc2420")])
def test_contiki(run_contiki, target, offload):
    assert run_contiki(target, offload=offload) == (0, KEY + ecb(TEXT[:16]))


def test_contiki_restarts_when_the_radio_fails(run_contiki):
    assert run_contiki("telosb", stuck_miso(0xFF), offload="cc2420")[0] > 0


def test_contiki_leaves_the_radios_start_up_to_the_system(run_contiki):
    strobes = []

    def listen(port):
        strobe = port.chip.strobe
        port.chip.strobe = lambda code: strobes.append(code) or strobe(code)

    run_contiki("telosb", listen, offload="cc2420")
    assert strobes.count(SXOSCON) == 1


NESC_APPLICATION = {
    "AppC.nc": """
        configuration AppC {}
        implementation { components AppP, AesC; AppP.Aes -> AesC; AppP.status -> AesC.status; }
    """,
    "AppP.nc": """
        #include "serial.h"
        module AppP { uses interface Aes; uses command uint8_t status(); }
        implementation {
            uint8_t key[16] = {0x2b, 0x7e}, in[16] = {1}, out[16] = {1};
            void show() { uint8_t code = call status(); print(&code, 1); print(out, 16); }
            int main() @C() @spontaneous() {
                call Aes.AES_encrypt(in, out); show();
                call Aes.AES_set_encrypt_key(key);
                call Aes.AES_encrypt(in, out); show();
                call Aes.AES_decrypt(in, out); show();
                stop();
                return 0;
            }
        }
    """,
    "serial.h": SERIAL_PORT,
}


@pytest.fixture
def nesc(tmp_path):
    """The command for nesC's compiler proper, which turns components into one C file.

    Debian's x86-64 build crashes on any input: it makes aligned SSE moves on memory that its own allocator aligns
    to 8 bytes. So this is a copy with the unaligned form of each such move.
    """
    installed = next(Path("/usr/lib").glob("*/ncc/nesc1"))
    program = bytearray(installed.read_bytes())
    unaligned = {"movaps": {0x28: 0x10, 0x29: 0x11}, "movdqa": {0x66: 0xF3}}
    moves = re.findall(r"^ *(\w+):\t.*\t(movaps|movdqa) ", run(["objdump", "-d", installed]), re.MULTILINE)
    for address, mnemonic in moves:
        at = next(at for at in count(int(address, 16)) if program[at] in unaligned[mnemonic])
        program[at] = unaligned[mnemonic][program[at]]
    (copy := tmp_path / "nesc1").write_bytes(program)
    copy.chmod(0o755)
    return [copy, f"-I{installed.parent}", "-fnesc-include=deputy_nodeputy", "-fnesc-include=nesc_nx"]


def test_tinyos(tmp_path, write, nesc):
    vendor(tmp_path / "aes", "micaz", decrypt=True, export="tinyos")
    for name, text in NESC_APPLICATION.items():
        write(text, name)
    flags = ["-fnesc-gcc=avr-gcc", "-fnesc-target=avr", "-fnesc-separator=__", "-mmcu=atmega128", "-Iaes/tinyos"]
    run([*nesc, *flags, "AppC.nc", "-o", "app.c"], tmp_path)
    run(["avr-gcc", "-mmcu=atmega128", "-Os", "app.c", "aes/aes.c", "-o", "main.exe"], tmp_path)
    block = b"\1".ljust(16, b"\0")
    expected = [bytes([Status.E_STATE]), bytes(16), b"\0", ecb(block), b"\0", AES.new(KEY, AES.MODE_ECB).decrypt(block)]
    assert serial_output(tmp_path / "main.exe", "atmega128", 6) == [each.hex() for each in expected]


# Written as against tiny-AES-c itself: it includes aes.h, and uses only that library's names.
TINY_APPLICATION = """
aes_status aes_app(uint8_t *buffer)
{
    static const uint8_t key[AES_KEYLEN] = {0x2b, 0x7e}, iv[AES_BLOCKLEN] = {[14] = 0xfe, 0xff};
    struct AES_ctx ctx;
    AES_init_ctx(&ctx, key);
    AES_ECB_encrypt(&ctx, buffer);
    AES_ECB_decrypt(&ctx, buffer + 16);
#if CBC && CTR
    AES_init_ctx_iv(&ctx, key, iv);
    AES_CBC_encrypt_buffer(&ctx, buffer + 32, 16);
    AES_CBC_encrypt_buffer(&ctx, buffer + 48, 32);
    AES_ctx_set_iv(&ctx, iv);
    AES_CBC_decrypt_buffer(&ctx, buffer + 80, 48);
    AES_ctx_set_iv(&ctx, iv);
    AES_CTR_xcrypt_buffer(&ctx, buffer + 128, 5);
    AES_CTR_xcrypt_buffer(&ctx, buffer + 133, 43);
    AES_CBC_encrypt_buffer(&ctx, buffer + 176, 7);
#endif
    return 0;
}
"""


@pytest.mark.parametrize(
    ("target", "keys"), [(AVR, {"goal": "speed"}), (MSP430, {"key_bits": 256}), ("portable", {"key_bits": 192})]
)
def test_tiny_aes_c(target, keys):
    key, iv = KEY.ljust(keys.get("key_bits", 128) // 8, b"\0"), bytes(14) + b"\xfe\xff"
    stream = AES.new(key, AES.MODE_CTR, nonce=b"", initial_value=iv).encrypt(TEXT[:5] + bytes(11) + TEXT[5:])
    expected = [
        ecb(TEXT[:16], key) + AES.new(key, AES.MODE_ECB).decrypt(TEXT[16:32]),
        *(AES.new(key, AES.MODE_CBC, iv=iv).encrypt(TEXT), AES.new(key, AES.MODE_CBC, iv=iv).decrypt(TEXT)),
        stream[:5] + stream[16:],  # that library drops the rest of a block between calls
        bytes(7),  # a bad length leaves no plaintext to be sent
    ]
    buffer = TEXT[:32] + 3 * TEXT + TEXT[1:8]
    outcome = run_application(target, TINY_APPLICATION, buffer, modes="cbc,ctr", export="tiny-aes-c", **keys)
    assert outcome == (Status.OK, b"".join(expected))


def test_tiny_aes_c_leaves_no_plaintext_when_the_radio_fails():
    keys = {"modes": "cbc,ctr", "export": "tiny-aes-c", "offload": "cc2420"}
    assert run_application("telosb", TINY_APPLICATION, b"p" * 183, fault=stuck_miso(0xFF), **keys)[1] == bytes(183)


def test_tiny_aes_c_notices_a_key_size_left_in_the_makefile():
    with pytest.raises(ToolError, match="generated for keys of 128 bits"):
        run_application(CHIPS[0], "", b"", ["-DAES256=1"], export="tiny-aes-c")


def test_tiny_aes_c_in_an_application_that_defines_the_key_length():
    application = "aes_status aes_app(uint8_t *buffer) { return *buffer = AES_KEYLEN; }"
    assert run_application(AVR, application, b"\0", ["-DAES_KEYLEN=16"], export="tiny-aes-c")[0] == 16
    with pytest.raises(ToolError, match="generated for an AES_KEYLEN of 16"):
        run_application(AVR, application, b"\0", ["-DAES_KEYLEN=32"], export="tiny-aes-c")


@pytest.mark.parametrize("target", CHIPS)
def test_tiny_aes_c_without_a_key_leaves_no_plaintext(target):
    application = (
        "aes_status aes_app(uint8_t *buffer) { static struct AES_ctx c; AES_ECB_encrypt(&c, buffer); return 0; }"
    )
    assert run_application(target, application, TEXT[:16], export="tiny-aes-c")[1] == bytes(16)


@pytest.mark.quick
def test_the_manifest_has_every_field_that_arduino_requires(tmp_path):
    lines = (vendor(tmp_path, "uno", export="arduino") / "library.properties").read_text().splitlines()
    fields = dict(line.split("=", 1) for line in lines if "=" in line)
    assert all(fields[key] for key in ("name", "version", "author", "maintainer", "sentence", "paragraph", "category"))
    assert fields["url"].startswith("https://")
    assert not fields["paragraph"].startswith(fields["sentence"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("target: z1\nexport: arduino", "needs an AVR, a 32-bit chip or portable"),
        ("key_bits: 256\nexport: contiki\ntarget: z1", "needs encrypt: true and key_bits: 128"),
        ("key_bits: [128, 256]\nexport: [cmake, TinyOS]\ntarget: z1", "needs a single key size"),
        ("target: z1\nexport: tiny-aes-c\nkey_storage: global", "a key in each context"),
        ("target: z1\nexport: [cmak]", "did you mean cmake?"),
    ],
)
@pytest.mark.quick
def test_refusals(aesgen, write, text, message):
    result = aesgen("generate", write(text))
    assert result.exit_code == 2
    assert "node.yaml:2: export" in result.stderr
    assert message in result.stderr


def test_an_export_that_is_dropped_goes_and_other_files_stay(aesgen, write):
    profile = write(f"target: uno\nexport: {EVERYTHING}")
    aesgen("generate", profile, "-o", "out")
    write("mine", "out/tinyos/Mine.nc")
    aesgen("generate", write("target: uno\nname: other", "other.yaml"), "-o", "out")
    assert Path("out/CMakeLists.txt").exists()
    result = aesgen("build", profile, "-o", "out", "--set", "export=cmake", "--check", "--cases=2")
    assert "library.properties is left over" in result.stderr
    aesgen("generate", profile, "-o", "out", "--set", "export=cmake")
    left = {path.name for path in Path("out").rglob("*")}
    assert left == {"aes.c", "aes.h", "other.c", "other.h", "CMakeLists.txt", "tinyos", "Mine.nc"}
