description: Blue Pill
aliases: [bluepill]
base: stm32f103c8
