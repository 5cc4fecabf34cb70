// Fuzzes the Swift front end, from source to assembly, header and advice.
#include "loader/format/swift/demangle.h"
#include "tools/swift/order.h"

#include <stdlib.h>
#include <string.h>

static void require_round_trip(module_t *module, const field_t *field)
{
    const char *symbol = variable_symbol(module, field, "");
    const char *expected = formatted("%s.%s : %s%s", field->owner->full_name, field->name,
                                     ownership_prefix(field), field->type->full_name);
    char *actual = demangle_symbol(symbol, strlen(symbol));
    if (!actual || strcmp(actual, expected) != 0) abort();
    free(actual);
}

static void compile(void *input)
{
    const GString *source = input;
    module_t *module =
        swift_module_new(NULL, source->len % 2 ? SWIFT_CPU_X86_64 : SWIFT_CPU_AARCH64);
    swift_module_add(module, "fuzz.swift", source->str, source->len);
    swift_module_check(module);
    EACH (type_t, type, module->types) {
        if (type->kind == SWIFT_ENUM) continue;
        best_field_order(type, JOB_NEW(const field_t *, type->fields->len));
        if (type->kind == SWIFT_CLASS) class_declaration(type);
        EACH (field_t, field, type->fields)
            require_round_trip(module, field);
    }
    swift_module_header(module);
    swift_module_assembly(module, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) source = g_string_new_len((const char *)data, (gssize)size);
    g_autofree char *error = job_run(compile, source);
    if (error && (!g_str_has_prefix(error, "fuzz.swift:") || !g_utf8_validate(error, -1, NULL)))
        abort();
    return 0;
}
