"""The commands that gdb and lldb both get. Each takes the text after its name."""

from abc import abstractmethod

import objro_decode as decode

LONGEST_DESCRIPTION = 1 << 24


class Debugger(decode.Memory):
    @abstractmethod
    def evaluate(self, expression: str) -> int:
        """The value of a C expression, which may call into the program. Raises Unreadable."""


def show_class(debugger: Debugger, argument: str) -> str:
    """Show a class's ro, rw and rw_ext: objro class NAME|EXPRESSION"""
    cls = decode.class_named(debugger, argument) or debugger.evaluate(argument)
    return decode.class_report(debugger, cls) if cls else "nil"


def show_selector(debugger: Debugger, argument: str) -> str:
    """Name a selector: objro sel EXPRESSION"""
    sel = debugger.evaluate(argument)
    return decode.describe_selector(debugger, sel) if sel else "nil"


def show_object(debugger: Debugger, argument: str) -> str:
    """Show an object's class and count, without running any code: objro object EXPRESSION"""
    pointer = debugger.evaluate(argument)
    return f"{pointer:#x} {decode.describe_object(debugger, pointer)}" if pointer else "nil"


def print_object(debugger: Debugger, argument: str) -> str:
    """Print an object's description: po EXPRESSION"""
    if not (pointer := debugger.evaluate(argument)):
        return "nil"
    # A message to anything but a live object would end the program.
    try:
        summary = decode.describe_object(debugger, pointer)
    except decode.Unreadable:
        raise decode.Unreadable(f"{pointer:#x} is not an object") from None
    if summary.endswith(": freed>"):
        return f"{pointer:#x} {summary}"
    describe = debugger.symbol("objro_debugger_describe")
    text = debugger.evaluate(f"((char *(*)(unsigned long)){describe:#x})({pointer:#x}UL)")
    return debugger.string(text, LONGEST_DESCRIPTION) if text else f"{pointer:#x} {summary}"


SUBCOMMANDS = {"class": show_class, "sel": show_selector, "object": show_object}
