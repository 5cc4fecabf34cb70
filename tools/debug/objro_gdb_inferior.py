"""The program that gdb is debugging, in the form that the shared modules take."""

import os
import re
from functools import cache
from typing import Any

import gdb  # type: ignore[import]

import objro_commands
import objro_stepping
from objro_decode import Unreadable
from objro_messages import Evaluator, Kind, Value


@cache
def loaded_sections(name_pattern: str) -> list[range]:
    listing = gdb.execute("info files", to_string=True)
    found = set(re.findall(rf"(0x\w+) - (0x\w+) is {name_pattern}(?: in .*)?$", listing, re.M))
    return [range(int(start, 16), int(end, 16)) for start, end in sorted(found)]


def kind_of_pointer(target: Any) -> Kind:
    """A `void *`, or a pointer to any other struct, may well be an object."""
    if target.tag == "objc_selector":
        return Kind.SELECTOR
    if target.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_VOID):
        return Kind.OBJECT
    return Kind.C_STRING if target.unqualified().name == "char" else Kind.POINTER


def evaluate_c(expression: str) -> Value:
    try:
        value = gdb.parse_and_eval(expression)
        kind = value.type.strip_typedefs()
        if kind.code == gdb.TYPE_CODE_ARRAY:
            value = value[0].address
            kind = value.type
        if kind.code == gdb.TYPE_CODE_FLT:
            return Value(Kind.FLOAT if kind.sizeof == 4 else Kind.NUMBER, float(value))
        if kind.code == gdb.TYPE_CODE_PTR:
            return Value(kind_of_pointer(kind.target().strip_typedefs()), int(value))
        if kind.code == gdb.TYPE_CODE_VOID:
            return Value(Kind.VOID, 0)
        return Value(Kind.NUMBER, int(value))
    except gdb.error as error:
        raise Unreadable(str(error)) from None


class Inferior(objro_commands.Debugger, objro_stepping.Thread):
    def bytes_at(self, address: int, size: int) -> bytes:
        try:
            return bytes(gdb.selected_inferior().read_memory(address, size))
        except (gdb.error, OverflowError) as error:
            raise Unreadable(str(error)) from None

    def class_sections(self) -> list[range]:
        return loaded_sections("objro_classes")

    def symbol(self, name: str) -> int:
        try:
            return self.evaluate(f"&{name}")
        except Unreadable:
            return 0

    def value_of(self, expression: str) -> Value:
        return Evaluator(self, evaluate_c).evaluate(expression)

    @property
    def is_x86(self) -> bool:
        return "x86" in gdb.selected_inferior().architecture().name()

    def register(self, name: str) -> int:
        return int(gdb.newest_frame().read_register(name)) % (1 << 64)

    def place(self, address: int) -> objro_stepping.Place:
        # "NAME + 4 in section .text of FILE", where a method's name has a space in it.
        answer = gdb.execute(f"info symbol {address:#x}", to_string=True)
        named = re.match(r"(.*?)(?: \+ \d+)? in section ", answer)
        library = os.path.basename(gdb.solib_name(address) or "")
        return objro_stepping.Place(
            function=named[1] if named and not named[1].endswith("@plt") else "",
            has_source=gdb.find_pc_line(address).symtab is not None,
            is_runtime=library.startswith("libobjro"),
            is_stub=library.startswith("ld-linux")
            or any(address in plt for plt in loaded_sections(r"\.plt\S*"))
            or not any(address in section for section in loaded_sections(r"\S+")),
        )


INFERIOR = Inferior()
for event in gdb.events.new_objfile, gdb.events.stop:
    event.connect(lambda _: loaded_sections.cache_clear())
