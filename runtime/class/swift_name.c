// Converts between the two names of a Swift class.
#include "runtime/class/swift_name.h"

#include "runtime/support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    int length;
} part_t;

static const char *ending(swift_kind_t kind)
{
    return kind == SWIFT_PROTOCOL ? "_" : "";
}

// Reads a length and that many bytes. Returns what follows, or null.
static const char *read_part(const char *text, part_t *part)
{
    if (*text < '1' || *text > '9') return NULL;
    char *start;
    unsigned long length = strtoul(text, &start, 10);
    if (length > __INT_MAX__ || strnlen(start, length) < length) return NULL;
    *part = (part_t){start, length};
    return start + length;
}

char *swift_name_demangle(const char *name, swift_kind_t kind)
{
    if (strncmp(name, "_Tt", 3) != 0 || name[3] != (char)kind) return NULL;
    part_t module = {"Swift", 5}, type;
    const char *rest = name[4] == 's' ? name + 5 : read_part(name + 4, &module);
    if (!rest || !(rest = read_part(rest, &type)) || strcmp(rest, ending(kind)) != 0) return NULL;
    char *result;
    int length = asprintf(&result, "%.*s.%.*s", module.length, module.text, type.length, type.text);
    if (length < 0) out_of_memory();
    return result;
}

char *swift_name_mangle(const char *name, swift_kind_t kind)
{
    const char *dot = strchr(name, '.');
    if (!dot || dot == name || !dot[1] || strchr(dot + 1, '.')) return NULL;
    const char *type = dot + 1;
    int module = dot - name;
    char *result;
    int length = strncmp(name, "Swift.", 6) == 0
                     ? asprintf(&result, "_Tt%cs%zu%s%s", kind, strlen(type), type, ending(kind))
                     : asprintf(&result, "_Tt%c%d%.*s%zu%s%s", kind, module, module, name,
                                strlen(type), type, ending(kind));
    if (length < 0) out_of_memory();
    return result;
}
