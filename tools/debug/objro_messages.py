"""Evaluates `[receiver message]` for `po`.

gdb 13's own evaluator crashes on any message. lldb 19's cannot find a class that receives one, or
send one that the debugging information does not declare. Here the receiver is asked for the
message's types, and then objc_msgSend is called as a C function of those types.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import objro_decode
from objro_decode import Memory, Unreadable

# A quoted string, a keyword with its colon, a run of spaces, or any other character.
TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\w*:|\s+|\w+|.')
MACROS = {"nil": "(void *)0", "NO": "0", "YES": "1"}


class Kind(Enum):
    OBJECT = auto()
    NUMBER = auto()
    FLOAT = auto()  # a number of single precision
    C_STRING = auto()
    SELECTOR = auto()
    POINTER = auto()
    VOID = auto()


class Value(NamedTuple):
    kind: Kind
    number: int | float

    def address(self) -> int:
        if isinstance(self.number, float):
            raise Unreadable(f"{self.number} is not an object, a pointer or an integer")
        return self.number % (1 << 64)


# By the first letter of its encoding, a type's kind and a C type that is passed in the same way.
TYPES = {
    **dict.fromkeys("@#", (Kind.OBJECT, "unsigned long")),
    **dict.fromkeys("lq", (Kind.NUMBER, "long")),
    **dict.fromkeys("LQ", (Kind.NUMBER, "unsigned long")),
    **dict.fromkeys("CB", (Kind.NUMBER, "unsigned char")),
    "c": (Kind.NUMBER, "signed char"),
    "s": (Kind.NUMBER, "short"),
    "S": (Kind.NUMBER, "unsigned short"),
    "i": (Kind.NUMBER, "int"),
    "I": (Kind.NUMBER, "unsigned int"),
    "f": (Kind.FLOAT, "float"),
    "d": (Kind.NUMBER, "double"),
    "*": (Kind.C_STRING, "unsigned long"),
    ":": (Kind.SELECTOR, "unsigned long"),
    **dict.fromkeys("^[", (Kind.POINTER, "unsigned long")),
    "v": (Kind.VOID, "long"),
}


def split_message(text: str) -> tuple[str, list[str]]:
    """The selector, and the texts of the receiver and the arguments."""
    selector, parts, depth = "", [""], 0
    for token in TOKEN.findall(text[1:-1].strip()):
        depth += (token in "([") - (token in ")]")
        if depth == 0 and token.endswith(":"):
            selector += token
            parts.append("")
        else:
            parts[-1] += token
    if selector:
        return selector, parts
    if unary := re.fullmatch(r"(.+?)\s*\b(\w+)", parts[0]):
        return unary[2], [unary[1]]
    raise Unreadable(f"{text} is not a message")


class Evaluator(NamedTuple):
    memory: Memory
    evaluate_c: Callable[[str], Value]

    def call(self, result: str, function: str, *arguments: tuple[str, str]) -> Value:
        """Each argument is a C type and an expression."""
        types = ", ".join(kind for kind, _ in arguments)
        values = ", ".join(f"({kind})({text})" for kind, text in arguments)
        address = self.memory.symbol(function)
        return self.evaluate_c(f"(({result} (*)({types})){address:#x})({values})")

    def selector(self, name: str) -> int:
        return self.call("long", "sel_registerName", ("const char *", f'"{name}"')).address()

    def argument(self, text: str, c_type: str) -> tuple[str, str]:
        value = self.evaluate(text)
        return c_type, repr(value.number) if c_type in ("float", "double") else hex(value.address())

    def send(self, text: str) -> Value:
        name, (receiver_text, *arguments) = split_message(text)
        cls = objro_decode.class_named(self.memory, receiver_text.strip())
        if not (receiver := cls or self.evaluate(receiver_text).address()):
            return Value(Kind.OBJECT, 0)
        # A message that finds no method would end the program, and so would one to a freed object.
        summary = objro_decode.describe_object(self.memory, receiver)
        if summary.endswith(objro_decode.FREED):
            raise Unreadable(f"{receiver:#x} is {summary}")
        message = [("unsigned long", hex(word)) for word in (receiver, self.selector(name))]
        if not (signature := self.call("long", "objro_debugger_signature", *message).address()):
            raise Unreadable(f"{summary} does not respond to {name}")
        letters = self.memory.string(signature)
        if not set(letters) <= TYPES.keys() or len(letters) != 1 + len(arguments):
            raise Unreadable(f"{name} has a struct, or another type that po cannot pass")
        (kind, result), *parameters = (TYPES[letter] for letter in letters)
        message += (self.argument(text, c_type) for text, (_, c_type) in zip(arguments, parameters))
        return Value(kind, self.call(result, "objc_msgSend", *message).number)

    def evaluate(self, text: str) -> Value:
        text = text.strip()
        if text.startswith('@"'):
            return self.send(f"[NSString stringWithUTF8String:(char *){text[1:]}]")
        if named := re.fullmatch(r"@selector\(\s*([\w:]+)\s*\)", text):
            return Value(Kind.SELECTOR, self.selector(named[1]))
        if text.startswith("[") and text.endswith("]"):
            return self.send(text)
        return self.evaluate_c(MACROS.get(text, text))
