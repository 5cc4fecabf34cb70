"""lldb support for objro: values by name, `po`, and `step` into a method."""

import os
import re
from collections.abc import Callable
from typing import Any

import lldb  # type: ignore[import]

import objro_commands
import objro_decode
import objro_stepping
import objro_tracing
from objro_decode import Unreadable
from objro_messages import Evaluator, Kind, Value
from objro_stepping import Verdict


NO_RESULT = 0x1001  # the "error" of an expression of type void


def kind_of_pointer(pointer: Any) -> Kind:
    """A `void *`, or a pointer to any other struct, may well be an object."""
    target = pointer.GetPointeeType().GetCanonicalType()
    if is_selector(pointer, None):
        return Kind.SELECTOR
    is_struct = target.GetTypeClass() in (lldb.eTypeClassStruct, lldb.eTypeClassClass)
    if is_struct or is_object(pointer, None) or target.GetBasicType() == lldb.eBasicTypeVoid:
        return Kind.OBJECT
    if pointer.GetTypeClass() == lldb.eTypeClassBlockPointer:
        return Kind.OBJECT
    return Kind.C_STRING if target.GetUnqualifiedType().name == "char" else Kind.POINTER


def typed_value(value: Any) -> Value:
    if value.type.IsArrayType():
        value = value.GetChildAtIndex(0).AddressOf()
    kind, error = value.type.GetCanonicalType(), lldb.SBError()
    flags = kind.GetTypeFlags()
    if flags & lldb.eTypeIsPointer:
        return Value(kind_of_pointer(kind), value.GetValueAsUnsigned())
    if kind.GetBasicType() == lldb.eBasicTypeFloat:
        return Value(Kind.FLOAT, value.data.GetFloat(error, 0))
    if kind.GetBasicType() == lldb.eBasicTypeDouble:
        return Value(Kind.NUMBER, value.data.GetDouble(error, 0))
    if flags & lldb.eTypeIsEnumeration:
        flags = kind.GetEnumerationIntegerType().GetTypeFlags()
    if not flags & lldb.eTypeIsInteger:
        raise Unreadable(f"po cannot print a {value.type.name}")
    is_signed = flags & lldb.eTypeIsSigned
    return Value(Kind.NUMBER, value.signed if is_signed else value.unsigned)


class Target(objro_commands.Debugger, objro_stepping.Thread):
    def __init__(self, target: Any, thread: Any = None) -> None:
        self.target, self.process = target, target.GetProcess()
        self.thread = thread or self.process.GetSelectedThread()

    def bytes_at(self, address: int, size: int) -> bytes:
        error = lldb.SBError()
        found = self.target.ReadMemory(self.target.ResolveLoadAddress(address), size, error)
        if error.Fail() or len(found or b"") != size:
            raise Unreadable(f"cannot read memory at {address:#x}")
        return bytes(found)

    def class_sections(self) -> list[range]:
        sections = (module.FindSection("objro_classes") for module in self.target.modules)
        places = ((section.GetLoadAddress(self.target), section.size) for section in sections)
        return [range(at, at + size) for at, size in places if at != lldb.LLDB_INVALID_ADDRESS]

    def symbol(self, name: str) -> int:
        for found in self.target.FindSymbols(name):
            address = found.symbol.addr.GetLoadAddress(self.target)
            if address != lldb.LLDB_INVALID_ADDRESS:
                return int(address)
        return 0

    def value_of(self, expression: str) -> Value:
        try:
            return self.evaluate_natively(expression)
        except Unreadable as error:
            # lldb says these before it runs anything.
            if not re.search("resolve the class|no known method", str(error)):
                raise
        return Evaluator(self, self.evaluate_natively).evaluate(expression)

    def evaluate_natively(self, expression: str) -> Value:
        frame = self.thread.GetSelectedFrame()
        # A variable can be read without compiling anything, and so in a core dump too.
        value = frame.GetValueForVariablePath(expression) if expression.isidentifier() else None
        if not value or value.error.Fail():
            value = frame.EvaluateExpression(expression)
        if value.error.GetError() == NO_RESULT:
            return Value(Kind.VOID, 0)
        if not value or value.error.Fail():
            raise Unreadable((value.error.GetCString() or "there is no process").strip())
        return typed_value(value)

    @property
    def is_x86(self) -> bool:
        return bool(self.target.triple.startswith("x86"))

    def register(self, name: str) -> int:
        alias = {"x30": "lr"}.get(name, name)
        return int(self.thread.GetFrameAtIndex(0).FindRegister(alias).unsigned)

    def place(self, address: int) -> objro_stepping.Place:
        resolved = self.target.ResolveLoadAddress(address)
        library = os.path.basename(resolved.module.file.basename or "")
        is_plt = (resolved.section.name or "").startswith(".plt")
        return objro_stepping.Place(
            function="" if is_plt else resolved.symbol.name or "",
            has_source=resolved.line_entry.IsValid(),
            is_runtime=library.startswith("libobjro"),
            is_stub=is_plt or not library or library.startswith("ld-linux"),
        )


