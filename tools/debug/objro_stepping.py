"""Makes `step` land in the method that a send reaches, for both gdb and lldb.

A send reaches its method by a jump, which a debugger does not follow. So the thread is halted at
each branch and after it, and a Stepper looks at where it is. What a messenger calls (realizing the
class, +initialize, resolvers) runs at full speed. As the Stepper only watches where the program
goes, it needs to know nothing of caches, categories, swizzling or forwarding.
"""

import re
from abc import abstractmethod
from enum import Enum, auto
from typing import NamedTuple

from objro_decode import Memory

# The assembly that finds a method and jumps to it.
MESSENGER = re.compile(r"objc_msgSend|_?objro_send|_objc_msgForward|method_invoke")
# Functions that clang calls in place of sending +alloc, +new, -release and a few others.
SHORT_CUT = re.compile(r"objc_(alloc|opt_|(retain|release|autorelease)$)")
METHOD = re.compile(r"[-+]\[")
# Methods that the runtime runs on the way to the one that was asked for.
INCIDENTAL = re.compile(r"\+\[.* initialize\]|-\[.* \.cxx_")
# A -dealloc may free a million objects without reaching the user's code.
MOST_HALTS = 2000


class Place(NamedTuple):
    """What is known of an address."""

    function: str
    has_source: bool
    is_runtime: bool  # in libobjro
    is_stub: bool  # in a PLT, the dynamic linker, or a trampoline that is in no file


class Thread(Memory):
    """The thread that is being stepped."""

    @property
    @abstractmethod
    def is_x86(self) -> bool:
        """Otherwise it is AArch64."""

    @abstractmethod
    def register(self, name: str) -> int:
        """By the CPU's name for it, or `pc` or `sp`."""

    @abstractmethod
    def place(self, address: int) -> Place:
        ...

    def return_address(self) -> int:
        """At a function's first instruction, or at its return."""
        return self.word(self.register("sp")) if self.is_x86 else self.register("x30")


class Branch(Enum):
    CALL = auto()
    INDIRECT_JUMP = auto()
    RETURN = auto()
    OTHER = auto()


def x86_opcode_address(memory: Memory, pc: int) -> int:
    """Passes over the prefixes that a branch may have, of which REX (0x4_) comes last."""
    while (byte := memory.read("B", pc)) in (0x3E, 0x66, 0x67, 0xF2, 0xF3) or byte >> 4 == 4:
        pc += 1
    return pc


def branch_at(thread: Thread, pc: int) -> Branch:
    """From the bytes, as each debugger has several ways to spell an instruction."""
    if not thread.is_x86:
        word = thread.read("I", pc)
        if word & 0xFC000000 == 0x94000000 or word & 0xFFFFFC1F == 0xD63F0000:  # bl, blr
            return Branch.CALL
        if word & 0xFFFFF000 == 0xD65F0000:
            return Branch.RETURN
        return Branch.INDIRECT_JUMP if word & 0xFFFFFC1F == 0xD61F0000 else Branch.OTHER  # br
    opcode = thread.read("B", pc := x86_opcode_address(thread, pc))
    operation = thread.read("B", pc + 1) >> 3 & 7 if opcode == 0xFF else None
    if opcode == 0xE8 or operation == 2:
        return Branch.CALL
    if opcode == 0xC3:
        return Branch.RETURN
    return Branch.INDIRECT_JUMP if operation == 4 else Branch.OTHER


class Verdict(Enum):
    IN_SENDER = auto()  # the thread is not in any call, so the debugger's usual rules apply
    GO_ON = auto()  # go on to the next halt
    RUN_OUT = auto()  # run until `calls[-1]` has returned, then ask again
    METHOD = auto()  # this is the first instruction of the method
    FUNCTION = auto()  # the same for a plain function with source; if it is unwanted, run out


class Call(NamedTuple):
    return_address: int
    sp: int  # at the callee's first instruction
    from_messenger: bool

    def has_returned(self, thread: Thread) -> bool:
        return thread.register("pc") == self.return_address and thread.register("sp") >= self.sp


class Stepper:
    """Make one where the step starts, and call advance() wherever the thread then halts."""

    def __init__(self, thread: Thread) -> None:
        self.thread = thread
        self.calls: list[Call] = []
        self.branch = branch_at(thread, thread.register("pc"))
        self.in_messenger = self.in_stub = self.in_send = False
        self.has_left = False  # the function in which the step began has returned
        self.halts = 0

    def advance(self) -> Verdict:
        thread, pc = self.thread, self.thread.register("pc")
        came_by, self.branch = self.branch, branch_at(thread, pc)
        if self.calls and self.calls[-1].has_returned(thread):
            came_by, self.in_messenger = Branch.OTHER, self.calls.pop().from_messenger
        place = thread.place(pc)
        starts_send = bool(MESSENGER.match(place.function) or SHORT_CUT.match(place.function))
        if not self.calls:
            self.in_messenger = self.in_stub = self.in_send = False
            self.halts = 0
            self.has_left |= came_by is Branch.RETURN
            is_tail_call = (starts_send or place.is_stub) and not self.has_left
            if came_by is not Branch.CALL and not is_tail_call:
                return Verdict.IN_SENDER
            came_by = Branch.CALL

        if came_by is Branch.CALL:
            call = Call(thread.return_address(), thread.register("sp"), self.in_messenger)
            self.calls.append(call)
            if self.in_messenger or self.in_stub:
                return Verdict.RUN_OUT
        self.halts += 1
        if self.halts > MOST_HALTS:
            del self.calls[1:]
            return Verdict.RUN_OUT
        self.in_send |= starts_send
        self.in_stub = place.is_stub
        if MESSENGER.match(place.function):
            self.in_messenger = True
        elif came_by in (Branch.CALL, Branch.INDIRECT_JUMP) and not place.is_stub:
            return self.enter_function(place, starts_send)
        return Verdict.GO_ON

    def enter_function(self, place: Place, starts_send: bool) -> Verdict:
        is_sent, self.in_messenger = self.in_messenger, False
        if starts_send or (place.is_runtime and self.in_send):
            return Verdict.GO_ON
        if place.is_runtime or not place.has_source:
            return Verdict.RUN_OUT
        if not self.in_send:
            return Verdict.FUNCTION
        is_method = is_sent or METHOD.match(place.function)
        is_incidental = len(self.calls) > 1 and INCIDENTAL.match(place.function)
        return Verdict.METHOD if is_method and not is_incidental else Verdict.RUN_OUT
