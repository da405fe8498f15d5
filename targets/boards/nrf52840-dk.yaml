description: Nordic nRF52840 DK
aliases: [nrf52840dk, pca10056]
base: nrf52840
