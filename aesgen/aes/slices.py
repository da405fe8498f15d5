"""Bitslicing: two blocks in eight words. Word b has bit b of every byte, at bit 8 * row + 2 * column + block."""

from typing import NamedTuple

from aesgen.aes.direction import INVERSE

SBOX_CONSTANT = 0x63


class Gate(NamedTuple):
    result: str
    operation: str
    """^ or &."""
    inputs: tuple[str, str]


# The S-box without its constant, from x0 (the top bit) to x7 and from s0 to s7. The gates and their names are those of
# Boyar and Peralta, "A new combinational logic minimization technique with applications to cryptology", 2010. Their
# order is the one that a search found to need the fewest loads and stores beside 14 registers.
_CIRCUIT = """
t0 = x1 ^ x2, y13 = x0 ^ x6, y14 = x3 ^ x5, y1 = t0 ^ x7, y12 = y13 ^ y14, y8 = x0 ^ x5,
y9 = x0 ^ x3, y5 = y1 ^ x6, t1 = x4 ^ y12, y20 = t1 ^ x1, y15 = t1 ^ x5, y3 = y5 ^ y8,
y4 = y1 ^ x3, y6 = y15 ^ x7, t5 = y4 & x7, t2 = y12 & y15, t3 = y3 & y6, t6 = t5 ^ t2,
y11 = y20 ^ y9, t4 = t3 ^ t2, y10 = y15 ^ t0, t12 = y9 & y11, y17 = y10 ^ y11, t13 = y14 & y17,
y16 = t0 ^ y11, t14 = t13 ^ t12, t17 = t4 ^ t14, t21 = t17 ^ y20, y7 = x7 ^ y11, y2 = y1 ^ x0,
t10 = y2 & y7, t15 = y8 & y10, t16 = t15 ^ t12, t7 = y13 & y16, t11 = t10 ^ t7, t20 = t11 ^ t16,
t18 = t6 ^ t16, y19 = y10 ^ y8, t22 = t18 ^ y19, t8 = y5 & y1, t9 = t8 ^ t7, t19 = t9 ^ t14,
y21 = y13 ^ y16, y18 = x0 ^ y16, t24 = t20 ^ y18, t23 = t19 ^ y21, t26 = t21 & t23, t30 = t23 ^ t24,
t27 = t24 ^ t26, t31 = t22 ^ t26, t25 = t21 ^ t22, t32 = t31 & t30, t28 = t25 & t27, t33 = t32 ^ t24,
t29 = t28 ^ t22, t34 = t23 ^ t33, t35 = t27 ^ t33, t36 = t24 & t35, t38 = t27 ^ t36, t39 = t29 & t38,
t37 = t36 ^ t34, t42 = t29 ^ t33, t40 = t25 ^ t39, t43 = t29 ^ t40, z15 = t42 & y9, z6 = t42 & y11,
t41 = t40 ^ t37, z12 = t43 & y13, z4 = t40 & y1, z3 = t43 & y16, t45 = t42 ^ t41, z16 = t45 & y14,
t46 = z15 ^ z16, z17 = t41 & y8, z8 = t41 & y10, z7 = t45 & y17, z13 = t40 & y5, t52 = z7 ^ z8,
z10 = t37 & y3, z1 = t37 & y6, t55 = z16 ^ z17, t44 = t33 ^ t37, t58 = z4 ^ t46, t54 = z6 ^ z7,
t59 = z3 ^ t54, z0 = t44 & y15, t53 = z0 ^ z3, z9 = t44 & y12, z11 = t33 & y4, t62 = t52 ^ t58,
t47 = z10 ^ z11, t49 = z9 ^ z10, t63 = t49 ^ t58, t64 = z4 ^ t59, z2 = t33 & x7, t66 = z1 ^ t63,
z5 = t29 & y7, s0 = t59 ^ t63, t48 = z5 ^ z13, t51 = z2 ^ z5, t50 = z2 ^ z12, t57 = t50 ^ t53,
z14 = t29 & y2, t61 = z14 ^ t57, t65 = t61 ^ t62, t60 = t46 ^ t57, t56 = z12 ^ t48, s5 = t47 ^ t65,
s7 = t48 ^ t60, s4 = t51 ^ t66, s3 = t53 ^ t66, t67 = t64 ^ t65, s6 = t56 ^ t62, s1 = t64 ^ s3,
s2 = t55 ^ t67
"""
GATES = [
    Gate(result, operation, (first, second))
    for result, _, first, operation, second in map(str.split, _CIRCUIT.split(","))
]


def sliced_keys(round_keys: list[bytes]) -> list[list[int]]:
    """As templates/c/slices.j2 takes them: with the S-box's constant, and the odd ones before their ShiftRows."""
    sliced = []
    for number, key in enumerate(round_keys):
        stored = [key[INVERSE.source(i) if number % 2 else i] ^ SBOX_CONSTANT * (number > 0) for i in range(16)]
        places = [8 * (i % 4) + 2 * (i // 4) for i in range(16)]
        sliced.append(
            [sum(3 << at for at, byte in zip(places, stored, strict=True) if byte >> b & 1) for b in range(8)]
        )
    return sliced
