// A header that gives C, C++ and Objective-C the module's types, byte for byte, and its globals.
#include "tools/swift/module.h"

#include <string.h>

typedef struct {
    module_t *module;
    GString *out;
    GHashTable *names;   // every name that the header declares
    GHashTable *defined; // full names of types
} writer_t;

#define PUT(writer, ...) g_string_append_printf((writer)->out, __VA_ARGS__)

static void put_type(const writer_t *writer, const type_t *type);

static const char *name_in_c(const type_t *type)
{
    if (g_str_equal(type->spelling, "id")) return "id_";
    return c_identifier(g_strdelimit((char *)formatted("%s", type->spelling), ".", '_'));
}

static const char *claim_name(const writer_t *writer, place_t place, const char *name)
{
    if (!g_hash_table_add(writer->names, (char *)name))
        refuse(place, "in C, this and another declaration would both be '%s'", name);
    return name;
}

static const char *claim_joined(const writer_t *writer, place_t place, const char *first,
                                const char *second)
{
    return claim_name(writer, place, formatted("%s_%s", first, second));
}

static void put_field_type(const writer_t *writer, const field_t *field)
{
    if (!field->ownership) {
        put_type(writer, field->type);
    } else if (field->ownership != SWIFT_UNMANAGED && is_counted(referent(field))) {
        PUT(writer, field->ownership == SWIFT_WEAK ? "WeakReference " : "UnownedReference ");
    } else {
        put_type(writer, field->type);
        PUT(writer,
            field->ownership == SWIFT_UNMANAGED ? "OBJRO_UNRETAINED " : "OBJRO_SWIFT_OBJC_WEAK ");
    }
}

// `end` is where the last field ended; null for ivars, whose offsets are found at run time.
static void put_fields(const writer_t *writer, const type_t *type, uint32_t *end, bool on_lines)
{
    const char *indent = on_lines ? "    " : " ", *after = on_lines ? "\n" : "";
    EACH (field_t, field, type->fields) {
        if (!field->type->size) continue;
        if (end && field->offset > *end)
            PUT(writer, "%suint8_t _objro_padding%u[%u];%s", indent, *end, field->offset - *end,
                after);
        if (end) *end = field->offset + field->type->size;
        PUT(writer, "%s", indent);
        put_field_type(writer, field);
        // The calls that load a weak or unowned reference take its address.
        if (field->is_constant && !field->ownership && type->kind == SWIFT_CLASS)
            PUT(writer, "const ");
        if (field->name)
            PUT(writer, "%s;%s", c_identifier(field->name), after);
        else
            PUT(writer, "_%u;%s", field->index, after);
    }
}

// A struct's C size is its Swift size, not its stride, so that assigning one spares what follows.
static void put_struct(const writer_t *writer, const type_t *type, const char *tag)
{
    if (type->size == stride_of(type))
        PUT(writer, "struct __attribute__((aligned(%u))) %s{", type->alignment, tag);
    else
        PUT(writer, "struct __attribute__((packed)) %s{", tag);

    const type_t *payload = payload_of(type);
    if (!payload) {
        if (*tag) PUT(writer, "\n");
        put_fields(writer, type, &(uint32_t){0}, *tag);
    } else if (payload->size && !payload->spare.count && payload->size < type->size &&
               !(payload->flags & SWIFT_NEEDS_DESTROY)) {
        PUT(writer, " ");
        put_type(writer, payload);
        PUT(writer, "value; uint%u_t tag;", 8 * (type->size - payload->size));
    } else {
        PUT(writer, " uint8_t bytes[%u];", type->size);
    }
    PUT(writer, *tag && !payload ? "} " : " } ");
}

static void put_type(const writer_t *writer, const type_t *type)
{
    static const char *const plain[SWIFT_CLASS + 1] = {[SWIFT_BOOL] = "bool ",
                                                       [SWIFT_STRING] = "SwiftString ",
                                                       [SWIFT_COLLECTION] = "void *",
                                                       [SWIFT_FUNCTION] = "SwiftFunction ",
                                                       [SWIFT_ANY] = "SwiftAny ",
                                                       [SWIFT_ANY_OBJECT] = "SwiftAnyObject ",
                                                       [SWIFT_OBJC_CLASS] = "SwiftAnyObject "};
    const type_t *wrapped = type->kind == SWIFT_OPTIONAL ? payload_of(type) : NULL;
    if (plain[type->kind])
        PUT(writer, "%s", plain[type->kind]);
    else if (type->kind == SWIFT_FLOAT)
        PUT(writer, type->size == sizeof(float) ? "float " : "double ");
    else if (type->kind < SWIFT_FLOAT)
        PUT(writer, "%sint%u_t ", type->kind == SWIFT_UNSIGNED ? "u" : "", 8 * type->size);
    else if (type->place.at)
        PUT(writer, "%s %s", name_in_c(type), type->kind == SWIFT_CLASS ? "*" : "");
    else if (wrapped && (is_reference(wrapped) ||
                         (wrapped->kind >= SWIFT_STRING && wrapped->kind <= SWIFT_ANY)))
        put_type(writer, wrapped); // nil is a null pointer
    else
        put_struct(writer, type, "");
}

