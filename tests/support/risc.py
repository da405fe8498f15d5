"""The 32-bit CPUs."""

from aesgen.pipeline.recording import recorded_families

RECORDED = [family for family in recorded_families() if family.word_bits == 32]
EDGY = (0, 1, 31, 32, 33, 0xFF, 0x100, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF)
ROOM = {"f.s": ".text\n.balign 4\n.global aes_f\n.type aes_f, %function\naes_f: .skip 64\n"}


def halfwords(*values):
    return b"".join(value.to_bytes(2, "little") for value in values)


def register_value(random, address):
    """Often a pointer near that address."""
    pointer = address + random.randrange(-64, 64, random.choice([1, 4, 4]))
    return random.choice([pointer, pointer, random.choice(EDGY), random.randrange(64), random.getrandbits(32)])


def thumb_opcode(random):
    """Wide ones often need 0 or 15 in a field of four bits."""
    nibbles = [random.choice([0, 15, *random.sample(range(16), 4)]) for _ in range(4)]
    second = sum(nibble << 4 * at for at, nibble in enumerate(nibbles))
    first = random.choice([random.randrange(0xE800), *(random.randrange(0xE800, 0xFC00) for _ in range(2))])
    if random.random() < 0.05:  # both halves name the source of rev and clz
        first, second = random.randrange(0xFA90, 0xFAC0) & ~15 | second & 15, second & 0x0F3F | 0xF080
    return halfwords(first, second)


def riscv_opcode(random):
    major = random.choice([0x03, 0x13, 0x13, 0x17, 0x23, 0x33, 0x33, 0x33, 0x37, 0x63, 0x67, 0x6F])
    tops = [0, 0, 1, 0x20, random.getrandbits(7), random.getrandbits(2) << 5 | random.randrange(0x11, 0x18, 2)]
    wide = random.choice(tops) << 25 | random.getrandbits(18) << 7 | major
    return random.choice([wide, random.randrange(0x4000) << 2 | random.randrange(3)]).to_bytes(4, "little")
