// Starts the runtime, and is where each image's constructor enters it.
#include "runtime/blocks/foreign.h"
#include "runtime/class/hooks.h"
#include "runtime/class/replaced.h"
#include "runtime/class/selector.h"
#include "runtime/class/trace.h"
#include "runtime/class/traits.h"
#include "runtime/debug/report.h"
#include "runtime/debug/use_after_free.h"
#include "runtime/dispatch/cpu.h"
#include "runtime/gnustep/classes.h"
#include "runtime/process/fork.h"
#include "runtime/process/load.h"
#include "runtime/process/observers.h"
#include "runtime/process/other_runtimes.h"
#include "runtime/process/register.h"
#include "runtime/root/literals.h"
#include "runtime/support/library.h"

#include <pthread.h>

bool runtime_started;

// Nothing else draws these into a static program.
__asm__(".globl objro_debugger_tables");

static void start_runtime(void)
{
    other_runtimes_check();
    sleepers_start();
    size_classes_start();
    selectors_start();
    traits_start();
    trace_start();
    cpu_start();
    foreign_blocks_start();
    report_start();
    use_after_free_start();
    fork_start();
    register_new_images();
    STORE(runtime_started, true, RELEASE);
}

void runtime_start_slowly(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_runtime);
}

void register_image_at(const void *address)
{
    runtime_start();
    register_file_early(address);
}

EXPORT void objro_load_image(const header_t *header)
{
    runtime_start();
    if (!images_find(header)) {
        foreign_blocks_look_again();
        register_new_images();
    }
    const image_t *image = images_find(header);
    if (!image) fatal("the image at %p has lost its ELF note in linking", (const void *)header);
    // objro-cc links libraries with -z nodelete; this covers links that another tool drove.
    if (!image->pinned) library_pin(image->path);
    literals_fit_classes(header);
    observers_announce(image);
    gnustep_announce_image(header);
    // NSObject has a +load only so that subclasses may call it.
    if (image != images_find(&NSObject_class)) load_image_classes(header);
}