static void put_cases(const writer_t *writer, const type_t *type, const char *name)
{
    if (!type->fields->len) return;
    PUT(writer, "enum {\n");
    EACH (field_t, field, type->fields)
        PUT(writer, "    %s = %u,\n", claim_joined(writer, field->place, name, field->name),
            field->index);
    PUT(writer, "};\n");
}

// Defines the structs and enums that a value of this type holds, and then the type itself.
static void define_value(const writer_t *writer, const type_t *type)
{
    if (type->kind < SWIFT_TUPLE || type->kind == SWIFT_CLASS ||
        !g_hash_table_add(writer->defined, (char *)type->full_name))
        return;
    EACH (field_t, field, type->fields)
        if (field->type) define_value(writer, field->type);
    if (!type->place.at) return;

    const char *name = claim_name(writer, type->place, name_in_c(type));
    const type_t *payload = payload_of(type);
    PUT(writer, "\ntypedef ");
    if (!type->size)
        PUT(writer, "struct %s ", name);
    else if (type->kind == SWIFT_ENUM && !(payload && payload->size))
        PUT(writer, "uint%u_t ", 8 * type->size);
    else
        put_struct(writer, type, formatted("%s ", name));
    PUT(writer, "%s;\n", name);
    if (type->kind == SWIFT_ENUM) put_cases(writer, type, name);
}

static void put_all_fields(const writer_t *writer, const type_t *type, uint32_t *end)
{
    const type_t *base = swift_superclass(type);
    if (base) put_all_fields(writer, base, end);
    put_fields(writer, type, end, true);
}

static void define_class(const writer_t *writer, const type_t *type)
{
    if (!g_hash_table_add(writer->defined, (char *)type->full_name)) return;
    const type_t *parent = swift_superclass(type);
    if (parent) define_class(writer, parent);
    const char *name = name_in_c(type);
    const char *base = parent             ? name_in_c(parent)
                       : type->superclass ? type->superclass->name
                                          : "SwiftObject";
    PUT(writer, "\n#ifdef __OBJC__\nOBJRO_SWIFT_CLASS(\"%s\")\n@interface %s : %s {\n@public\n",
        runtime_name(writer->module, type), name, base);
    put_fields(writer, type, NULL, true);
    bool counted = type->flags & SWIFT_COUNTED;
    PUT(writer, "}\n@end\n#else\nstruct %s {\n    %s;\n", name,
        counted ? "HeapObject _header" : "uintptr_t isa");
    put_all_fields(writer, type, &(uint32_t){counted ? SWIFT_OBJECT_HEADER : sizeof(void *)});
    PUT(writer, "};\n#endif\n");
}

static void declare_functions(const writer_t *writer, type_t *type)
{
    module_t *module = writer->module;
    const char *name = name_in_c(type);
    PUT(writer, "OBJC_EXTERN const Metadata *%s(void) OBJRO_SWIFT_SYMBOL(\"%s\");\n",
        claim_joined(writer, type->place, name, "metadata"), type_symbol(module, type, "Ma"));
    if (type->kind == SWIFT_CLASS && type->flags & SWIFT_CONSTRUCTIBLE)
        PUT(writer, "OBJC_EXTERN OBJC_RETURNS_RETAINED %s *%s(void) OBJRO_SWIFT_SYMBOL(\"%s\");\n",
            name, claim_joined(writer, type->place, name, "new"), init_symbol(module, type, "fC"));
}

static void declare_global(const writer_t *writer, const field_t *global)
{
    if (!global->type->size) return;
    const char *name = claim_joined(writer, global->place, writer->module->name, global->name);
    // C++ lets no other file define a variable whose type has no name.
    const char *type_name = claim_joined(writer, global->place, name, "type");
    PUT(writer, "typedef ");
    put_field_type(writer, global);
    PUT(writer, "%s;\nOBJC_EXTERN %s %s OBJRO_SWIFT_SYMBOL(\"%s\");\n", type_name, type_name, name,
        variable_symbol(writer->module, global, ""));
}

const GString *swift_module_header(swift_module_t *module)
{
    const writer_t *writer = &(writer_t){module, new_text(), new_table(), new_table()};
    PUT(writer,
        "/* The Swift module %s. Written by objro; do not edit. */\n"
        "#pragma once\n\n#include <objro/swift.h>\n\n"
        "#pragma GCC diagnostic push\n#ifndef __clang__\n"
        "#pragma GCC diagnostic ignored \"-Wpacked-not-aligned\"\n#endif\n\n",
        module->name);
    EACH (type_t, type, module->types) {
        if (type->kind != SWIFT_CLASS) continue;
        const char *name = claim_name(writer, type->place, name_in_c(type));
        PUT(writer, "OBJRO_SWIFT_FORWARD(%s);\n", name);
    }
    EACH (type_t, type, module->types)
        define_value(writer, type);
    EACH (type_t, type, module->types)
        if (type->kind == SWIFT_CLASS) define_class(writer, type);
    PUT(writer, "\n");
    EACH (type_t, type, module->types)
        declare_functions(writer, type);
    EACH (field_t, global, module->globals)
        declare_global(writer, global);
    return g_string_append(writer->out, "\n#pragma GCC diagnostic pop\n");
}
