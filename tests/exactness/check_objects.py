#!/usr/bin/python3
"""Looks in object files for what would break the same bits everywhere: check_objects.py LD OBJDUMP LIST

Each line of LIST is a CMake target and one of its object files. A target that ends in _avx2 or _avx512 holds kernels.

- The linker keeps one copy of a weak function. If that one is a kernel's, it crashes an older CPU, so whatever other
  objects can see, or runs at start-up, holds newer instructions only if its name has the instruction set's namespace.
- A fused multiply-add rounds once where other machines round twice.
- The C library's transcendental functions differ between its versions and between CPUs.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

LABEL = re.compile(r"^[0-9a-f]+ <(.+)>:$", re.M)
SYMBOL = re.compile(r"^[0-9a-f]+ (.).{6} (\S+)\t[0-9a-f]+ (?:\.hidden )?(.+)$", re.M)
# Every VEX and EVEX mnemonic starts with v or k, apart from those of BMI.
BMI = "andn|bextr|blsi|blsmsk|blsr|bzhi|mulx|pdep|pext|rorx|sarx|shlx|shrx"
NEWER = re.compile(rf"^ *[0-9a-f]+:\t([vk]\w+|{BMI})\b", re.M)
FUSED = re.compile(r"^ *[0-9a-f]+:\t(v?fn?m(?:add|sub)\w*|fml[as])\b", re.M)
# An unoptimised build keeps xsimd's functions, whose names have its own tags. objdump leaves a very long name mangled.
OWN_NAMES = {
    "avx2": re.compile(r"tessera::avx2::|NK?7tessera4avx2|xsimd::avx2?\b"),
    "avx512": re.compile(r"tessera::avx512::|NK?7tessera6avx512|xsimd::avx512"),
}
TRANSCENDENTAL = re.compile(
    r"(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma|fma)[fl]?"
)


def disassemble(ld: str, objdump: str, path: str) -> str:
    script = Path(__file__).with_name("one_section.ld")
    with tempfile.TemporaryDirectory() as folder:
        merged = Path(folder, "merged.o")
        subprocess.run([ld, "-r", "--force-group-allocation", "-T", script, "-o", merged, path], check=True)
        return subprocess.check_output([objdump, "--syms", "-d", "--demangle", "--no-show-raw-insn", merged], text=True)


def faults(target: str, dump: str) -> Iterator[str]:
    symbols = SYMBOL.findall(dump)
    for _, section, name in symbols:
        if section == "*UND*" and TRANSCENDENTAL.fullmatch(name):
            yield f"calls the C library's {name}"

    private = {name for scope, _, name in symbols if scope == "l" and not name.startswith("_GLOBAL__sub_I")}
    isa = target.rpartition("_")[2]
    _, *functions = LABEL.split(dump)
    for name, code in zip(functions[::2], functions[1::2], strict=True):
        if fused := FUSED.search(code):
            yield f"fused multiply-add {fused[1]} in {name}"
        is_confined = name in private or (isa in OWN_NAMES and OWN_NAMES[isa].search(name))
        if not is_confined and (newer := NEWER.search(code)):
            yield f"{newer[1]} outside the instruction set's namespace, in {name}"


def main() -> int:
    ld, objdump, listing = sys.argv[1:]
    objects = [line.split(" ", 1) for line in Path(listing).read_text().splitlines() if line]
    found = [f"{path}: {fault}" for target, path in objects for fault in faults(target, disassemble(ld, objdump, path))]
    # toml++ measures the width of the numbers that it writes, which touches no pixel.
    found = [fault for fault in found if not fault.endswith("/scene_writer.cpp.o: calls the C library's log10")]
    print(*found, f"{len(found)} faults in {len(objects)} object files", sep="\n")
    return 1 if found or not objects else 0


if __name__ == "__main__":
    sys.exit(main())
