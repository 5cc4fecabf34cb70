// The front end's entry points, and its passes in order.
#include "tools/swift/parse/parser.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { TYPE_BUDGET = 16 << 20, TYPE_BUDGET_PER_BYTE = 256 }; // see charge_for_type()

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
        .has_objc_interop = true,
        .declarations = job_list(),
        .extensions = job_list(),
        .protocol_members = new_table(),
        .value_names = new_table(),
        .interned_types = new_table(),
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
    source->module = module;
    source->line_starts = job_array(sizeof(char *));
    source->types = job_list();
    source->globals = job_list();
    module->type_budget += TYPE_BUDGET_PER_BYTE * (int64_t)length;
    return source;
}

swift_module_t *swift_survey_new(const char *name, swift_cpu_t cpu, bool has_objc_interop)
{
    module_t *module = swift_module_new(name, cpu);
    module->is_survey = true;
    module->has_objc_interop = has_objc_interop;
    module->type_budget = TYPE_BUDGET;
    source_t *standard =
        new_source(module, "<standard>", standard_declarations, strlen(standard_declarations));
    module->standard_source = standard;
    parse_source(module, standard);
    return module;
}

void swift_module_add(swift_module_t *module, const char *path, const char *text, size_t length)
{
    g_ptr_array_add(module->sources, new_source(module, path, text, length));
}

void swift_module_check(swift_module_t *module)
{
    EACH (source_t, source, module->sources)
        parse_source(module, source);
    bind_extensions(module);
    if (!module->is_survey) resolve_module(module);
    lay_out_module(module);
    if (module->is_survey) return;
    check_values(module);
    check_construction(module);
}

swift_module_t *swift_module_read(swift_module_t *module, char *const *paths)
{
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
    source_t *source = new_source(module, "<type>", expression, strlen(expression));
    source->is_query = true;
    const syntax_t *syntax = parse_lone_type(source);
    type_t *type = resolve_type(module, syntax, NULL);
    const problem_t *problem = lay_out_type(module, type, syntax->place);
    if (problem && type->culprit && type->place.at)
        refuse(problem->place, "'%s' is unknown because of '%s': %s", type->spelling,
               type->culprit->name, problem->message);
    if (problem) give_up(problem);
    return type;
}

void swift_run_or_exit(void (*work)(void *), void *argument)
{
    g_autofree char *error = job_run(work, argument);
    if (!error) return;
    fprintf(stderr, "%s\n", error);
    exit(EXIT_FAILURE);
}
