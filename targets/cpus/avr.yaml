name: avr

word_bits: 8
size_t_bits: 16
address_bits: 16
byte_order: little
cached: false
has_cycle_model: true
bare_metal: true
has_inline_assembly: true
data_origin: 0x800000
flash_limit: 512K
registers_end: 0x60
table_alignment: 256  # so that a byte is the low half of its entry's address
table_reach: 64K
offers: [bytes, cbc, ccm, cmac, ctr, ctr32, gcm]
ghash_table_bytes: 272  # 16 multiples, and a partial product
wide_ghash_table_bytes: 512
max_clock_mhz: 32
peripherals: [avr, hooks]
instructions: [movw, lpm_to_any_register]
requires: an AVR with MOVW, and no XMEGA or AVRxt

variants:
  avr: {gcc: [avr-gcc, "-mmcu={mcu}"]}
  avr_original: {gcc: [avr-gcc, "-mmcu={mcu}"]}
  avrxm: {gcc: [avr-gcc, "-mmcu={mcu}"]}
  avrxt: {gcc: [avr-gcc, "-mmcu={mcu}"]}
flags: [-ffreestanding, -ffunction-sections, -fdata-sections]
link_time_optimization: true
c_libraries: [-lc]
arduino_architecture: avr
packages: [gcc, libc6-dev, gcc-avr, avr-libc, libsimavr-dev, libelf-dev]
simulator_libraries: [-lsimavr, -lelf]
records: avr
recorded_on: atmega2560  # the largest, with the longest return addresses
recorded_with_radio_on: micaz

variations:
  avr_original:
    instructions: []
    requires: an AVR with 32 registers, and no XMEGA
    slower_lookups: 4
    growth: 120
  avrxm:
    instructions: [movw, lpm_to_any_register, sp_holds_interrupts]
    peripherals: [xmega]
    requires: an XMEGA
  avrxt:
    instructions: [movw, lpm_to_any_register, sp_holds_interrupts]
    peripherals: []
    arduino_architecture: megaavr
    flags_for_small_flash: [-mshort-calls]
    requires: an AVRxt
