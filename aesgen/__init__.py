"""AES firmware for MSP430, AVR, Cortex-M and RISC-V: generated, measured and verified. docs/python.md shows the API.

`__init__.pyi` lists what is public. Each name is imported on first use, so `aesgen --help` waits for no library.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
