// The front end's text and errors, and how a survey carries on after an error.
#include "tools/swift/module.h"

#include <setjmp.h>

struct attempt {
    jmp_buf resume;
    const problem_t *volatile problem;
};

static void destroy_text(void *text)
{
    g_string_free(text, true);
}

GString *new_text(void)
{
    return job_own(g_string_new(""), destroy_text);
}

GHashTable *new_table(void)
{
    return job_table(g_str_hash, g_str_equal);
}

char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return job_own(text, g_free);
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

// Copies part of a line so that a terminal can show it, and adds as much blank space to `under`.
static void show_text(GString *out, GString *under, const char *from, const char *to)
{
    while (from < to) {
        gunichar c = g_utf8_get_char_validated(from, to - from);
        from = g_unichar_validate(c) ? g_utf8_next_char(from) : from + 1;
        if (!g_unichar_validate(c) || (g_unichar_iscntrl(c) && c != '\t')) c = '?';
        g_string_append_unichar(out, c);
        if (under && !g_unichar_iszerowidth(c))
            g_string_append(under, c == '\t' ? "\t" : g_unichar_iswide(c) ? "  " : " ");
    }
}

static const char *line_start(const source_t *source, unsigned line)
{
    return g_array_index(source->line_starts, const char *, line - 1);
}

unsigned line_of(place_t place)
{
    const source_t *source = place.source;
    if (!source->line_starts->len) {
        g_array_append_val(source->line_starts, source->text);
        for (const char *next = source->text + 1; next <= source->end; next++)
            if (next[-1] == '\n' || (next[-1] == '\r' && *next != '\n'))
                g_array_append_val(source->line_starts, next);
    }
    unsigned first = 1, last = source->line_starts->len;
    while (first < last) {
        unsigned middle = (first + last + 1) / 2;
        if (line_start(source, middle) <= place.at)
            first = middle;
        else
            last = middle - 1;
    }
    return first;
}

const char *located(place_t place, const char *message)
{
    enum { CONTEXT = 100 }; // bytes to show on each side of the caret
    const source_t *source = place.source;
    unsigned line = line_of(place);
    const char *start = line_start(source, line), *end = place.at;
    while (end < source->end && !is_line_end(*end) && end - place.at < CONTEXT)
        end++;

    GString *out = new_text(), *under = new_text();
    g_string_printf(out, "%s:%u:%ld: error: %s\n", source->path, line,
                    g_utf8_strlen(start, place.at - start) + 1, message);
    if (place.at - start > CONTEXT) start = g_utf8_prev_char(place.at - CONTEXT + 1);
    show_text(out, under, start, place.at);
    show_text(out, NULL, place.at, end);
    g_string_append_printf(out, "\n%s^", under->str);
    return out->str;
}

G_GNUC_PRINTF(2, 0)
static problem_t *format_problem(place_t place, const char *format, va_list arguments)
{
    problem_t *problem = JOB_NEW(problem_t, 1);
    problem->place = place;
    problem->message = job_own(g_strdup_vprintf(format, arguments), g_free);
    return problem;
}

problem_t *new_problem(place_t place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    problem_t *problem = format_problem(place, format, arguments);
    va_end(arguments);
    return problem;
}

void give_up(const problem_t *problem)
{
    struct attempt *innermost = problem->place.source->module->attempt;
    if (!innermost) job_fail("%s", located(problem->place, problem->message));
    innermost->problem = problem;
    longjmp(innermost->resume, 1);
}

void refuse(place_t place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const problem_t *problem = format_problem(place, format, arguments);
    va_end(arguments);
    give_up(problem);
}

void check_nesting(place_t place, unsigned depth)
{
    if (depth > MAX_NESTING)
        refuse(place, "nesting is deeper than the limit of %d levels", MAX_NESTING);
}

const problem_t *attempt(module_t *module, void (*work)(module_t *, void *), void *argument)
{
    struct attempt inner, *const outer = module->attempt;
    const unsigned depth = module->depth;
    inner.problem = NULL;
    if (module->is_survey) module->attempt = &inner;
    if (!setjmp(inner.resume)) work(module, argument);
    module->attempt = outer;
    module->depth = depth;
    return inner.problem;
}
