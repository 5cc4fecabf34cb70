"""Runs beside one of gdb's own steps, and cuts it short if a send reaches a method.

The thread is followed with hidden breakpoints, each of which sets the next and lets it go on. Since
we never resume the program ourselves, an editor that drives gdb sees one step and one stop. A
watchpoint on $pc would be simpler, but it makes gdb single-step every thread.
"""

import re
from collections.abc import Callable
from functools import cache

import gdb  # type: ignore[import]

from objro_decode import Unreadable
from objro_gdb_inferior import INFERIOR
from objro_stepping import Stepper, Verdict, x86_opcode_address

X86_REGISTERS = "rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15".split()
X86_BRANCH = re.compile(r"(?:(?:bnd|notrack|repz|addr32|data16|rex\S*) +)*(j\w+|call|ret|loop)")
ARM_BRANCH = re.compile(r"(b|bl|blr|br|ret\w*|b\.\w+|[ct]bn?z)(?:\s|$)")
LONGEST_STRETCH = 64  # instructions between two halts


def x86_indirect_target(pc: int, end: int) -> int:
    """Decodes the operand of a call or jump, whose text depends on gdb's settings."""
    at = x86_opcode_address(INFERIOR, pc)
    rex = INFERIOR.read("B", at - 1) if at > pc else 0
    rex = rex if rex >> 4 == 4 else 0
    mode, base = INFERIOR.read("B", at + 1) >> 6, INFERIOR.read("B", at + 1) & 7
    if mode == 0 and base == 5:
        return INFERIOR.word(end + INFERIOR.read("i", end - 4))
    address, has_base = 0, True
    if mode != 3 and base == 4:  # a scale, an index and a base follow
        sib = INFERIOR.read("B", at + 2)
        index, base = sib >> 3 & 7 | (rex & 2) << 2, sib & 7
        address = INFERIOR.register(X86_REGISTERS[index]) << (sib >> 6) if index != 4 else 0
        has_base = mode != 0 or base != 5
    address += INFERIOR.register(X86_REGISTERS[base | (rex & 1) << 3]) if has_base else 0
    if mode == 1:
        address += INFERIOR.read("b", end - 1)
    elif mode == 2 or not has_base:
        address += INFERIOR.read("i", end - 4)
    return address if mode == 3 else INFERIOR.word(address)


def branch_target(pc: int, end: int, mnemonic: str, text: str) -> int:
    if mnemonic.startswith("ret"):
        return INFERIOR.return_address()
    if mnemonic in ("br", "blr"):
        return INFERIOR.register(text.split()[1])
    if INFERIOR.is_x86 and INFERIOR.read("B", x86_opcode_address(INFERIOR, pc)) == 0xFF:
        return x86_indirect_target(pc, end)
    return int(re.findall(r"0x[0-9a-f]+", text.partition("<")[0])[-1], 16)


def next_halts(pc: int) -> set[int]:
    """Where a branch at `pc` may lead; or else the next branch."""
    architecture = gdb.selected_inferior().architecture()
    at = pc
    for _ in range(LONGEST_STRETCH):
        instruction = architecture.disassemble(at)[0]
        end, text = at + instruction["length"], instruction["asm"]
        if not (branch := (X86_BRANCH if INFERIOR.is_x86 else ARM_BRANCH).match(text)):
            at = end
        elif at != pc:
            break
        else:
            is_certain = re.fullmatch(r"jmpq?|call|ret\w*|bl?r?", branch[1])
            return {branch_target(pc, end, branch[1], text)} | (set() if is_certain else {end})
    return {at}


def reachable_halts(pc: int) -> set[int]:
    """A wild call must fault in the program, and not as gdb sets a breakpoint."""
    try:
        halts = next_halts(pc)
        for address in halts:
            INFERIOR.read("B", address)
    except (Unreadable, gdb.error):
        return set()
    return halts


