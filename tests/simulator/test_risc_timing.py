"""The pipelines' rules, each on the fewest instructions that show it."""

import pytest
from support.snippets import call, machine_with

LOAD, OTHER_LOAD = "ldr r1, [r0]", "ldr r2, [r0, #4]"
RULES = {
    "cortex_m0": {"adds r1, #1": 1, LOAD: 2, "str r1, [r0]": 2, "ldm r0!, {r1, r2, r3}": 4, "b 1f; 1:": 3},
    "cortex_m0plus": {f"{LOAD}; {OTHER_LOAD}": 4, "b 1f; 1:": 2, "cmp r0, r0; bne 1f; 1:": 2},
    "cortex_m4": {
        f"{LOAD}; {OTHER_LOAD}": 3,
        f"{LOAD}; ldr r2, [r1]": 4,
        f"adds r0, #4; {LOAD}": 4,
        f"str r0, [r0]; {LOAD}": 4,
        "ldr r1, [r0, #1]": 4,
        "ldrd r1, r2, [r0]": 3,
        "cmp r0, r0; it eq; moveq r1, r2": 2,
        ".balign 4; b 1f; 1: add.w r1, r2": 4,
    },
    "cortex_m33": {f"{LOAD}; {OTHER_LOAD}": 2, f"{LOAD}; adds r1, #1": 3, "eor r1, r1, r2, ror #8; eors r1, r2": 3},
    "rv32imc": {
        "lw a1, (a0); addi a2, a2, 1": 2,
        "lw a1, (a0); addi a1, a1, 1": 3,
        "bnez a0, 1f; 1:": 3,
        "j 1f; 1:": 2,
    },
    "rv32imac": {"lbu a1, (a0); addi a1, a1, 1": 4, "mul a1, a1, a1; addi a1, a1, 1": 6, "bnez a0, 1f; 1:": 4},
    "rv32ec": {"lw a1, (a0)": 2, "sw a1, (a0)": 2, ".balign 4; j 1f; 1: xori a1, a2, 1": 5},
}
ARM = ".syntax unified\n.thumb", "ldr r0, =words; nop; nop; .balign 4", "bx lr"
RISCV = ".option norelax", "la a0, words; .balign 4", "ret"


@pytest.mark.parametrize("cpu", RULES)
def test_cycles(cpu):
    heading, before, leave = ARM if cpu.startswith("cortex") else RISCV
    body = "".join(f"{before}\nfrom{at}: {text}\nto{at}:\n" for at, text in enumerate(RULES[cpu]))
    source = f"{heading}\n.data\n.balign 4\nwords: .word words, 0, 0\n.text\n.global aes_f\n.type aes_f, %function\n"
    with machine_with(cpu, {"f.s": f"{source}aes_f:\n{body}{leave}\n"}) as machine:
        call(machine)
        symbols, spent = machine.binary.symbols, machine.cycles_by_address()
    found = {
        text: sum(spent[address] for address in range(symbols[f"from{at}"].address, symbols[f"to{at}"].address))
        for at, text in enumerate(RULES[cpu])
    }
    assert found == RULES[cpu]
