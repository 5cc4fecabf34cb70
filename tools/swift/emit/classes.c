// A Swift class's Objective-C records, as clang would write them, for the packer to read.
#include "tools/swift/emit/emitter.h"

#include <string.h>

enum { IVAR_RECORD_SIZE = 32, METHOD_RECORD_SIZE = 24, MAX_RUN = 15 };

static unsigned emit_name(emitter_t *emitter, const char *text)
{
    void *label;
    if (g_hash_table_lookup_extended(emitter->name_labels, text, NULL, &label))
        return GPOINTER_TO_UINT(label);
    g_hash_table_insert(emitter->name_labels, (char *)text, GUINT_TO_POINTER(emitter->label_count));
    return emit_string(emitter, emitter->names, text, strlen(text));
}

static bool holds_object(const field_t *field)
{
    return is_reference(referent(field)) &&
           (!field->ownership || field->ownership == SWIFT_UNMANAGED ||
            !is_counted(referent(field)));
}

static const char *encoding_of(const field_t *field)
{
    static const char *const numbers[][4] = {[SWIFT_SIGNED] = {"c", "s", "i", "q"},
                                             [SWIFT_UNSIGNED] = {"C", "S", "I", "Q"},
                                             [SWIFT_FLOAT] = {"", "", "f", "d"},
                                             [SWIFT_BOOL] = {"B"}};
    const type_t *type = field->type;
    if (type->kind <= SWIFT_BOOL) return numbers[type->kind][__builtin_ctz(type->size)];
    return holds_object(field) ? "@" : formatted("[%uC]", type->size);
}

// Which words hold strong objects, or weak ones: each byte skips some words, then covers one.
static const char *ivar_layout(emitter_t *emitter, const type_t *type, bool weak)
{
    GString *layout = new_text();
    uint32_t word = round_up(type->instance_start, WORD) / WORD;
    EACH (field_t, field, type->fields) {
        if (!holds_object(field) || field->ownership == SWIFT_UNMANAGED ||
            !field->ownership == weak)
            continue;
        for (; field->offset / WORD - word > MAX_RUN; word += MAX_RUN)
            g_string_append_c(layout, (char)(MAX_RUN << 4));
        g_string_append_c(layout, (char)((field->offset / WORD - word) << 4 | 1));
        word = field->offset / WORD + 1;
    }
    return layout->len ? formatted(".Ls%u", emit_name(emitter, layout->str)) : "0";
}

// Offsets are read-only, which tells the packer that they cannot slide.
static void emit_ivars(emitter_t *emitter, const type_t *type, const char *name)
{
    module_t *module = emitter->module;
    EMIT(emitter->constants, ".Lv%u: .long %d,%u\n", type->id, IVAR_RECORD_SIZE, type->fields->len);
    EACH (field_t, field, type->fields) {
        const char *symbol = formatted("OBJC_IVAR_$_%s.%s", name, c_identifier(field->name));
        emit_data_symbol(emitter->offsets, variable_symbol(module, field, "Wvd"), WORD);
        emit_data_symbol(emitter->offsets, symbol, WORD);
        EMIT(emitter->offsets, ".quad %u\n", field->offset);
        unsigned label = emit_name(emitter, field->name);
        EMIT(emitter->constants, ".quad \"%s\",.Ls%u,.Ls%u\n.long %d,%u\n", symbol, label,
             emit_name(emitter, encoding_of(field)), __builtin_ctz(field->type->alignment),
             field->type->size);
    }
}

// The runtime sets up and tears down a descendant of NSObject through these.
static void emit_structors(emitter_t *emitter, const type_t *type)
{
    static const char *const methods[][3] = {{".cxx_construct", "@16@0:8", "fe"},
                                             {".cxx_destruct", "v16@0:8", "fE"}};
    EMIT(emitter->constants, ".Lx%u: .long %d,2\n", type->id, METHOD_RECORD_SIZE);
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        unsigned name = emit_name(emitter, methods[i][0]);
        EMIT(emitter->constants, ".quad .Ls%u,.Ls%u,.L%s%u\n", name,
             emit_name(emitter, methods[i][1]), methods[i][2], type->id);
    }
}

static void emit_ro_pair(emitter_t *emitter, const type_t *type, const char *name)
{
    GString *out = emitter->constants;
    bool has_structors = !(type->flags & SWIFT_COUNTED);
    unsigned flags = RO_IS_ARC | (has_structors ? RO_HAS_CXX_STRUCTORS : 0);
    unsigned label = emit_name(emitter, name), id = type->id;
    emit_ivars(emitter, type, name);
    if (has_structors) emit_structors(emitter, type);
    EMIT(out, ".Lq%u: .long %u,%d,%d,0\n.quad 0,.Ls%u,0,0,0,0,0\n", id, flags | RO_META,
         CLASS_OBJECT_SIZE, CLASS_OBJECT_SIZE, label);
    EMIT(out, ".Lr%u: .long %u,%u,%u,0\n.quad %s,.Ls%u,", id, flags, type->instance_start,
         type->instance_size, ivar_layout(emitter, type, false), label);
    EMIT(out, has_structors ? ".Lx%u" : "0", id);
    EMIT(out, ",0,.Lv%u,%s,0\n", id, ivar_layout(emitter, type, true));
}

// The packer moves each object's section, with its symbols, to zero-filled memory.
static void begin_object(GString *out, const char *symbol)
{
    EMIT(out, ".section \".data.%s\",\"aw\",@progbits\n.p2align 3\n", symbol);
}

void emit_class_records(emitter_t *emitter, type_t *type)
{
    module_t *module = emitter->module;
    GString *out = emitter->records;
    const char *name = runtime_name(module, type), *base = runtime_name(module, type->superclass);
    const char *root = type->flags & SWIFT_COUNTED ? runtime_name(module, NULL) : "NSObject";
    const char *meta = formatted("OBJC_METACLASS_$_%s", name);
    const char *object = formatted("OBJC_CLASS_$_%s", name);
    uint32_t size = type->class_size - SWIFT_CLASS_PREFIX;
    emit_ro_pair(emitter, type, name);

    begin_object(out, meta);
    emit_data_symbol(out, meta, CLASS_OBJECT_SIZE);
    emit_data_symbol(out, type_symbol(module, type, "Mm"), CLASS_OBJECT_SIZE);
    EMIT(out, ".quad \"OBJC_METACLASS_$_%s\",\"OBJC_METACLASS_$_%s\",0,0,.Lq%u\n", root, base,
         type->id);

    begin_object(out, object);
    emit_data_symbol(out, type_symbol(module, type, "Mf"), type->class_size);
    EMIT(out, ".quad 0,0,0\n");
    emit_data_symbol(out, object, size);
    emit_data_symbol(out, type_symbol(module, type, "N"), size);
    EMIT(out, ".Lm%u: .quad \"%s\",\"OBJC_CLASS_$_%s\",0,0,.Lr%u+%d,0,0\n", type->id, meta, base,
         type->id, SWIFT_DATA_BIT);
    EMIT(out, ".long %u,%d\n.quad .Ld%u,0,.Ls%u\n", type->class_size, SWIFT_CLASS_PREFIX, type->id,
         emit_name(emitter, class_declaration(type)));
    EMIT(emitter->class_list, ".quad \"%s\"\n", object);
}
