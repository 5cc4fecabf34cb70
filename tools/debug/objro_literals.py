"""Shows strings and numbers as the literals that would make them, from their bits alone.

The layouts of small objects are GNUstep Base's, and are chosen by the name of the class.
"""

import struct

LONGEST_SHOWN = 200  # characters of a string
ESCAPES = {'"': '\\"', "\\": "\\\\"}


def printable(text: str) -> str:
    """With whatever a terminal would act on escaped."""
    return "".join(x if x.isprintable() else ascii(x)[1:-1] for x in text)


def string_literal(text: str) -> str:
    shown = printable("".join(ESCAPES.get(x, x) for x in text[:LONGEST_SHOWN]))
    return f'@"{shown}"' + ("..." if len(text) > LONGEST_SHOWN else "")


def number_text(number: int | float, is_single: bool = False) -> str:
    """The fewest digits that read back as the same number."""
    if not is_single:
        return repr(number)
    bits = struct.pack("f", number)
    shorter = (float(f"{number:.{digits}g}") for digits in range(1, 10))
    fitting = (x for x in shorter if abs(x) < 3.4028235678e38 and struct.pack("f", x) == bits)
    return repr(next(fitting, number))


def small_object_literal(class_name: str, pointer: int) -> str | None:
    """The low three bits are the tag."""
    payload = pointer >> 3
    if class_name == "NSSmallInt":
        return f"@{payload - (payload >> 60 << 61)}"
    if class_name == "GSTinyString":  # seven bits a character, from the top; the length is last
        length = min(payload & 31, 8)
        return string_literal("".join(chr(pointer >> 57 - 7 * i & 127) for i in range(length)))
    # A double gives its last three bits to the tag. They were copies of the bits before them.
    last_bits = {
        "NSSmallExtendedDouble": 7 * (payload & 1),
        "NSSmallRepeatingDouble": payload & 7,
        "NSSmallFloat": payload & 7,
    }
    if class_name not in last_bits:
        return None
    (number,) = struct.unpack("<d", struct.pack("<Q", payload << 3 | last_bits[class_name]))
    return "@" + number_text(number, is_single=class_name == "NSSmallFloat")
