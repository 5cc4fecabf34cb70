// One run of the packer or the Swift front end. It owns all that the passes allocate, so any of
// them can give up at once.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Runs `work` and frees what it owned. Returns null, or why it failed, for the caller to free.
char *job_run(void (*work)(void *), void *argument);

// Runs a part of the current job, and frees what that part allocated.
void job_run_part(void (*work)(void *), void *argument);

G_NORETURN void job_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

// These last until the job ends. Memory starts as zeros.
void *job_own(void *thing, GDestroyNotify destroy);
void *job_allocate(size_t count, size_t size);
GArray *job_array(size_t item_size);
GPtrArray *job_list(void);
GHashTable *job_table(GHashFunc hash, GEqualFunc equal);

#define JOB_NEW(type, count) ((type *)job_allocate(count, sizeof(type)))

// Loops over a GPtrArray of `type *`, including the items that the loop adds.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH(type, item, list)                                         \
    for (guint item##_at = 0, item##_on = 1; item##_on; item##_on = 0) \
        for (type * item; item##_at < (list)->len && (item = (list)->pdata[item##_at]); item##_at++)
// NOLINTEND(bugprone-macro-parentheses)
