"""Prints C that compiles only if a Python file's constants agree with libobjro's headers."""

import runpy
import sys

print('#include "runtime/class/ext.h"\n#include "runtime/debug/debugger.h"')
for name, value in runpy.run_path(sys.argv[1]).items():
    if name.startswith("_"):
        continue
    facts = {name: value}
    if isinstance(value, type):
        struct = name if name.endswith("_t") else f"struct {name}"
        facts = {
            f"sizeof({struct})" if field == "SIZE" else f"offsetof({struct}, {field})": offset
            for field, offset in vars(value).items()
            if not field.startswith("_")
        }
    for expression, number in facts.items():
        print(f'_Static_assert({expression} == {number}, "the debugger scripts have {number}");')
