"""gdb support for objro: selectors, classes and objects by name.

It only reads memory, so it realizes no class and works on core dumps. The layouts are those of
loader/format/section.h and of loader/format/class_object.h.
"""

import re
import struct
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import gdb  # type: ignore[import]

MAGIC = b"objro\r\n\0"
HEADER_SIZE, HEADER_OBJECTS, HEADER_CLASSES, HEADER_SELECTORS = 12, 24, 32, 112
RO_NAME, RO_OBJECT, RO_SUPERCLASS, RO_LISTS, RO_SIZE, RO_META = 16, 20, 24, 40, 72, 1
CLASS_SUPERCLASS, CLASS_DATA, CLASS_MASK = 8, 32, 0x0000FFFFFFFFFFF8
ISA_FLAGS = {1: "has side data", 52: "freed", 53: "more count in a table"}
ISA_COUNT_SHIFT = 54
REASONS = ["a category", "a method", "a property", "a protocol", "a version", "demangling"]


def read(layout: str, address: int) -> tuple[int, ...]:
    size = struct.calcsize("<" + layout)
    return struct.unpack("<" + layout, gdb.selected_inferior().read_memory(address, size))


def word(address: int) -> int:
    return read("Q", address)[0]


def follow(field: int) -> int:
    """The target of a relative offset, or 0."""
    offset = read("i", field)[0]
    return field + offset if offset else 0


def items(span: int, size: int) -> range:
    start = follow(span + 4)
    return range(start, start + read("I", span)[0] * size, size)


def text(address: int) -> str:
    string = gdb.Value(address).cast(gdb.lookup_type("char").pointer()).string("utf-8", "replace")
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in string)


def symbol(name: str) -> int:
    """The address of one of libobjro's variables, or 0 if the library is stripped."""
    try:
        return int(gdb.parse_and_eval(f"(unsigned long)&{name}"))
    except gdb.error:
        return 0


@cache
def images() -> list[int]:
    """The headers in every loaded class section. Even stripped files name their sections."""
    headers = []
    listing = gdb.execute("info files", to_string=True)
    for bounds in set(re.findall(r"(0x\w+) - (0x\w+) is objro_classes\b", listing)):
        at, end = (int(bound, 16) for bound in bounds)
        while at < end:
            is_header = bytes(read("8B", at)) == MAGIC
            if is_header:
                headers.append(at)
            at += max(read("I", at + HEADER_SIZE)[0], 8) if is_header else 8
    return headers


def selector_name(sel: int) -> str | None:
    for header in images():
        slots = items(header + HEADER_SELECTORS, 8)
        for step in range(len(slots)):
            slot = slots[(sel + step) % len(slots)]
            if not follow(slot + 4):
                break
            if read("I", slot)[0] == sel & 0xFFFFFFFF:
                return text(follow(slot + 4))
    if (registered := symbol("registered_selectors")) and (table := word(registered)):
        for record in read(f"{read('I', table + 12)[0] + 1}Q", table + 16):
            if record and word(record) == sel:
                return text(record + 8)
    return None


def records(header: int) -> Iterator[int]:
    return map(follow, items(header + HEADER_CLASSES, 4))


def parts(cls: int) -> tuple[int, int, int]:
    """A class's class_ro_t, class_rw_t and class_rw_ext_t; 0 for what it lacks."""
    if rw := word(cls + CLASS_DATA) & ~7:
        link = word(rw + 8)
        return (word(link - 1), rw, link - 1) if link & 1 else (link, rw, 0)
    for header in images():
        if 0 <= cls - follow(header + HEADER_OBJECTS) < read("I", header + HEADER_OBJECTS + 4)[0]:
            for pair in records(header):
                for ro in pair, pair + RO_SIZE:
                    if follow(ro + RO_OBJECT) == cls:
                        return ro, 0, 0
    raise gdb.MemoryError(f"{cls:#x} is not a class")


def class_name(cls: int) -> str:
    ro = parts(cls)[0]
    return text(follow(ro + RO_NAME)) + (" (metaclass)" if read("I", ro)[0] & RO_META else "")


def describe_selector(sel: int) -> str:
    name = selector_name(sel)
    return f"@selector({name})" if name is not None else f"{sel:#x} (an unknown selector)"


def describe_class(cls: int) -> str:
    _, rw, ext = parts(cls)
    return f"{cls:#x} {class_name(cls)}, {'extended' if ext else 'realized' if rw else 'clean'}"


def describe_tagged(pointer: int) -> str:
    is_extended = pointer & 15 == 15
    tag = 8 + (pointer >> 4 & 255) if is_extended else (pointer & 7) - 1
    slot, shift = (tag + 8, 12) if is_extended else (pointer & 15, 4)
    classes, scramble = symbol("objro_tag_classes"), symbol("objro_tag_scramble")
    if not classes or not scramble:
        return f"{pointer:#x} <tag {tag}; its class needs libobjro's symbols>"
    payload = (pointer >> shift ^ word(scramble)) & (1 << 64 - shift) - 1
    return f"{pointer:#x} <{class_name(word(classes + 8 * slot))}: tag {tag}, payload {payload}>"


def describe_object(pointer: int) -> str:
    if pointer & 7:
        return describe_tagged(pointer)
    isa = word(pointer)
    if not isa or read("I", parts(isa & CLASS_MASK)[0])[0] & RO_META:
        return describe_class(pointer)
    if not isa & 1:
        return f"{pointer:#x} <{class_name(isa)}: raw isa>"
    flags = "".join(f", {meaning}" for bit, meaning in ISA_FLAGS.items() if isa >> bit & 1)
    count = isa >> ISA_COUNT_SHIFT
    return f"{pointer:#x} <{class_name(isa & CLASS_MASK)}: retain count {count}{flags}>"


