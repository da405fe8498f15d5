description: ST STM32F4DISCOVERY
aliases: [stm32f4discovery, stm32f407g-disc1]
base: stm32f407vg
