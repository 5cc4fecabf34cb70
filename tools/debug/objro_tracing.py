"""Describes sends for `objro trace`, in both gdb and lldb."""

import objro_decode as decode
from objro_stepping import Thread

FORMS = "", "_stret", "_fpret", "_fp2ret", "Super", "Super_stret", "Super2", "Super2_stret"
MESSENGERS = ["objc_msgSend" + form for form in FORMS]
USAGE = "Print every message as it is sent: objro trace [off]"

# By stack pointer, the send that each thread began last in an image's own copy of a messenger.
# After a cache miss, that copy starts the same send again in libobjro.
begun_in_copy: dict[int, tuple[int, int]] = {}


def describe_send(thread: Thread) -> str | None:
    """For a thread at the start of a messenger. None if this send has been described already."""
    place = thread.place(thread.register("pc"))
    names = ["rdi", "rsi", "rdx"] if thread.is_x86 else ["x0", "x1"]
    receiver, sel = map(thread.register, names[place.function.endswith("_stret") :][:2])
    sp = thread.register("sp")
    if not place.is_runtime:
        begun_in_copy[sp] = receiver, sel
    elif begun_in_copy.pop(sp, None) == (receiver, sel):
        return None
    is_super = "Super" in place.function
    try:
        name = decode.selector_name(thread, sel) or f"{sel:#x}"
        receiver = thread.word(receiver) if is_super else receiver
        target = f"{receiver:#x} {decode.describe_object(thread, receiver)}" if receiver else "nil"
    except decode.Unreadable as error:
        return f"a message to {receiver:#x}: {error}"
    return f"{name} to {'super of ' if is_super else ''}{target}"
