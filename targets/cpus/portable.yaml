name: portable

# The CPU is unknown, so each fact is the one that asks most of the code.
word_bits: 32
size_t_bits: 64
address_bits: 64
byte_order: either
cached: true
has_cycle_model: false
bare_metal: false
has_inline_assembly: false
requires: a C99 compiler

variants:
  portable:
    gcc: [gcc]
flags: ["-fsanitize=address,undefined", -fno-sanitize-recover=all]
optimize_for_speed: O2
cross_check: [arm-none-eabi-gcc, -mcpu=cortex-m0, -mthumb]
arduino_architecture: "*"
packages: [gcc, libc6-dev]
ranked_like: [msp430, armv6m]
