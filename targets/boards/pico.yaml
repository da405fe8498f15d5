description: Raspberry Pi Pico
aliases: [raspberry-pi-pico, rpi-pico, pi-pico, pico-w]
base: rp2040
