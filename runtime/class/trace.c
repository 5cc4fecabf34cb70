// Prints the trace, if the environment asks for one.
#include "runtime/class/trace.h"

#include "runtime/support/environment.h"
#include "runtime/support/fatal.h"

#include <stdlib.h>
#include <string.h>

static bool tracing;

void trace_start(void)
{
    tracing = is_switched_on("OBJRO_TRACE");
}

void trace_class(const char *event, const class_ro_t *ro, const char *reason)
{
    if (likely(!tracing)) return;
    inform("%s %s%s%s%s", event, (const char *)rel_follow(&ro->name),
           ro->flags & RO_META ? " (metaclass)" : "", reason ? ": " : "", reason ? reason : "");
}
