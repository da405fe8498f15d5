name: riscv
shares: risc

word_bits: 32
size_t_bits: 32
address_bits: 32
byte_order: little
cached: true
has_cycle_model: true
cycles_caveat: Cycles are a model of the core at zero wait states; code in a slower flash takes more.
bare_metal: true
has_inline_assembly: true
offers: [bytes]
offers_of_c_cores: [blocks, ghash, kept_ghash]
instructions: [upper_registers, multiply]
ghash_table_bytes: 512
requires: a 32-bit RISC-V with 32 registers, not RV32E

balanced_bytes: 3072
balanced_gain: 1.1
caller_bytes: 192
growth_of_fast_modes: 116

variants:
  rv32ec:
    gcc: [riscv64-unknown-elf-gcc, -march=rv32ec, -mabi=ilp32e]
  rv32imc:
    gcc: [riscv64-unknown-elf-gcc, -march=rv32imc, -mabi=ilp32]
  rv32imac:
    gcc: [riscv64-unknown-elf-gcc, -march=rv32imac, -mabi=ilp32]
  rv32imc_zkn:
    gcc: [riscv64-unknown-elf-gcc, -march=rv32imc_zkn, -mabi=ilp32]
flags: [-ffreestanding, -ffunction-sections, -fdata-sections]
optimize_for_speed: O2
link_time_optimization: true
lacks_c_library: true
arduino_architecture: "*"
packages: [gcc, libc6-dev, gcc-riscv64-unknown-elf]
records: rv32i
recorded_on: rv32imc
ranked_like: [msp430]

variations:
  rv32ec:
    instructions: []
    requires: an RV32E, which has 16 registers
    records: rv32e
    recorded_on: rv32ec
  rv32imc_zkn:
    instructions: [upper_registers, multiply, aes]
    requires: a 32-bit RISC-V with Zkn
    records: zkn
    recorded_on: rv32imc-zkn