def end_of_prologue(pc: int) -> int:
    """Where gdb would put a breakpoint on the function that starts here."""
    probe = gdb.Breakpoint(function=INFERIOR.place(pc).function, internal=True)
    addresses = [location.address for location in probe.locations if location.address >= pc]
    probe.delete()
    return int(min(addresses, default=pc))


@cache
def is_driven_by_editor() -> bool:
    """Whether gdb was started with its machine interface. It has no call that tells."""
    with open("/proc/self/cmdline", "rb") as arguments:
        return bool(re.search(rb"\0--?i\w*[=\0]mi\d?\0", arguments.read()))


class Trap(gdb.Breakpoint):  # type: ignore[misc]
    """A breakpoint for this thread that the user does not see."""

    def __init__(self, address: int, step: "Step") -> None:
        super().__init__(f"*{address:#x}", internal=True)
        self.step, self.thread = step, gdb.selected_thread().global_num
        self.silent = not is_driven_by_editor()  # which needs to be told where the program stopped

    def stop(self) -> bool:
        return self.step.on_halt()


class Step:
    """Each on_ method is called at a trap, and says whether the step is over."""

    running: "Step | None" = None

    def __init__(self) -> None:
        self.stepper = Stepper(INFERIOR)
        self.has_landed = False
        self.traps: dict[int, Trap] = {}  # gdb does not allow deleting one during a halt
        self.armed: set[int] = set()
        self.halt_at(reachable_halts(INFERIOR.register("pc")), self.on_branch)

    def halt_at(self, addresses: set[int], on_halt: Callable[[], bool]) -> bool:
        for address in self.armed - addresses:
            self.traps[address].enabled = False
        for address in addresses - self.armed:
            if address not in self.traps:
                self.traps[address] = Trap(address, self)
            self.traps[address].enabled = True
        self.armed, self.on_halt = addresses, on_halt
        return False

    def on_branch(self) -> bool:
        pc, verdict = INFERIOR.register("pc"), self.stepper.advance()
        if verdict is Verdict.METHOD:
            body = end_of_prologue(pc)
            return self.on_landing() if body == pc else self.halt_at({body}, self.on_landing)
        if verdict in (Verdict.RUN_OUT, Verdict.FUNCTION):  # gdb enters functions by itself
            return self.halt_at({self.stepper.calls[-1].return_address}, self.on_return)
        return self.halt_at(reachable_halts(pc), self.on_branch)

    def on_return(self) -> bool:
        return self.stepper.calls[-1].has_returned(INFERIOR) and self.on_branch()

    def on_landing(self) -> bool:
        self.has_landed = True
        return True


def end_step(_event: object = None) -> None:
    step, Step.running = Step.running, None
    for trap in step.traps.values() if step else []:
        if trap.is_valid():
            trap.delete()
    if step and step.has_landed and not is_driven_by_editor():
        gdb.write(gdb.execute("frame", to_string=True).removeprefix("#0  "))


class PrepareStep(gdb.Command):  # type: ignore[misc]
    """Lets the next `step` enter a method. gdb runs this by itself, from hook-step."""

    def invoke(self, _argument: str, _from_tty: bool) -> None:
        end_step()
        thread = gdb.selected_thread()
        if thread is not None and thread.is_stopped():
            here = INFERIOR.place(INFERIOR.register("pc"))
            if here.has_source and not here.is_runtime:
                Step.running = Step()


def install() -> None:
    PrepareStep("objro prepare-step", gdb.COMMAND_NONE)
    gdb.events.stop.connect(end_step)
    gdb.events.exited.connect(end_step)
    try:  # to keep what the user's own hook does
        body = gdb.execute("show user hook-step", to_string=True).splitlines()[1:]
    except gdb.error:
        body = []
    with gdb.with_parameter("confirm", False):
        gdb.execute("\n".join(["define hook-step", *body, "objro prepare-step", "end"]))
    # With debugging information for libobjro, gdb would stop in its entry points.
    gdb.execute("skip -rfunction ^(_?objc_|objro_|_Block_|method_invoke)", to_string=True)
