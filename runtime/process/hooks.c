// The hooks by which lower layers reach several of those above them.
#include "runtime/class/hooks.h"

#include "runtime/blocks/classes.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/object/stripe.h"
#include "runtime/object/thread_state.h"
#include "runtime/root/empty_literals.h"

bool build_static_object(const void *address)
{
    return block_class_build(address) || empty_literal_build(address);
}

bool build_static_class_named(const char *name)
{
    return block_class_build_named(name);
}

void thread_will_exit(void)
{
    initialize_end_thread();
    stripes_end_thread();
    thread_state_end();
}
