description: Raspberry Pi Pico 2
aliases: [pico2, raspberry-pi-pico-2, rpi-pico-2, pi-pico-2, pico-2-w]
base: rp2350
