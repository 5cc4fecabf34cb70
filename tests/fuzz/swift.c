// Fuzzes the Swift front end: surveys a source and prints its layouts, and then compiles it.
#include "loader/format/swift/demangle.h"
#include "tools/swift/drawing.h"

#include <stdlib.h>
#include <string.h>

static void require_round_trip(module_t *module, const field_t *field)
{
    const char *symbol = variable_symbol(module, field, "");
    const char *expected =
        formatted("%s.%s : %s", field->owner->full_name, field->name, field->type->full_name);
    char *actual = demangle_symbol(symbol, strlen(symbol));
    if (!actual || strcmp(actual, expected) != 0) abort();
    free(actual);
}

static module_t *read_module(const GString *source, bool is_survey, bool has_objc_interop)
{
    swift_cpu_t cpu = source->len % 2 ? SWIFT_CPU_X86_64 : SWIFT_CPU_AARCH64;
    module_t *module =
        is_survey ? swift_survey_new(NULL, cpu, has_objc_interop) : swift_module_new(NULL, cpu);
    swift_module_add(module, "fuzz.swift", source->str, source->len);
    swift_module_check(module);
    return module;
}

static void survey_source(void *input)
{
    const GString *source = input;
    print_module_layout(read_module(source, true, source->len & 2), source->len & 4);
}

// Where a survey knows a type that also compiles, the two must agree.
static void require_same_layout(const type_t *compiled, const type_t *surveyed)
{
    if (surveyed->problem || surveyed->instance_problem) return;
    if (compiled->size != surveyed->size || compiled->instance_size != surveyed->instance_size)
        abort();
}

static void compile_source(void *input)
{
    module_t *module = read_module(input, false, true);
    EACH (type_t, type, module->types) {
        if (type->kind == SWIFT_ENUM) continue;
        if (type->kind == SWIFT_CLASS) class_declaration(type);
        EACH (field_t, field, type->fields)
            require_round_trip(module, field);
    }
    swift_module_header(module);
    swift_module_assembly(module, 0);
    const GPtrArray *surveyed = read_module(input, true, true)->types;
    if (surveyed->len != module->types->len) abort();
    for (unsigned i = 0; i < surveyed->len; i++)
        require_same_layout(module->types->pdata[i], surveyed->pdata[i]);
}

static void run_job(void (*work)(void *), GString *source)
{
    g_autofree char *error = job_run(work, source);
    if (error && (!g_str_has_prefix(error, "fuzz.swift:") || !g_utf8_validate(error, -1, NULL)))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) source = g_string_new_len((const char *)data, (gssize)size);
    run_job(survey_source, source);
    run_job(compile_source, source);
    return 0;
}
