"""Compiles other people's files where they are, finds what they define, and links any part of that."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Symbol, SymbolTableSection

from aesgen.errors import InputError, explaining_os_errors
from aesgen.planning.plan import Plan
from aesgen.toolchain.binary import Binary, unmangled
from aesgen.toolchain.compiler import Workshop, command_of, workshop
from aesgen.toolchain.linking import BARE_METAL, harness_files
from aesgen.toolchain.process import ToolError, locate

C, CPP = "c", "c++"
LANGUAGES = {".c": C, ".cpp": CPP, ".cc": CPP, ".cxx": CPP, ".s": "assembler", ".S": "assembler-with-cpp"}
HEADERS = {".h": C, ".hpp": CPP, ".hh": CPP}
# C++ is built as Arduino builds it.
DIALECTS = {C: ["-std=gnu11"], CPP: ["-std=gnu++14", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"]}
# For a cross compiler that comes without a C library.
LIBRARY = {
    "the-library.c": "string.c.j2",
    "string.h": "string.h.j2",
    **dict.fromkeys(("assert.h", "inttypes.h", "stdio.h", "stdlib.h"), "bare.h.j2"),
}


@dataclass(frozen=True)
class Unit:
    path: Path
    language: str
    object_file: str
    """Named by a number, since two sources may have one name."""
    definitions: dict[str, Symbol]
    """What it exports, by the name in its source."""


class Objects:
    def __init__(self, shop: Workshop, files: Sequence[Path], flags: Sequence[str]) -> None:
        self._shop, self._plan = shop, shop.plan
        paths = list(dict.fromkeys(path.absolute() for path in files))
        languages = {path: _language_of(path) for path in paths}
        # The compiler runs in a folder of its own.
        own = [flag[:2] + str(Path(flag[2:]).absolute()) if flag.startswith(("-I", "-L")) else flag for flag in flags]
        self._flags = [*(f"-I{folder}" for folder in dict.fromkeys(path.parent for path in paths)), "-I.", *own]
        self._headers = [(path, languages[path]) for path in paths if path.suffix.lower() in HEADERS]
        self._sizes: dict[tuple[str, Path], int | None] = {}
        sources = [path for path in paths if path.suffix.lower() not in HEADERS]
        self.units = [self._compiled(path, languages[path], f"{number}.o") for number, path in enumerate(sources)]
        self._require_no_clash()

    @cached_property
    def cpp_compiler(self) -> str:
        """The profile's, or else another: GCC can be built without C++, as aesgen builds it."""
        for compiler in (self._plan.options.compiler, *self._plan.target.compilers):
            command = command_of(self._plan, compiler)
            with suppress(ToolError):
                if locate(command[0]):
                    self._shop.run([*command, "-x", CPP, "-E", "the-probe.c"])
                    return compiler
        raise InputError(f"no compiler here takes C++ for {self._plan.target.name}. Try: aesgen setup")

    def unit_with(self, function: str) -> Unit | None:
        """Functions and types go without the profile's prefix."""
        return next((unit for unit in self.units if f"{self._plan.name}_{function}" in unit.definitions), None)

    def knows_context(self, unit: Unit) -> bool:
        return unit.language in DIALECTS and self._size_in("ctx", unit.path, unit.language) is not None

    def sizeof(self, type_name: str, function: str) -> int:
        """As the file that defines the function sees it. For assembly, as any other file or a header beside it does."""
        definer = self.unit_with(function)
        assert definer
        places = [(unit.path, unit.language) for unit in (definer, *self.units) if unit.language in DIALECTS]
        for path, language in (*places, *self._headers, *((each, C) for each in definer.path.parent.glob("*.h"))):
            if size := self._size_in(type_name, path, language):
                return size
        raise InputError(f"one of the files, or a header beside them, has to typedef {self._plan.name}_{type_name}")

    def link(self, plan: Plan, roots: Iterable[str] = ()) -> Binary:
        """With the functions of the plan's API or only the `roots` among them, and all that those need."""
        functions = {name: plan.api.functions[name] for name in roots or plan.api.functions}
        users = {each.type: name for name, one in plan.api.functions.items() for each in one.parameters}
        exported = {name: symbol.name for unit in self.units for name, symbol in unit.definitions.items()}
        facts = {
            "sizes": {name: self.sizeof(name, "init" if name == "ctx" else users[name]) for name in plan.api.types},
            "symbols": {name: exported[f"{plan.name}_{name}"] for name in functions},
        }
        self._shop.write(harness_files(plan, "", functions.values(), {}, facts))
        library = [self._library] if plan.family.lacks_c_library else []
        objects = [*(unit.object_file for unit in self.units), *library]
        linking = [*BARE_METAL, *plan.family.c_libraries, "-lgcc", *self._flags]
        self._shop.run([*command_of(plan, "gcc"), "-Os", "the-harness.c", *objects, *linking, "-o", "the-program"])
        return Binary((self._shop.folder / "the-program").read_bytes(), plan, functions, {})

    @cached_property
    def _library(self) -> str:
        return self._compiled(self._shop.folder / "the-library.c", C, "the-library.o").object_file

    def _compiled(self, path: Path, language: str, object_file: str, *more: str) -> Unit:
        plan = self._plan
        compiler = command_of(plan, self.cpp_compiler if language == CPP else plan.options.compiler)
        flags = [f"-{plan.options.optimize}", *plan.family.flags, *DIALECTS.get(language, ()), "-w", *self._flags]
        self._shop.run([*compiler, *flags, *more, "-x", language, "-c", str(path), "-o", object_file])
        with ELFFile.load_from_path(str(self._shop.folder / object_file)) as elf:
            table = elf.get_section_by_name(".symtab")
            symbols = list(table.iter_symbols()) if isinstance(table, SymbolTableSection) else []
        exported = [each for each in symbols if each["st_info"]["bind"] != "STB_LOCAL"]
        definitions = {unmangled(each.name): each for each in exported if each["st_shndx"] != "SHN_UNDEF"}
        return Unit(path, language, object_file, definitions)

    def _size_in(self, type_name: str, path: Path, language: str) -> int | None:
        if (type_name, path) not in self._sizes:
            self._sizes[type_name, path] = None
            flags = "-include", str(path), f"-DTHE_TYPE={self._plan.name}_{type_name}"
            with suppress(ToolError):
                probe = self._compiled(self._shop.folder / "the-probe.c", language, "the-probe.o", *flags)
                self._sizes[type_name, path] = probe.definitions["harness_sizeof"]["st_size"]
        return self._sizes[type_name, path]

    def _require_no_clash(self) -> None:
        owners: dict[str, Path] = {}
        for unit in self.units:
            for name, symbol in unit.definitions.items():
                is_strong = symbol["st_info"]["bind"] == "STB_GLOBAL" and symbol["st_shndx"] != "SHN_COMMON"
                if is_strong and (owner := owners.setdefault(symbol.name, unit.path)) != unit.path:
                    is_ours = name.startswith(f"{self._plan.name}_")
                    way_out = "Give the adapter another prefix, and name it with --name" if is_ours else "Leave one out"
                    raise InputError(f"{owner} and {unit.path} both define {name}. {way_out}")


@contextmanager
def compiled(plan: Plan, files: Sequence[Path], flags: Sequence[str]) -> Iterator[Objects]:
    """What a compiler or the linker refuses is an InputError."""
    if any(flag.startswith("-flto") for flag in flags):
        raise InputError("-flto merges the functions that are to be measured; leave it out")
    further = {"the-probe.c": "probe.c.j2", "new": "new.j2"} | (LIBRARY if plan.family.lacks_c_library else {})
    try:
        with workshop(plan, harness_files(plan, "", (), further)) as shop:
            yield Objects(shop, files, flags)
    except ToolError as error:
        raise InputError(str(error)) from None


@explaining_os_errors()
def _language_of(path: Path) -> str:
    known = LANGUAGES | HEADERS
    if path.is_dir():
        raise InputError(f"{path} is a folder; name the files in it")
    if not (language := known.get(path.suffix) or known.get(path.suffix.lower())):
        raise InputError(f"{path.name}: expected a file that ends in one of {' '.join(known)}")
    with path.open("rb") as file:
        if b"\0" in file.read(256):
            raise InputError(f"{path.name} is UTF-16 or no text, which compilers do not read; save it as UTF-8")
    return language
