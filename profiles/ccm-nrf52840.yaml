# Bluetooth or Thread frames on an nRF52840, with the table in RAM.
target: nrf52840
modes: [ccm]
workload: {bytes: 90, aad: 26}
