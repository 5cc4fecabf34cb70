// Files that were built for GCC's runtime or for libobjc2. They would link, and then crash, because
// their classes have another layout and their calls would reach both runtimes.
#include "tools/ld/foreign.h"

#include "tools/support/report.h"

#define ADVICE                                                                                   \
    "was built for another Objective-C runtime, GCC's or libobjc2, and cannot work with objro. " \
    "Rebuild it with objro-cc, or with `objro rebuild` if it is from a Debian package"

void refuse_foreign_objects(const GPtrArray *objects)
{
    EACH (file_t, file, objects)
        if (file->traits & IS_FOREIGN) fail("%s: " ADVICE, file->name);
}

// A program that has nothing of objro's may use any runtime.
static bool uses_objro(const link_t *link)
{
    EACH (file_t, file, known_files())
        if (file->traits & IS_PACKED && is_users_input(link, file)) return true;
    return needs_runtime(link);
}

bool is_conflicting_library(const link_t *link, const file_t *file)
{
    return file->traits & IS_SHARED && file->traits & IS_FOREIGN && is_users_input(link, file) &&
           uses_objro(link);
}

void refuse_foreign_libraries(const link_t *link)
{
    EACH (file_t, file, known_files()) {
        if (!is_conflicting_library(link, file)) continue;
        if (is_runtime_path(file->name))
            fail("%s: is another Objective-C runtime; name -lobjc in its place", file->name);
        fail("%s: " ADVICE, file->name);
    }
}

void report_foreign_class(const char *name)
{
    // How GCC's runtime and libobjc2 name a class.
    g_autofree char *old = g_strconcat("__objc_class_name_", name, NULL),
                    *new = g_strconcat("._OBJC_CLASS_", name, NULL);
    EACH (file_t, file, known_files()) {
        if (!(file->traits & IS_FOREIGN) || file->members ||
            !(holds_text(file, old) || holds_text(file, new)))
            continue;
        report("%s: names the class %s, but " ADVICE, file->name, name);
        return;
    }
}
