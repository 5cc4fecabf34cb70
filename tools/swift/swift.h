// The Swift front end: declarations in; assembly, a C header or layouts out.
//
// Call it inside a job (tools/support/job.h), which owns the results and which an error ends.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct swift_module swift_module_t;
typedef enum { SWIFT_CPU_X86_64, SWIFT_CPU_AARCH64 } swift_cpu_t;

#ifdef __aarch64__
#define SWIFT_CPU_NATIVE SWIFT_CPU_AARCH64
#else
#define SWIFT_CPU_NATIVE SWIFT_CPU_X86_64
#endif

// With a null name, the module is `main`. Add each of its files, and then check it.
swift_module_t *swift_module_new(const char *name, swift_cpu_t cpu);
// The same for a module that is only laid out, and so may be any valid Swift.
swift_module_t *swift_survey_new(const char *name, swift_cpu_t cpu, bool has_objc_interop);
void swift_module_add(swift_module_t *module, const char *path, const char *text, size_t length);
void swift_module_check(swift_module_t *module);
// Adds the files of a list that ends in null, checks the module and returns it.
swift_module_t *swift_module_read(swift_module_t *module, char *const *paths);

const GString *swift_module_assembly(swift_module_t *module, unsigned file_index);
const GString *swift_module_header(swift_module_t *module);
struct type *swift_module_type(swift_module_t *module, const char *expression);

// Runs a job. If it fails, prints its message and exits.
void swift_run_or_exit(void (*work)(void *), void *argument);
