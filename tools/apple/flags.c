// Most of these go to objro-ld as they are, because makefiles also pass them with -Wl.
#include "tools/apple/flags.h"

#include "tools/support/report.h"
#include "tools/support/words.h"

#include <sys/utsname.h>

char **translate_mac_flag(GStrvBuilder *result, char **word)
{
    if (IS_ONE_OF(*word, "-dynamiclib", "-bundle")) {
        ADD(result, "-shared");
        return word;
    }
    if (IS_ONE_OF(*word, "-all_load", "-dead_strip", "-flat_namespace", "-single_module",
                  "-headerpad_max_install_names")) {
        ADD(result, "-Xlinker", *word);
        return word;
    }
    if (word[1] &&
        IS_ONE_OF(*word, "-framework", "-weak_framework", "-force_load", "-install_name",
                  "-undefined", "-bundle_loader", "-compatibility_version", "-current_version")) {
        ADD(result, "-Xlinker", word[0], "-Xlinker", word[1]);
        return word + 1;
    }
    return word[1] && g_str_equal(*word, "-arch") ? word + 1 : NULL;
}

void check_architecture(const char *name, const char *target)
{
    struct utsname system;
    if (!target) target = uname(&system) == 0 ? system.machine : "";
    const char *wanted = AFTER(target, "aarch64", "arm64") ? "arm64" : "x86_64";
    if (!g_str_equal(name, wanted))
        fail("-arch %s: this build is for %s, and an ELF file holds code for one CPU; use --target "
             "to choose another",
             name, wanted);
}
