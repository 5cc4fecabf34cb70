// Relocations and instructions of x86-64 and AArch64.
#include "tools/pack/cpu.h"

#include "tools/pack/records.h"

#include <string.h>

enum { X86_MOV = 0x8b, X86_LEA = 0x8d, X86_DISPLACEMENT_SIZE = 4 };

static use_t x86_use(const section_t *code, const reloc_t *reloc)
{
    if (reloc->offset < 3) return USE_OTHER;
    // mov disp32(%rip), %r64
    const uint8_t *end = code->bytes + reloc->offset;
    if ((end[-3] & 0xf8) != 0x48 || end[-2] != X86_MOV || (end[-1] & 0xc7) != 0x05)
        return USE_OTHER;
    switch (reloc->type) {
    case R_X86_64_PC32:
        return USE_LOAD;
    case R_X86_64_GOTPCREL:
    case R_X86_64_REX_GOTPCRELX:
        return reloc->addend == -X86_DISPLACEMENT_SIZE ? USE_GOT_LOAD : USE_OTHER;
    default:
        return USE_OTHER;
    }
}

static void x86_load_to_address(section_t *code, reloc_t *reloc)
{
    section_edit(code)[reloc->offset - 2] = X86_LEA;
    reloc->type = R_X86_64_PC32;
}

static int x86_shortfall(uint32_t type)
{
    return type == R_X86_64_PC32 ? X86_DISPLACEMENT_SIZE : 0;
}

static void x86_write_call(section_t *code, symbol_t *function, symbol_t *argument)
{
    static const uint8_t bytes[] = {
        0xf3, 0x0f, 0x1e, 0xfa,          // endbr64
        0x48, 0x8d, 0x3d, 0,    0, 0, 0, // lea argument(%rip), %rdi
        0xff, 0x25, 0,    0,    0, 0,    // jmp *function@GOTPCREL(%rip)
    };
    section_append(code, bytes, sizeof bytes, 16);
    add_reloc(code, (reloc_t){7, argument, -X86_DISPLACEMENT_SIZE, R_X86_64_PC32});
    add_reloc(code, (reloc_t){13, function, -X86_DISPLACEMENT_SIZE, R_X86_64_GOTPCRELX});
}

enum { ARM_GUARDED_CONTROL_STACK = 4 }; // a feature that <elf.h> has yet to name
static const uint32_t ARM_OPCODE = 0xffc00000, ARM_REGISTERS = 0x3ff, ARM_LDR_64 = 0xf9400000,
                      ARM_ADD_64 = 0x91000000, ARM_BTI_C = 0xd503245f;

static uint32_t arm_instruction(const section_t *code, const reloc_t *reloc)
{
    uint32_t instruction = 0;
    memcpy(&instruction, code->bytes + reloc->offset,
           code->size - reloc->offset < sizeof instruction ? 0 : sizeof instruction);
    return instruction;
}

static use_t arm_use(const section_t *code, const reloc_t *reloc)
{
    bool loads = (arm_instruction(code, reloc) & ARM_OPCODE) == ARM_LDR_64;
    switch (reloc->type) {
    case R_AARCH64_ADR_PREL_PG_HI21:
        return USE_LOAD;
    case R_AARCH64_LDST64_ABS_LO12_NC:
        return loads ? USE_LOAD : USE_OTHER;
    case R_AARCH64_ADR_GOT_PAGE:
        return USE_GOT_LOAD;
    case R_AARCH64_LD64_GOT_LO12_NC:
        return loads ? USE_GOT_LOAD : USE_OTHER;
    default:
        return USE_OTHER;
    }
}

static void arm_load_to_address(section_t *code, reloc_t *reloc)
{
    if (reloc->type == R_AARCH64_ADR_PREL_PG_HI21 || reloc->type == R_AARCH64_ADR_GOT_PAGE) {
        reloc->type = R_AARCH64_ADR_PREL_PG_HI21;
        return;
    }
    uint32_t add = ARM_ADD_64 | (arm_instruction(code, reloc) & ARM_REGISTERS);
    memcpy(section_edit(code) + reloc->offset, &add, sizeof add);
    reloc->type = R_AARCH64_ADD_ABS_LO12_NC;
}

static int arm_shortfall(G_GNUC_UNUSED uint32_t type)
{
    return 0;
}

static void arm_write_call(section_t *code, symbol_t *function, symbol_t *argument)
{
    const uint32_t words[] = {
        ARM_BTI_C,
        0x90000000, // adrp x0, argument
        0x91000000, // add x0, x0, :lo12:argument
        0x14000000, // b function
    };
    section_append(code, words, sizeof words, 16);
    add_reloc(code, (reloc_t){4, argument, 0, R_AARCH64_ADR_PREL_PG_HI21});
    add_reloc(code, (reloc_t){8, argument, 0, R_AARCH64_ADD_ABS_LO12_NC});
    add_reloc(code, (reloc_t){12, function, 0, R_AARCH64_JUMP26});
}

const cpu_t *cpu_for(uint16_t machine)
{
    static const cpu_t cpus[] = {
        {.name = "x86-64",
         .machine = EM_X86_64,
         .absolute_64 = R_X86_64_64,
         .relative_32 = R_X86_64_PC32,
         .function_32 = R_X86_64_PLT32,
         .ivar_offset_size = sizeof(uint64_t),
         .feature_property = GNU_PROPERTY_X86_FEATURE_1_AND,
         .features = GNU_PROPERTY_X86_FEATURE_1_IBT | GNU_PROPERTY_X86_FEATURE_1_SHSTK,
         .use = x86_use,
         .load_to_address = x86_load_to_address,
         .shortfall = x86_shortfall,
         .write_call = x86_write_call},
        {.name = "AArch64",
         .machine = EM_AARCH64,
         .absolute_64 = R_AARCH64_ABS64,
         .relative_32 = R_AARCH64_PREL32,
         .function_32 = R_AARCH64_PREL32,
         .ivar_offset_size = sizeof(uint32_t),
         .feature_property = GNU_PROPERTY_AARCH64_FEATURE_1_AND,
         .features = GNU_PROPERTY_AARCH64_FEATURE_1_BTI | GNU_PROPERTY_AARCH64_FEATURE_1_PAC |
                     ARM_GUARDED_CONTROL_STACK,
         .use = arm_use,
         .load_to_address = arm_load_to_address,
         .shortfall = arm_shortfall,
         .write_call = arm_write_call},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cpus); i++)
        if (cpus[i].machine == machine) return &cpus[i];
    return NULL;
}
