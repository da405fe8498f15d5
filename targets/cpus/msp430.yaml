name: msp430

word_bits: 16
size_t_bits: 16
address_bits: 16
byte_order: little
cached: false
has_cycle_model: true
bare_metal: true
has_inline_assembly: true
flash_limit: 64K
registers_end: 0x200
extended: [msp430x, msp430xv2]
offers: [bytes, cbc, ccm, cmac, ctr, ctr32, gcm]
ghash_table_bytes: 64
wide_ghash_table_bytes: 256
max_clock_mhz: 25
peripherals: [usart0, usci_b0, hooks, aes, aes256, multiplier]
requires: the small memory model, and msp430-elf-gcc or clang

# No hardware multiplier is assumed. clang emits only the original instruction set.
variants:
  msp430:
    gcc: [msp430-elf-gcc, -mcpu=msp430, -mhwmult=none]
    clang: [clang, --target=msp430]
  msp430x:
    gcc: [msp430-elf-gcc, -mcpu=msp430x, -mhwmult=none]
    clang: [clang, --target=msp430]
  msp430xv2:
    gcc: [msp430-elf-gcc, -mcpu=msp430xv2, -mhwmult=none]
    clang: [clang, --target=msp430]
flags: [-ffreestanding, -ffunction-sections, -fdata-sections]
c_libraries: [-lmul_none, -lmul_16]
packages: [gcc, libc6-dev, clang]
lacks_c_library: true
cross_gcc: msp430-elf
records: msp430
recorded_on: msp430f1611
recorded_with_radio_on: telosb

variations:
  large:
    size_t_bits: 20
    address_bits: 20
    model_flags: [-mlarge, -mdata-region=none]
    offers: [bytes]
    offers_of_cores: [blocks, ghash]
    slower_lookups: 1
    growth: 135
    requires: the large memory model, and msp430-elf-gcc
