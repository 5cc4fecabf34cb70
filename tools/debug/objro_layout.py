"""What the debugger scripts know of libobjro's memory.

Each constant has the name of a C constant, and each class that of a C struct, with the offsets of
its fields. tests/inspect/layout.py has the C compiler check every one against the headers.
"""

# loader/format/class_object.h
CLASS_SUPERCLASS, CLASS_DATA, CLASS_DATA_FLAGS = 8, 32, 7
ISA_PACKED, ISA_SIDE_DATA, ISA_ALIVE, ISA_CLASS_MASK = 1, 2, 4, 0x0000FFFFFFFFFFF8
ISA_FREED_SHIFT, ISA_SPILLED_SHIFT, ISA_COUNT_SHIFT = 52, 53, 54
TAG_MASK, TAG_BASIC_SLOTS, TAG_EXTENDED = 7, 16, 15
TAG_BASIC_PAYLOAD_SHIFT, TAG_EXTENDED_PAYLOAD_SHIFT = 4, 12

# loader/format/section.h
RO_META, CLASS_REF_IMPORT, TABLE_SELECTORS, FORMAT_ALIGNMENT = 1, 1, 2, 8


class header_t:
    size, objects, objects_size, classes, tables = 12, 24, 28, 32, 96


class span_t:
    count, items, SIZE = 0, 4, 8


class slot_t:
    hash, record, SIZE = 0, 4, 8


class import_t:
    name = 0


class class_pair_t:
    cls, meta = 0, 72


class class_ro_t:
    flags, instance_start, instance_size, name, object, superclass = 0, 4, 8, 16, 20, 24
    methods, protocols, ivars, properties = 40, 48, 56, 64


class method_t:
    sel, types, SIZE = 0, 8, 16


class ivar_t:
    name, type, variable, offset, SIZE = 0, 4, 8, 12, 24


class property_t:
    name, attributes, SIZE = 0, 4, 8


class protocol_t:
    name = 8


class category_t:
    name = 0


# loader/format/literal.h
LITERAL_UTF16, LITERAL_ENCODING_MASK = 2, 3


class narrow_literal_t:
    bytes, size = 8, 16


class wide_literal_t:
    flags, size, data, SIZE = 8, 16, 24, 32


# runtime/class/class.h and ext.h
EXTENDED_BY_CATEGORY, EXTENDED_BY_METHOD, EXTENDED_BY_PROPERTY = 0, 1, 2
EXTENDED_BY_PROTOCOL, EXTENDED_BY_VERSION, EXTENDED_BY_DEMANGLING = 3, 4, 5


class class_rw_t:
    flags, instance_size, ro_or_ext, first_subclass, next_sibling = 0, 4, 8, 16, 24


class class_rw_ext_t:
    ro, categories, added_methods, properties, protocols = 0, 24, 40, 56, 88
    demangled_name, version, reason = 120, 128, 132


class list_t:
    items, count = 0, 8


# runtime/debug/debugger.h and runtime/support/registry.h
class debugger_tables_t:
    tag_classes, tag_scramble, selectors = 0, 8, 16


class registry_table:
    mask, slots = 12, 16
