// Prints the trace, if the environment asks for one.
#include "runtime/class/trace.h"

#include "runtime/support/fatal.h"

#include <stdlib.h>
#include <string.h>

static bool tracing;

void trace_start(void)
{
    const char *value = secure_getenv("OBJRO_TRACE");
    tracing = value && *value && strcmp(value, "0") != 0;
}

void trace_class(const char *event, const class_ro_t *ro, const char *reason)
{
    if (likely(!tracing)) return;
    inform("%s %s%s%s%s", event, (const char *)rel_follow(&ro->name),
           ro->flags & RO_META ? " (metaclass)" : "", reason ? ": " : "", reason ? reason : "");
}
