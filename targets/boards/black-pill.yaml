description: WeAct Black Pill
aliases: [blackpill]
base: stm32f411ce
