// A class's name as programs see it. Only a Swift class's differs from the one in its record.
#include "runtime/class/ext.h"
#include "runtime/class/realize.h"
#include "runtime/class/swift_name.h"

#include <stdlib.h>

// The caller does not free the name, so it is kept, and that extends the class.
static SLOW_PATH const char *demangled_name(Class cls, const char *mangled)
{
    const class_rw_ext_t *known = class_is_realized(cls) ? class_ext(cls) : NULL;
    if (known && LOAD(known->demangled_name, ACQUIRE)) {
        tsan_acquire(&runtime_lock);
        return known->demangled_name;
    }
    char *name = swift_name_demangle(mangled);
    if (!name || !class_realize(cls)) {
        free(name);
        return mangled;
    }
    HOLD(runtime_lock);
    class_rw_ext_t *ext = class_extend(class_nonmeta(cls), EXTENDED_BY_DEMANGLING);
    if (ext->demangled_name)
        free(name);
    else
        STORE(ext->demangled_name, name, RELEASE);
    return ext->demangled_name;
}

const char *class_getName(Class cls)
{
    if (!cls) return "nil";
    const class_ro_t *ro = class_record(cls);
    if (ro->flags & RO_MADE) tsan_acquire(&runtime_lock); // another thread may have built it
    const char *name = rel_target(&ro->name);
    return likely(name[0] != '_' || name[1] != 'T') ? name : demangled_name(cls, name);
}
