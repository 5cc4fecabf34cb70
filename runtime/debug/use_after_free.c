// Makes AddressSanitizer report a message to a freed object as a use after free.
//
// AddressSanitizer does not see libobjro read an isa. It keeps two small numbers in the first word
// of a freed block, so the runtime takes those for a class, and faults when it reads from there.
// This handler recognizes such a fault, which spares every fast path a check. If the numbers happen
// to make a null class, class_of_zeros() does the same.
#include "runtime/debug/use_after_free.h"

#include "runtime/class/class_of.h"
#include "runtime/support/memory.h"
#include "runtime/support/sanitizer.h"

#include <signal.h>
#include <ucontext.h>

static struct sigaction *sanitizers_action;

#ifdef __x86_64__
#define REGISTERS(context) ((context)->uc_mcontext.gregs)
#define PC(context) REGISTERS(context)[REG_RIP]
#define FP(context) REGISTERS(context)[REG_RBP]
#define SP(context) REGISTERS(context)[REG_RSP]
enum { GENERAL_REGISTERS = REG_RSP };
#else
#define REGISTERS(context) ((context)->uc_mcontext.regs)
#define PC(context) (context)->uc_mcontext.pc
#define FP(context) REGISTERS(context)[29]
#define SP(context) (context)->uc_mcontext.sp
enum { GENERAL_REGISTERS = 29 };
#endif

// Whether this is a freed object, and the fault was in what its first word names as its class.
__attribute__((no_sanitize("address"))) static bool explains_fault(uintptr_t object,
                                                                   uintptr_t fault)
{
    if (!is_in_memory((void *)object) || object & ~ISA_CLASS_MASK) return false;
    char name;
    void *block;
    size_t size;
    const char *kind = __asan_locate_address((void *)object, &name, 1, &block, &size);
    return strcmp(kind, "heap") == 0 && block == (void *)object &&
           __asan_address_is_poisoned(block) &&
           fault - (*(uintptr_t *)object & ISA_CLASS_MASK) < CLASS_OBJECT_SIZE;
}

static void on_fault(int number, siginfo_t *info, void *untyped)
{
    const ucontext_t *context = untyped;
    for (int i = 0; i < GENERAL_REGISTERS; i++)
        if (explains_fault(REGISTERS(context)[i], (uintptr_t)info->si_addr))
            __asan_report_error((void *)PC(context), (void *)FP(context), (void *)SP(context),
                                (void *)REGISTERS(context)[i], false, sizeof(Class));
    sanitizers_action->sa_sigaction(number, info, untyped);
}

void use_after_free_start(void)
{
    if (!asan_is_loaded()) return;
    sanitizers_action = must_calloc(1, sizeof *sanitizers_action);
    // With handle_segv=0 there is no handler, and the user wants none.
    if (sigaction(SIGSEGV, NULL, sanitizers_action) != 0 ||
        !(sanitizers_action->sa_flags & SA_SIGINFO))
        return;
    struct sigaction ours = *sanitizers_action;
    ours.sa_sigaction = on_fault;
    sigaction(SIGSEGV, &ours, NULL);
}
