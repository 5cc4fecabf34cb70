// The shape of the assembly file: its sections, symbols and strings.
#include "tools/swift/emit/emitter.h"

#include <elf.h>
#include <string.h>

#define OBJRO_UNPACKED "\"objro: link with objro-cc, or run objro pack on this object first\""

static void emit_quoted(GString *out, const char *text, size_t length)
{
    g_string_append_c(out, '"');
    for (size_t i = 0; i < length; i++) {
        if (g_ascii_isprint(text[i]) && text[i] != '"' && text[i] != '\\')
            g_string_append_c(out, text[i]);
        else
            EMIT(out, "\\%03o", (unsigned char)text[i]);
    }
    g_string_append(out, "\"\n");
}

unsigned emit_string(emitter_t *emitter, GString *section, const char *text, size_t length)
{
    EMIT(section, ".Ls%u: .asciz ", emitter->label_count);
    emit_quoted(section, text, length);
    return emitter->label_count++;
}

void emit_symbol(GString *out, const char *symbol, const char *kind)
{
    EMIT(out, ".globl \"%s\"\n.type \"%s\", @%s\n\"%s\":\n", symbol, symbol, kind, symbol);
}

void emit_data_symbol(GString *out, const char *symbol, uint32_t size)
{
    EMIT(out, ".protected \"%s\"\n.size \"%s\", %u\n", symbol, symbol, size);
    emit_symbol(out, symbol, "object");
}

// Says that every function has a landing pad. Without this note, the linker would turn CET or BTI
// off for the whole image.
static void emit_property_note(GString *out, swift_cpu_t cpu)
{
    bool is_x86 = cpu == SWIFT_CPU_X86_64;
    EMIT(out,
         ".section .note.gnu.property,\"a\",@note\n.p2align 3\n.long 4,16,%d\n.asciz "
         "\"GNU\"\n.long %#x,4,%u,0\n",
         NT_GNU_PROPERTY_TYPE_0,
         is_x86 ? GNU_PROPERTY_X86_FEATURE_1_AND : GNU_PROPERTY_AARCH64_FEATURE_1_AND,
         is_x86 ? GNU_PROPERTY_X86_FEATURE_1_IBT | GNU_PROPERTY_X86_FEATURE_1_SHSTK
                : GNU_PROPERTY_AARCH64_FEATURE_1_BTI);
}

static GString *new_section(const char *directive)
{
    return g_string_append(new_text(), directive);
}

const GString *swift_module_assembly(swift_module_t *module, unsigned file_index)
{
    if (module->unconstructible) job_fail("%s", module->unconstructible);
    const source_t *source = module->sources->pdata[file_index];
    emitter_t *emitter = &(emitter_t){
        module,
        source,
        // No thunk has a frame, so one unwinding rule serves them all.
        .thunks = new_section(".text\n.p2align 2\n.cfi_startproc\n"),
        .code = new_section(".cfi_endproc\n"),
        .offsets = new_section(".section .rodata\n.p2align 3\n"),
        .constants = new_text(),
        .class_list = new_text(),
        .name_labels = new_table(),
        .descriptors = new_section(".section .rodata\n"),
        .strings = new_section(".section .rodata\n"),
        .storage = new_section(".bss\n.p2align 3\n"),
        .names = new_section(".section .rodata.str1.1,\"aMS\",@progbits,1\n"),
        .records = new_text(),
        .described = job_list(),
        .labels = new_table(),
    };
    EACH (type_t, type, source->types) {
        descriptor_of(emitter, type);
        emit_functions(emitter, type);
        if (type->kind == SWIFT_CLASS) emit_class_records(emitter, type);
    }
    // As in <objro/unpacked.h>: a link that skips the packer fails, with this as its message.
    if (emitter->records->len) {
        g_string_prepend(emitter->constants, ".section objc_const,\"aw\",@progbits\n.p2align 3\n");
        g_string_prepend(emitter->class_list,
                         ".section objc_classlist,\"aw\",@progbits\n.p2align 3\n");
        EMIT(emitter->records, ".section objc_unpacked,\"aR\",@progbits\n.hidden %s\n.long %s-.\n",
             OBJRO_UNPACKED, OBJRO_UNPACKED);
    }
    emit_globals(emitter);
    // The list grows as descriptors name their fields' types.
    for (unsigned i = 0; i < emitter->described->len; i++)
        emit_descriptor(emitter, emitter->described->pdata[i]);

    // With a file of its own named, `clang -g` does not describe the assembly's scratch file.
    GString *out = g_string_append(new_text(), ".file 1 ");
    emit_quoted(out, source->path, strlen(source->path));
    const GString *parts[] = {emitter->thunks,      emitter->code,      emitter->offsets,
                              emitter->descriptors, emitter->strings,   emitter->storage,
                              emitter->names,       emitter->constants, emitter->class_list,
                              emitter->records};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_append_len(out, parts[i]->str, parts[i]->len);
    emit_property_note(out, module->cpu);
    return g_string_append(out, ".section .note.GNU-stack,\"\",@progbits\n");
}
