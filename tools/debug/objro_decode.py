"""Selectors, classes and objects by name, for both gdb and lldb.

It only reads memory, so it realizes no class and works on core dumps.
"""

import re
import struct
from abc import ABC, abstractmethod
from collections.abc import Iterator

import objro_layout as c
import objro_literals as literals
from objro_layout import class_ro_t, class_rw_ext_t, class_rw_t, header_t, ivar_t, span_t

MAGIC = b"objro\r\n\0"
REL_SIZE, WORD_SIZE, LONGEST_NAME = 4, 8, 4096
FIRST_EXTENDED_TAG = 8  # as <objro/tagged.h> numbers them
ZOMBIE_PREFIX = "_NSZombie_"
FREED = ": freed>"  # ends the description of a freed object
LITERAL_CLASS = re.compile(r"(NS|OF)ConstantString|ObjroNarrow\w*Literal")
EMPTY_LITERALS = {"__NSArray0__": "@[]", "__NSDictionary0__": "@{}"}
# GNUstep's numbers that are not small objects. Each keeps its value, in this format, after its isa.
NUMBER_FORMATS = {
    "NSBoolNumber": "i",
    "NSIntNumber": "i",
    "NSLongLongNumber": "q",
    "NSUnsignedLongLongNumber": "Q",
    "NSFloatNumber": "f",
    "NSDoubleNumber": "d",
}
REASONS = {
    c.EXTENDED_BY_CATEGORY: "a category",
    c.EXTENDED_BY_METHOD: "a method",
    c.EXTENDED_BY_PROPERTY: "a property",
    c.EXTENDED_BY_PROTOCOL: "a protocol",
    c.EXTENDED_BY_VERSION: "a version",
    c.EXTENDED_BY_DEMANGLING: "demangling",
}


class Unreadable(Exception):
    """The memory is not there, or is not what it was taken for."""


class Memory(ABC):
    """A stopped process or a core dump. Each debugger supplies the three abstract methods."""

    @abstractmethod
    def bytes_at(self, address: int, size: int) -> bytes:
        """Raises Unreadable."""

    @abstractmethod
    def class_sections(self) -> list[range]:
        """The addresses of each loaded objro_classes section. Even stripped files name it."""

    @abstractmethod
    def symbol(self, name: str) -> int:
        """The address of an exported variable or function, or 0."""

    def read(self, code: str, address: int) -> int:
        size = struct.calcsize(code)
        return int(struct.unpack("<" + code, self.bytes_at(address % (1 << 64), size))[0])

    def word(self, address: int) -> int:
        return self.read("Q", address)

    def follow(self, field: int) -> int:
        """The target of a relative offset, or 0."""
        offset = self.read("i", field)
        return field + offset if offset else 0

    def items(self, span: int, size: int) -> range:
        start = self.follow(span + span_t.items)
        return range(start, start + self.read("I", span + span_t.count) * size, size)

    def string(self, address: int, most: int = LONGEST_NAME) -> str:
        """Reads in aligned pieces, so that none crosses into a page that may not be there."""
        pieces, piece, at = [], b"", address
        while b"\0" not in piece and at - address < most:
            pieces.append(piece := self.bytes_at(at, 256 - at % 256))
            at += len(piece)
        return b"".join(pieces).partition(b"\0")[0].decode("utf-8", "replace")

    def text(self, address: int) -> str:
        return literals.printable(self.string(address))

    def text_at(self, field: int) -> str:
        return self.text(self.follow(field))

    def runtime_table(self, offset: int) -> int:
        """The address of one of the tables that libobjro lists for debuggers."""
        if tables := self.symbol("objro_debugger_tables"):
            return self.word(tables + offset)
        raise Unreadable("libobjro is not loaded")

    def headers(self) -> Iterator[int]:
        for section in self.class_sections():
            at = section.start
            while at < section.stop:
                size = 0
                if self.bytes_at(at, len(MAGIC)) == MAGIC:
                    yield at
                    size = self.read("I", at + header_t.size)
                at += max(size, c.FORMAT_ALIGNMENT)

    def class_records(self, header: int) -> Iterator[int]:
        return map(self.follow, self.items(header + header_t.classes, REL_SIZE))