def summarize(value: Any, describe: Callable[[objro_decode.Memory, int], str]) -> str:
    number = value.GetValueAsUnsigned()
    try:
        return describe(Target(value.target), number) if number else "nil"
    except Unreadable:  # a variable that is not yet set holds anything
        return ""


def selector_summary(value: Any, _globals: Any) -> str:
    return summarize(value, objro_decode.describe_selector)


def object_summary(value: Any, _globals: Any) -> str:
    """A class is an object too. lldb shows `isa` as a Class, though it holds more than one."""
    if value.name == "isa":
        return summarize(value, objro_decode.describe_isa)
    return summarize(value, objro_decode.describe_object)


def is_selector(kind: Any, _globals: Any) -> bool:
    return kind.GetCanonicalType().name in ("SEL", "SEL *", "objc_selector *")


def is_object(kind: Any, _globals: Any) -> bool:
    plain = kind.GetCanonicalType().GetUnqualifiedType()
    is_objc = plain.GetTypeClass() == lldb.eTypeClassObjCObjectPointer
    return is_objc or plain.name in ("objc_object *", "objc_class *")


def command(show: Callable[[objro_commands.Debugger, str], str]) -> Callable[..., None]:
    def run(_debugger: Any, argument: str, context: Any, result: Any, _globals: Any) -> None:
        try:
            result.AppendMessage(show(Target(context.target), argument.strip()))
        except Unreadable as error:
            result.SetError(str(error))

    run.__doc__ = show.__doc__
    return run


COMMANDS = {name: command(show) for name, show in objro_commands.SUBCOMMANDS.items()}
show_class, show_sel, show_object = COMMANDS["class"], COMMANDS["sel"], COMMANDS["object"]
print_object = command(objro_commands.print_object)


