// GCC's flags, in clang's terms. What clang needs in order to accept GCC's source is in
// objro-gcc.cfg. A flag that changes the meaning of a program, and that clang lacks, is still
// refused.
#include "tools/cc/gcc.h"

#include "tools/support/words.h"

// These steer GCC's own passes, its debugging information or the look of its messages.
static bool only_tunes_gcc(const char *flag)
{
    const char *feature = AFTER(flag, "-fno-", "-f"), *machine = AFTER(flag, "-mno-", "-m");
    if (machine)
        return AFTER(machine, "accumulate-outgoing-args", "align-stringops", "avx256-split-",
                     "fancy-math-387", "inline-stringops-", "push-args", "stv");
    if (!feature) return AFTER(flag, "-gstatement-frontiers", "-gno-statement-frontiers");
    return AFTER(feature, "tree-", "ipa-", "ira-", "lra-", "ssa-", "sched", "sel-sched",
                 "selective-scheduling", "loop-", "graphite", "gcse", "cse-", "if-conversion",
                 "isolate-erroneous-paths", "move-loop-", "peephole", "reorder-", "shrink-wrap",
                 "split-ivs", "split-loops", "split-paths", "split-wide-types", "var-tracking",
                 "lifetime-dse", "opt-info", "dump-", "emit-struct-debug-", "track-macro-expansion",
                 "lto-partition", "lto-compression-level", "diagnostics-urls",
                 "diagnostics-show-caret", "diagnostics-show-labels", "diagnostics-plain-output") ||
           IS_ONE_OF(feature, "aggressive-loop-optimizations", "allocation-dce",
                     "allow-store-data-races", "auto-inc-dec", "branch-probabilities",
                     "canonical-system-headers", "code-hoisting", "conserve-stack",
                     "cprop-registers", "crossjumping", "dce", "dse", "early-inlining",
                     "forward-propagate", "function-cse", "guess-branch-probability",
                     "indirect-inlining", "optimize-strlen", "partial-inlining", "pch-deps",
                     "predictive-commoning", "pretty-templates", "printf-return-value", "ree",
                     "rerun-cse-after-loop", "section-anchors", "store-merging", "thread-jumps",
                     "toplevel-reorder", "working-directory");
}

const char *translate_gcc_flag(const char *flag)
{
    // GCC reads this as `-e xport-dynamic`, which its linker takes for the option that was meant.
    if (IS_ONE_OF(flag, "-export-dynamic", "--export-dynamic")) return "-rdynamic";
    if (g_str_equal(flag, "-dumpfullversion")) return "-dumpversion";
    // clang also checks formats that are NSStrings, which GCC passes over.
    if (g_str_equal(flag, "-Werror=format-security")) return "-Wformat-security";
    return only_tunes_gcc(flag) ? NULL : flag;
}