def packed_selector_name(memory: Memory, sel: int) -> str | None:
    for header in memory.headers():
        table = header + header_t.tables + c.TABLE_SELECTORS * span_t.SIZE
        slots = memory.items(table, c.slot_t.SIZE)
        for step in range(len(slots)):
            slot = slots[(sel + step) % len(slots)]
            if not (name := memory.follow(slot + c.slot_t.record)):
                break
            if memory.read("I", slot + c.slot_t.hash) == sel & 0xFFFFFFFF:
                return memory.text(name)
    return None


def registered_selector_name(memory: Memory, sel: int) -> str | None:
    """Each record of the registry is a SEL followed by its name."""
    if table := memory.word(memory.runtime_table(c.debugger_tables_t.selectors)):
        count = memory.read("I", table + c.registry_table.mask) + 1
        slots = memory.bytes_at(table + c.registry_table.slots, count * WORD_SIZE)
        for (record,) in struct.iter_unpack("<Q", slots):
            if record and memory.word(record) == sel:
                return memory.text(record + WORD_SIZE)
    return None


def selector_name(memory: Memory, sel: int) -> str | None:
    return packed_selector_name(memory, sel) or registered_selector_name(memory, sel)


def clean_record(memory: Memory, cls: int) -> int:
    """The class_ro_t of a class object that is still all zeros."""
    for header in memory.headers():
        start = memory.follow(header + header_t.objects)
        if 0 <= cls - start < memory.read("I", header + header_t.objects_size):
            for pair in memory.class_records(header):
                for ro in pair + c.class_pair_t.cls, pair + c.class_pair_t.meta:
                    if memory.follow(ro + class_ro_t.object) == cls:
                        return ro
    raise Unreadable(f"{cls:#x} is not a class")


def class_parts(memory: Memory, cls: int) -> tuple[int, int, int]:
    """A class's class_ro_t, class_rw_t and class_rw_ext_t; 0 for what it lacks."""
    if not (rw := memory.word(cls + c.CLASS_DATA) & ~c.CLASS_DATA_FLAGS):
        return clean_record(memory, cls), 0, 0
    link = memory.word(rw + class_rw_t.ro_or_ext)
    ext = link - 1 if link & 1 else 0
    return memory.word(ext + class_rw_ext_t.ro) if ext else link, rw, ext


def is_metaclass(memory: Memory, cls: int) -> bool:
    return bool(memory.read("I", class_parts(memory, cls)[0] + class_ro_t.flags) & c.RO_META)


def class_name(memory: Memory, cls: int) -> str:
    name = memory.text_at(class_parts(memory, cls)[0] + class_ro_t.name)
    return name + (" (metaclass)" if is_metaclass(memory, cls) else "")


def class_named(memory: Memory, name: str) -> int:
    """A packed class, or 0."""
    for header in memory.headers():
        for ro in memory.class_records(header):
            if memory.text_at(ro + class_ro_t.name) == name:
                return memory.follow(ro + class_ro_t.object)
    return 0


def describe_selector(memory: Memory, sel: int) -> str:
    name = selector_name(memory, sel)
    return f"@selector({name})" if name is not None else f"{sel:#x} (an unknown selector)"


def describe_class(memory: Memory, cls: int) -> str:
    _, rw, ext = class_parts(memory, cls)
    return f"{class_name(memory, cls)}, {'extended' if ext else 'realized' if rw else 'clean'}"


def describe_isa(memory: Memory, isa: int) -> str:
    return describe_class(memory, isa & c.ISA_CLASS_MASK)


