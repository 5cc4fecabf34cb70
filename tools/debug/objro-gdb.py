"""gdb support for objro: values by name, `po`, and `step` into a method."""

import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

import gdb  # type: ignore[import]

# gdb may load this file through a link in its auto-load folder.
sys.path.append(os.path.dirname(os.path.realpath(__file__)))
import objro_commands  # noqa: E402
import objro_decode  # noqa: E402
import objro_gdb_step  # noqa: E402
import objro_tracing  # noqa: E402
from objro_decode import Unreadable  # noqa: E402
from objro_gdb_inferior import INFERIOR  # noqa: E402


class Printer:
    def __init__(self, describe: Callable[[objro_decode.Memory, int], str], value: int) -> None:
        self.describe, self.value = describe, value

    def to_string(self) -> str:
        if not self.value:
            return "nil"
        try:
            text = self.describe(INFERIOR, self.value)
        except Unreadable:  # a variable that is not yet set holds anything
            return f"{self.value:#x}"
        is_selector = self.describe is objro_decode.describe_selector
        return text if is_selector else f"{self.value:#x} {text}"


class InstancePrinter:
    """clang's debugging information has no offsets for ivars, so gdb alone reads them all at 0."""

    def __init__(self, value: Any) -> None:
        self.address, self.type = int(value.address), value.type.strip_typedefs()

    def to_string(self) -> str:
        return Printer(objro_decode.describe_object, self.address).to_string()

    def children(self) -> Iterator[tuple[str, Any]]:
        try:
            offsets = objro_decode.ivar_offsets(INFERIOR, self.address)
        except Unreadable:
            return
        for field in own_and_inherited(self.type):
            if field.name == "isa" or field.name not in offsets:
                continue
            at = self.address + offsets[field.name]
            if field.bitsize:
                yield field.name, INFERIOR.word(at) >> field.bitpos % 8 & (1 << field.bitsize) - 1
            else:
                yield field.name, gdb.Value(at).cast(field.type.pointer()).dereference()


def own_and_inherited(aggregate: Any) -> Iterator[Any]:
    for field in aggregate.fields() if aggregate.code == gdb.TYPE_CODE_STRUCT else []:
        if field.is_base_class:
            yield from own_and_inherited(field.type.strip_typedefs())
        else:
            yield field


def starts_with_isa(aggregate: Any) -> bool:
    first = next(own_and_inherited(aggregate), None)
    return first is not None and first.name == "isa" and "class" in str(first.type).lower()


def find_printer(value: Any) -> Printer | InstancePrinter | None:
    pointer = value.type.strip_typedefs()
    if starts_with_isa(pointer) and value.address and pointer.tag != "objc_class":
        return InstancePrinter(value)
    if pointer.code != gdb.TYPE_CODE_PTR or value.is_optimized_out:
        return None
    target = pointer.target().strip_typedefs()
    by_tag = {
        "objc_selector": objro_decode.describe_selector,
        "objc_class": objro_decode.describe_class,
    }
    is_object = target.tag == "objc_object" or starts_with_isa(target)
    describe = by_tag.get(target.tag, objro_decode.describe_object if is_object else None)
    return Printer(describe, int(value) % (1 << 64)) if describe else None


class Command(gdb.Command):  # type: ignore[misc]
    def __init__(self, name: str, show: Callable[[objro_commands.Debugger, str], str]) -> None:
        self.__doc__, self.show = show.__doc__, show
        super().__init__(name, gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, _from_tty: bool) -> None:
        try:
            print(self.show(INFERIOR, argument))
        except Unreadable as error:
            raise gdb.GdbError(str(error)) from None


class Prefix(gdb.Command):  # type: ignore[misc]
    """Show Objective-C selectors, classes and objects."""


class SendTracer(gdb.Breakpoint):  # type: ignore[misc]
    def stop(self) -> bool:
        if line := objro_tracing.describe_send(INFERIOR):
            print(line)
        return False


class Trace(gdb.Command):  # type: ignore[misc]
    __doc__ = objro_tracing.USAGE
    tracers: list[SendTracer] = []

    def invoke(self, argument: str, _from_tty: bool) -> None:
        while self.tracers:
            self.tracers.pop().delete()
        for name in objro_tracing.MESSENGERS if argument != "off" else []:
            if INFERIOR.is_x86 or not name.endswith("ret"):
                self.tracers.append(SendTracer(function=name, internal=True))


def install() -> None:
    Prefix("objro", gdb.COMMAND_DATA, prefix=True)
    for name, show in objro_commands.SUBCOMMANDS.items():
        Command(f"objro {name}", show)
    Command("print-object", objro_commands.print_object)  # gdb's `po` is short for this
    Trace("objro trace", gdb.COMMAND_BREAKPOINTS)
    objro_gdb_step.install()
    gdb.pretty_printers.append(find_printer)


# gdb loads this file again for each run of the program.
if "objro_is_installed" not in vars(gdb):
    install()
    gdb.objro_is_installed = True
