// The front end's entry points, and its passes in order.
#include "tools/swift/lexer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

swift_module_t *swift_module_new(const char *name, swift_cpu_t cpu)
{
    if (!name) name = "main";
    if (!is_swift_identifier(name) || g_str_equal(name, "Swift") || g_str_equal(name, "__C"))
        job_fail("error: '%s' cannot be a module's name", name);
    module_t *module = JOB_NEW(module_t, 1);
    *module = (module_t){
        name,
        cpu,
        .sources = job_list(),
        .types = job_list(),
        .globals = job_list(),
        .types_by_name = new_table(),
        .strings = job_own(g_string_chunk_new(1 << 16), (GDestroyNotify)g_string_chunk_free),
    };
    return module;
}

static source_t *new_source(module_t *module, const char *path, const char *text, size_t length)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (length < mark || memcmp(text, BYTE_ORDER_MARK, mark) != 0) mark = 0;
    source_t *source = JOB_NEW(source_t, 1);
    source->path = g_string_chunk_insert(module->strings, path);
    source->text = g_string_chunk_insert_len(module->strings, text + mark, length - mark);
    source->end = source->text + length - mark;
    source->types = job_list();
    source->globals = job_list();
    return source;
}

void swift_module_add(swift_module_t *module, const char *path, const char *text, size_t length)
{
    g_ptr_array_add(module->sources, new_source(module, path, text, length));
}

void swift_module_check(swift_module_t *module)
{
    EACH (source_t, source, module->sources)
        parse_source(module, source);
    resolve_module(module);
    lay_out_module(module);
    check_values(module);
    check_construction(module);
}

swift_module_t *swift_module_read(const char *name, swift_cpu_t cpu, char *const *paths)
{
    swift_module_t *module = swift_module_new(name, cpu);
    for (; *paths; paths++) {
        g_autofree char *text = NULL;
        size_t length;
        GError *error = NULL;
        if (!g_file_get_contents(*paths, &text, &length, &error))
            job_fail("error: %s",
                     ((GError *)job_own(error, (GDestroyNotify)g_error_free))->message);
        swift_module_add(module, *paths, text, length);
    }
    swift_module_check(module);
    return module;
}

type_t *swift_module_type(swift_module_t *module, const char *expression)
{
    const syntax_t *syntax =
        parse_lone_type(module, new_source(module, "<type>", expression, strlen(expression)));
    type_t *type = resolve_type(module, syntax, NULL);
    lay_out_value(module, type, syntax->place);
    return type;
}

void swift_run_or_exit(void (*work)(void *), void *argument)
{
    g_autofree char *error = job_run(work, argument);
    if (!error) return;
    fprintf(stderr, "%s\n", error);
    exit(EXIT_FAILURE);
}