def describe_tagged(memory: Memory, pointer: int) -> str:
    classes = memory.runtime_table(c.debugger_tables_t.tag_classes)
    slot, shift = pointer % c.TAG_BASIC_SLOTS, c.TAG_BASIC_PAYLOAD_SHIFT
    tag, cls = (slot & c.TAG_MASK) - 1, memory.word(classes + slot * WORD_SIZE)
    # GNUstep's small objects have three bits of tag, so their class fills two slots.
    if cls and cls == memory.word(classes + (slot ^ c.TAG_MASK + 1) * WORD_SIZE):
        name = class_name(memory, cls)
        return literals.small_object_literal(name, pointer) or f"<{name}: small object>"
    if not cls and slot == c.TAG_EXTENDED:
        index, shift = pointer >> shift & 0xFF, c.TAG_EXTENDED_PAYLOAD_SHIFT
        tag = FIRST_EXTENDED_TAG + index
        cls = memory.word(classes + (c.TAG_BASIC_SLOTS + index) * WORD_SIZE)
    if not cls:
        raise Unreadable(f"{pointer:#x} is not an object: its tag has no class")
    scramble = memory.word(memory.runtime_table(c.debugger_tables_t.tag_scramble))
    payload = (pointer >> shift ^ scramble) % (1 << 64 - shift)
    return f"<{class_name(memory, cls)}: tag {tag}, payload {payload}>"


def describe_string(memory: Memory, literal: int, cls: int) -> str:
    """The size of the class tells the two layouts apart. A narrow class that libobjro made for an
    older file may inherit a wide one's size."""
    wide, narrow = c.wide_literal_t, c.narrow_literal_t
    room = memory.read("I", class_parts(memory, cls)[0] + class_ro_t.instance_size)
    is_wide = room >= wide.SIZE and class_name(memory, cls) == "NSConstantString"
    size = memory.read("I", literal + (wide.size if is_wide else narrow.size))
    size = min(size, 4 * (literals.LONGEST_SHOWN + 1))
    start = memory.word(literal + (wide.data if is_wide else narrow.bytes))
    flags = memory.read("I", literal + wide.flags) if is_wide else 0
    encoding = "utf-16-le" if flags & c.LITERAL_ENCODING_MASK == c.LITERAL_UTF16 else "utf-8"
    data = memory.bytes_at(start, size) if size else b""
    return literals.string_literal(data.decode(encoding, "replace"))


def describe_number(memory: Memory, number: int, name: str) -> str:
    code = NUMBER_FORMATS[name]
    (value,) = struct.unpack(code, memory.bytes_at(number + WORD_SIZE, struct.calcsize(code)))
    if name == "NSBoolNumber":
        return "@YES" if value else "@NO"
    return "@" + literals.number_text(value, is_single=code == "f")


def empty_literal(memory: Memory, pointer: int) -> str | None:
    """Like a clean class, it is all zeros until it is used."""
    for name, text in EMPTY_LITERALS.items():
        if (variable := memory.symbol(name)) and memory.word(variable) == pointer:
            return text
    return None


def describe_object(memory: Memory, pointer: int) -> str:
    if pointer & c.TAG_MASK:
        return describe_tagged(memory, pointer)
    isa = memory.word(pointer)
    if not isa and (empty := empty_literal(memory, pointer)):
        return empty
    if not isa or is_metaclass(memory, isa & c.ISA_CLASS_MASK):
        return describe_class(memory, pointer)
    name = class_name(memory, isa & c.ISA_CLASS_MASK)
    if name.startswith(ZOMBIE_PREFIX):
        return f"<{name.removeprefix(ZOMBIE_PREFIX)}{FREED}"
    if LITERAL_CLASS.fullmatch(name):
        return describe_string(memory, pointer, isa & c.ISA_CLASS_MASK)
    if name in NUMBER_FORMATS:
        return describe_number(memory, pointer, name)
    if not isa & c.ISA_PACKED:
        return f"<{name}: raw isa>"
    if isa >> c.ISA_FREED_SHIFT & 1:
        return f"<{name}{FREED}"
    notes = [
        f"retain count {isa >> c.ISA_COUNT_SHIFT}" if isa & c.ISA_ALIVE else "deallocating",
        "has side data" if isa & c.ISA_SIDE_DATA else "",
        "more count in a table" if isa >> c.ISA_SPILLED_SHIFT & 1 else "",
    ]
    return f"<{name}: {', '.join(filter(None, notes))}>"


