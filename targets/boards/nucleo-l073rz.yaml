description: ST Nucleo-L073RZ
base: stm32l073rz