def ivar_offset(ivar: int) -> int:
    return read("I", follow(ivar + 8) or ivar + 12)[0]


def ro_lines(ro: int) -> Iterator[str]:
    flags, start, size = read("III", ro)
    yield f"class_ro_t at {ro:#x}: flags {flags:#x}, instance_start {start}, instance_size {size}"
    if superclass := follow(ro + RO_SUPERCLASS):
        name = superclass - 1 if superclass & 1 else superclass + RO_NAME
        yield f"  superclass {text(follow(name))}"
    for method in items(ro + RO_LISTS, 16):
        yield f"  method {selector_name(word(method))} {text(follow(method + 8))}"
    for adopted in items(ro + RO_LISTS + 8, 4):
        yield f"  protocol {text(follow(follow(adopted) + 8))}"
    for ivar in items(ro + RO_LISTS + 16, 24):
        yield f"  ivar {text(follow(ivar))} {text(follow(ivar + 4))} at {ivar_offset(ivar)}"
    for attribute in items(ro + RO_LISTS + 24, 8):
        yield f"  property {text(follow(attribute))} {text(follow(attribute + 4))}"


def pointers(array: int) -> tuple[int, ...]:
    start, count = read("QI", array)
    return read(f"{count}Q", start) if count else ()


def ext_lines(ext: int) -> Iterator[str]:
    categories, methods, properties, protocols = map(pointers, range(ext + 24, ext + 88, 16))
    demangled, version, reason = read("QiI", ext + 88)
    yield f"class_rw_ext_t at {ext:#x}: first for {REASONS[reason]}, version {version}"
    yield from (f"  category {text(follow(category))}" for category in categories)
    yield from (f"  added method {selector_name(word(method))}" for method in methods)
    yield from (f"  added property {text(follow(added))}" for added in properties)
    if protocols:
        yield f"  added protocols: {len(protocols)}"
    if demangled:
        yield f"  demangled name {text(demangled)}"


def class_lines(cls: int) -> Iterator[str]:
    ro, rw, ext = parts(cls)
    yield describe_class(cls)
    yield from ro_lines(ro)
    if rw:
        flags, size, _, *relatives = read("IIQQQ", rw)
        yield f"class_rw_t at {rw:#x}: flags {flags:#x}, instance_size {size}"
        for label, relative in zip(("first_subclass", "next_sibling"), relatives):
            yield f"  {label} {class_name(relative) if relative else 'Nil'}"
    if ext:
        yield from ext_lines(ext)


def evaluate(expression: str) -> int:
    return int(gdb.parse_and_eval(expression)) % (1 << 64)


def show_class(argument: str) -> str:
    for header in images():
        for ro in records(header):
            if text(follow(ro + RO_NAME)) == argument:
                return "\n".join(class_lines(follow(ro + RO_OBJECT)))
    return "\n".join(class_lines(evaluate(argument)))


class Printer:
    def __init__(self, describe: Callable[[int], str], value: int) -> None:
        self.describe, self.value = describe, value

    def to_string(self) -> str:
        try:
            return self.describe(self.value) if self.value else "nil"
        except gdb.error:  # a variable that is not yet set holds anything
            return f"{self.value:#x}"


class InstancePrinter:
    """clang's debugging information has no offsets for ivars, so gdb alone reads them all at 0."""

    def __init__(self, value: Any) -> None:
        self.address, self.type = int(value.address), value.type.strip_typedefs()

    def to_string(self) -> str:
        return Printer(describe_object, self.address).to_string()

    def children(self) -> Iterator[tuple[str, Any]]:
        offsets = {}
        cls = word(self.address) & CLASS_MASK
        while cls:
            for ivar in items(parts(cls)[0] + RO_LISTS + 16, 24):
                offsets[text(follow(ivar))] = ivar_offset(ivar)
            cls = word(cls + CLASS_SUPERCLASS)
        for field in own_and_inherited(self.type):
            if field.name == "isa" or field.name not in offsets:
                continue
            at = self.address + offsets[field.name]
            if field.bitsize:
                yield field.name, word(at) >> field.bitpos % 8 & (1 << field.bitsize) - 1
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
    by_tag = {"objc_selector": describe_selector, "objc_class": describe_class}
    is_object = target.tag == "objc_object" or starts_with_isa(target)
    describe = by_tag.get(target.tag, describe_object if is_object else None)
    return Printer(describe, int(value) % (1 << 64)) if describe else None


class Command(gdb.Command):  # type: ignore[misc]
    def __init__(self, name: str, show: Callable[[str], str], usage: str) -> None:
        self.__doc__, self.show = usage, show
        super().__init__(f"objro {name}", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, _from_tty: bool) -> None:
        try:
            print(self.show(argument))
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


class Prefix(gdb.Command):  # type: ignore[misc]
    """Show Objective-C selectors, classes and objects."""


Prefix("objro", gdb.COMMAND_DATA, prefix=True)
Command("class", show_class, "Show a class's ro, rw and rw_ext: objro class NAME|EXPRESSION")
Command("sel", lambda x: describe_selector(evaluate(x)), "Name a selector: objro sel EXPRESSION")
Command("object", lambda x: describe_object(evaluate(x)), "Show an object: objro object EXPRESSION")
gdb.pretty_printers.append(find_printer)
for event in gdb.events.new_objfile, gdb.events.stop:
    event.connect(lambda _: images.cache_clear())