def ivar_offsets(memory: Memory, instance: int) -> dict[str, int]:
    """By name, for the instance's class and its ancestors."""
    offsets: dict[str, int] = {}
    cls, seen = memory.word(instance) & c.ISA_CLASS_MASK, set()
    while cls and cls not in seen:
        seen.add(cls)
        for ivar in memory.items(class_parts(memory, cls)[0] + class_ro_t.ivars, ivar_t.SIZE):
            offsets.setdefault(memory.text_at(ivar + ivar_t.name), ivar_offset(memory, ivar))
        cls = memory.word(cls + c.CLASS_SUPERCLASS)
    return offsets


def ivar_offset(memory: Memory, ivar: int) -> int:
    return memory.read("I", memory.follow(ivar + ivar_t.variable) or ivar + ivar_t.offset)


def ro_lines(memory: Memory, ro: int) -> Iterator[str]:
    fields = class_ro_t.flags, class_ro_t.instance_start, class_ro_t.instance_size
    flags, start, size = (memory.read("I", ro + field) for field in fields)
    yield f"class_ro_t at {ro:#x}: flags {flags:#x}, instance_start {start}, instance_size {size}"
    if superclass := memory.follow(ro + class_ro_t.superclass):
        field = c.import_t.name - c.CLASS_REF_IMPORT if superclass & 1 else class_ro_t.name
        yield f"  superclass {memory.text_at(superclass + field)}"
    for method in memory.items(ro + class_ro_t.methods, c.method_t.SIZE):
        yield f"  method {method_name(memory, method)} {memory.text_at(method + c.method_t.types)}"
    for adopted in memory.items(ro + class_ro_t.protocols, REL_SIZE):
        yield f"  protocol {memory.text_at(memory.follow(adopted) + c.protocol_t.name)}"
    for ivar in memory.items(ro + class_ro_t.ivars, ivar_t.SIZE):
        name, encoding = memory.text_at(ivar + ivar_t.name), memory.text_at(ivar + ivar_t.type)
        yield f"  ivar {name} {encoding} at {ivar_offset(memory, ivar)}"
    for item in memory.items(ro + class_ro_t.properties, c.property_t.SIZE):
        name = memory.text_at(item + c.property_t.name)
        yield f"  property {name} {memory.text_at(item + c.property_t.attributes)}"


def method_name(memory: Memory, method: int) -> str | None:
    return selector_name(memory, memory.word(method + c.method_t.sel))


def rw_lines(memory: Memory, rw: int) -> Iterator[str]:
    flags, size = (memory.read("I", rw + at) for at in (class_rw_t.flags, class_rw_t.instance_size))
    yield f"class_rw_t at {rw:#x}: flags {flags:#x}, instance_size {size}"
    for field in "first_subclass", "next_sibling":
        relative = memory.word(rw + getattr(class_rw_t, field))
        yield f"  {field} {class_name(memory, relative) if relative else 'Nil'}"


def ext_lines(memory: Memory, ext: int) -> Iterator[str]:
    def listed(field: int) -> list[int]:
        start = memory.word(ext + field + c.list_t.items)
        count = memory.read("I", ext + field + c.list_t.count)
        return [memory.word(start + i * WORD_SIZE) for i in range(count)]

    reason = REASONS.get(memory.read("I", ext + class_rw_ext_t.reason), "another change")
    version = memory.read("i", ext + class_rw_ext_t.version)
    yield f"class_rw_ext_t at {ext:#x}: first for {reason}, version {version}"
    for category in listed(class_rw_ext_t.categories):
        yield f"  category {memory.text_at(category + c.category_t.name)}"
    for method in listed(class_rw_ext_t.added_methods):
        yield f"  added method {method_name(memory, method)}"
    for item in listed(class_rw_ext_t.properties):
        yield f"  added property {memory.text_at(item + c.property_t.name)}"
    if protocols := listed(class_rw_ext_t.protocols):
        yield f"  added protocols: {len(protocols)}"
    if demangled := memory.word(ext + class_rw_ext_t.demangled_name):
        yield f"  demangled name {memory.text(demangled)}"


def class_report(memory: Memory, cls: int) -> str:
    ro, rw, ext = class_parts(memory, cls)
    lines = [f"{cls:#x} {describe_class(memory, cls)}", *ro_lines(memory, ro)]
    lines += rw_lines(memory, rw) if rw else []
    lines += ext_lines(memory, ext) if ext else []
    return "\n".join(lines)
