// Deals out the calls of objc_msgSend among libobjro-send.a's copies of its fast path, in turn, so
// that sends near each other do not share a jump. runtime/x86_64/send_copies.S says why.
#include "loader/sends.h"
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"

typedef struct {
    const symbol_t *function;
    const char *copies_name;
    symbol_t *copies;
    unsigned count;
} sender_t;

static void redirect(object_t *object, sender_t *sender, reloc_t *call)
{
    if (!sender->copies) {
        sender->copies = global_symbol(object, sender->copies_name);
        sender->copies->other = STV_HIDDEN; // an offset from a PLT entry would be nonsense
    }
    call->symbol = sender->copies;
    call->addend += (int64_t)(sender->count++ % SEND_COPY_COUNT) * SEND_COPY_SIZE;
}

void spread_sends(object_t *object)
{
    if (object->cpu->machine != EM_X86_64) return;
    sender_t senders[] = {
        {.function = g_hash_table_lookup(object->globals, "objc_msgSend"),
         .copies_name = G_STRINGIFY(SEND_COPIES)},
        {.function = g_hash_table_lookup(object->globals, "objc_msgSendSuper2"),
         .copies_name = G_STRINGIFY(SUPER_SEND_COPIES)},
    };
    EACH (section_t, section, object->sections) {
        if (!(section->flags & SHF_EXECINSTR)) continue;
        EACH_RELOC (reloc, section) {
            if (reloc->type != R_X86_64_PLT32 || !reloc->symbol || !is_undefined(reloc->symbol))
                continue;
            for (size_t i = 0; i < G_N_ELEMENTS(senders); i++)
                if (reloc->symbol == senders[i].function) redirect(object, &senders[i], reloc);
        }
    }
}
