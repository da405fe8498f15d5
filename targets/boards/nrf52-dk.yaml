description: Nordic nRF52 DK
aliases: [nrf52dk, pca10040]
base: nrf52832
