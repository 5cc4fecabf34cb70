"""Evaluates `[receiver message]` for `po`.

gdb 13's own evaluator crashes on any message. lldb 19's cannot find a class that receives one, or
send one that the debugging information does not declare.
"""

import re
from collections.abc import Callable

import objro_decode
from objro_decode import Memory, Unreadable

# A quoted string, a keyword with its colon, a run of spaces, or any other character.
TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\w*:|\s+|\w+|.')
MACROS = {"nil": "0", "NO": "0", "YES": "1"}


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


def evaluate(memory: Memory, text: str, evaluate_c: Callable[[str], int]) -> int:
    """Arguments and results are objects, pointers or integers."""
    text = text.strip()
    if text.startswith('@"'):
        text = f"[NSString stringWithUTF8String:(char *){text[1:]}]"
    if not (text.startswith("[") and text.endswith("]")):
        return evaluate_c(MACROS.get(text, text))
    selector, (receiver, *arguments) = split_message(text)
    cls = objro_decode.class_named(memory, receiver.strip())
    register, send = memory.symbol("sel_registerName"), memory.symbol("objc_msgSend")
    values = [
        cls or evaluate(memory, receiver, evaluate_c),
        evaluate_c(f'((long (*)(const char *)){register:#x})("{selector}")'),
        *(evaluate(memory, argument, evaluate_c) for argument in arguments),
    ]
    types = ", ".join("unsigned long" for _ in values)
    return evaluate_c(f"((long (*)({types})){send:#x})({', '.join(f'{v}UL' for v in values)})")
