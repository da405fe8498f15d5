# The smallest AES-128 on a RISC-V.
target: ch32v003
goal: size
