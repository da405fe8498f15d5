name: arm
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
instructions: [thumb2]
ghash_table_bytes: 512
requires: a little-endian Cortex-M3 or later

balanced_bytes: 3072
balanced_gain: 1.1
caller_bytes: 192
growth_of_fast_modes: 116

variants:
  cortex_m0:
    gcc: [arm-none-eabi-gcc, -mthumb, -mcpu=cortex-m0]
  cortex_m0plus:
    gcc: [arm-none-eabi-gcc, -mthumb, -mcpu=cortex-m0plus]
  cortex_m3:
    gcc: [arm-none-eabi-gcc, -mthumb, -mcpu=cortex-m3]
  cortex_m4:
    gcc: [arm-none-eabi-gcc, -mthumb, -mcpu=cortex-m4]
  cortex_m33:
    gcc: [arm-none-eabi-gcc, -mthumb, -mcpu=cortex-m33]
flags: [-ffreestanding, -ffunction-sections, -fdata-sections]
optimize_for_speed: O2
link_time_optimization: true
lacks_c_library: true
arduino_architecture: "*"
packages: [gcc, libc6-dev, gcc-arm-none-eabi]
records: armv7m
recorded_on: cortex-m4
ranked_like: [msp430]

variations:
  cortex_m0: &v6m
    instructions: []
    requires: a little-endian Cortex-M
    records: armv6m
    recorded_on: cortex-m0plus
  cortex_m0plus: *v6m
