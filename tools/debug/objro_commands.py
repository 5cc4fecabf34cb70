"""The commands that gdb and lldb both get. Each takes the text after its name."""

import re
from abc import abstractmethod

import objro_decode as decode
from objro_literals import number_text
from objro_messages import Kind, Value

LONGEST_DESCRIPTION = 1 << 24
# A register, or an address in hexadecimal. Its type is a number's, but it is meant as an object.
ADDRESS = re.compile(r"\$[a-z]\w*|0x[0-9a-f]+", re.I)


class Debugger(decode.Memory):
    @abstractmethod
    def value_of(self, expression: str) -> Value:
        """A C expression or a message, which may call into the program. Raises Unreadable."""

    def evaluate(self, expression: str) -> int:
        return self.value_of(expression).address()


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


def ask_for_description(debugger: Debugger, pointer: int) -> str:
    # A message to anything but a live object would end the program.
    try:
        summary = decode.describe_object(debugger, pointer)
    except decode.Unreadable:
        raise decode.Unreadable(f"{pointer:#x} is not an object") from None
    if summary.endswith(decode.FREED):
        return f"{pointer:#x} {summary}"
    describe = debugger.symbol("objro_debugger_describe")
    text = debugger.evaluate(f"((char *(*)(unsigned long)){describe:#x})({pointer:#x}UL)")
    return debugger.string(text, LONGEST_DESCRIPTION) if text else f"{pointer:#x} {summary}"


def print_object(debugger: Debugger, argument: str) -> str:
    """Print an object's description, or any other value: po EXPRESSION"""
    value = debugger.value_of(argument)
    kind = Kind.OBJECT if ADDRESS.fullmatch(argument.strip()) else value.kind
    if kind in (Kind.NUMBER, Kind.FLOAT):
        return number_text(value.number, is_single=kind is Kind.FLOAT)
    if kind is Kind.VOID:
        return "void"
    if not (pointer := value.address()):
        return "nil" if kind is Kind.OBJECT else "NULL"
    if kind is Kind.C_STRING:
        return debugger.string(pointer, LONGEST_DESCRIPTION)
    if kind is Kind.SELECTOR:
        return decode.describe_selector(debugger, pointer)
    return ask_for_description(debugger, pointer) if kind is Kind.OBJECT else f"{pointer:#x}"


SUBCOMMANDS = {"class": show_class, "sel": show_selector, "object": show_object}