class StepPlan:
    """Steps one line, as `thread step-in` does, but follows a send to its method."""

    def __init__(self, plan: Any, *_unused: Any) -> None:
        self.plan, thread = plan, plan.GetThread()
        self.target = Target(thread.process.target, thread)
        self.stepper = objro_stepping.Stepper(self.target)
        self.start = self.line()
        self.body = 0  # of the method or function, once that is known
        self.is_running_out = False

    def frame(self) -> Any:
        self.target.thread = self.plan.GetThread()
        return self.target.thread.GetFrameAtIndex(0)

    def line(self) -> tuple[str, int]:
        entry = self.frame().GetPCAddress().line_entry
        return str(entry.file), entry.line

    def run_to(self, address: int) -> bool:
        self.plan.QueueThreadPlanForRunToAddress(self.target.target.ResolveLoadAddress(address))
        return False

    def is_avoided(self) -> bool:
        debugger = self.target.target.GetDebugger()
        setting = debugger.GetSetting("target.process.thread.step-avoid-regexp")
        pattern = setting.GetStringValue(4096)
        return bool(pattern and re.search(pattern, self.frame().name or ""))

    def has_arrived(self) -> bool:
        frame, calls = self.frame(), self.stepper.calls
        if self.body:
            return bool(frame.pc == self.body)
        if self.is_running_out and not calls[-1].has_returned(self.target):
            return self.run_to(calls[-1].return_address)  # a recursive call got there first
        self.is_running_out = False
        verdict = self.stepper.advance()
        if verdict is Verdict.METHOD or verdict is Verdict.FUNCTION and not self.is_avoided():
            self.body = frame.pc + frame.function.prologue_size
            return self.body == frame.pc or self.run_to(self.body)
        if verdict in (Verdict.RUN_OUT, Verdict.FUNCTION):
            self.is_running_out = True
            return self.run_to(calls[-1].return_address)
        if verdict is Verdict.GO_ON:
            return False
        place = self.target.place(frame.pc)
        if place.is_runtime or not place.has_source:  # the function has returned to such code
            self.stepper.branch = objro_stepping.Branch.OTHER
            return self.run_to(frame.parent.pc)
        return self.line() != self.start and self.line()[1] != 0

    # lldb calls the rest.

    def explains_stop(self, _event: Any) -> bool:
        return bool(self.plan.GetThread().stop_reason == lldb.eStopReasonTrace)

    def should_step(self) -> bool:
        return True

    def should_stop(self, _event: Any) -> bool:
        if not self.has_arrived():
            return False
        self.plan.SetPlanComplete(True)
        return True

    def is_stale(self) -> bool:
        """Asked when something else, such as a breakpoint, has stopped the thread."""
        return True

    def stop_description(self, stream: Any) -> None:
        stream.Print("step in")


def step(debugger: Any, argument: str, context: Any, result: Any, _globals: Any) -> None:
    """Source level single step, stepping into calls and into the methods that sends reach."""
    frame = context.frame
    languages = lldb.eLanguageTypeObjC, lldb.eLanguageTypeObjC_plus_plus
    is_ours = not argument and frame.idx == 0 and frame.compile_unit.GetLanguage() in languages
    ours = f"thread step-scripted -C {__name__}.StepPlan"
    debugger.GetCommandInterpreter().HandleCommand(
        ours if is_ours else f"thread step-in {argument}", result
    )


def on_send(frame: Any, _location: Any, _globals: Any) -> bool:
    if line := objro_tracing.describe_send(Target(frame.thread.process.target, frame.thread)):
        print(line)
    return False


def trace(_debugger: Any, argument: str, context: Any, _result: Any, _globals: Any) -> None:
    for old in [point for point in context.target.breakpoints if point.MatchesName("objro_trace")]:
        context.target.BreakpointDelete(old.id)
    if argument.strip() != "off":
        point = context.target.BreakpointCreateByRegex(f"^({'|'.join(objro_tracing.MESSENGERS)})$")
        point.AddName("objro_trace")
        point.SetScriptCallbackFunction(f"{__name__}.on_send")


trace.__doc__ = objro_tracing.USAGE


def __lldb_init_module(debugger: Any, _globals: Any) -> None:
    lines = [
        'command container add -o -h "Show Objective-C selectors, classes and objects." objro',
        *(f"command script add -o -f {__name__}.show_{name} objro {name}" for name in COMMANDS),
        f"command script add -o -f {__name__}.trace objro trace",
        *(f"command unalias {name}" for name in ("po", "step", "s")),
        f"command script add -o -f {__name__}.print_object po",
        *(f"command script add -o -s current -f {__name__}.step {name}" for name in ("step", "s")),
        f"type summary add -w objro -p -r -v -F {__name__}.selector_summary"
        f" --recognizer-function {__name__}.is_selector",
        f"type summary add -w objro -p -r -F {__name__}.object_summary"
        f" --recognizer-function {__name__}.is_object",
        "type category enable objro",
    ]
    for line in lines:
        debugger.GetCommandInterpreter().HandleCommand(line, lldb.SBCommandReturnObject())
