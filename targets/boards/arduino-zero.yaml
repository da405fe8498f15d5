description: Arduino Zero
base: samd21g18
flash: {start: 0x2000, size: 248K}  # less the bootloader
