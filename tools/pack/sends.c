// Deals out an image's calls of objc_msgSend among copies of it, in turn. A CPU predicts a jump
// soonest if it goes where it went last time, and so neighbouring sends get jumps of their own.
//
// The linker still decides what objc_msgSend is. The copies come only with libobjro-send.a's
// definition, and otherwise their names are weak ones for a jump to whichever definition won.
#include "loader/format/sends.h"
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"

#define SEND "objc_msgSend"

static symbol_t *add_copy_name(object_t *added, section_t *jump, int number)
{
    char *name = g_strdup_printf(G_STRINGIFY(SEND_COPY_PREFIX) "%d", number);
    return add_symbol(added, (symbol_t){.name = job_own(name, g_free),
                                        .place = {jump, 0},
                                        .binding = STB_WEAK,
                                        .type = STT_FUNC,
                                        .other = STV_HIDDEN});
}

static section_t *add_jump_to_send(object_t *added)
{
    static const uint8_t bytes[] = {0xe9, 0, 0, 0, 0};
    section_t *jump =
        add_section(added, ".text.objro_send", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR);
    section_append(jump, bytes, sizeof bytes, 1);
    symbol_t *send = add_symbol(added, (symbol_t){.name = SEND, .binding = STB_GLOBAL});
    add_reloc(jump, (reloc_t){1, send, 1 - (int)sizeof bytes, R_X86_64_PLT32});
    return jump;
}

static const symbol_t *imported_send(const object_t *object)
{
    EACH (symbol_t, symbol, object->symbols)
        if (is_undefined(symbol) && symbol->binding == STB_GLOBAL &&
            g_str_equal(symbol->name, SEND))
            return symbol;
    return NULL;
}

void spread_sends(const model_t *model)
{
    if (model->cpu->machine != EM_X86_64) return;
    section_t *jump = NULL;
    symbol_t *copies[SEND_COPY_COUNT] = {0};
    size_t calls = 0;
    EACH (object_t, object, model->inputs) {
        const symbol_t *send = imported_send(object);
        EACH (section_t, section, object->sections) {
            if (!send || section->dropped || !(section->flags & SHF_EXECINSTR)) continue;
            EACH_RELOC (reloc, section) {
                if (reloc->symbol != send || reloc->type != R_X86_64_PLT32) continue;
                int number = calls++ % SEND_COPY_COUNT;
                if (!jump) jump = add_jump_to_send(model->added);
                if (!copies[number]) copies[number] = add_copy_name(model->added, jump, number);
                reloc->symbol = copies[number];
            }
        }
    }
}
