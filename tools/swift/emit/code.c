// The functions of a type and of a file's globals. They follow C's calling convention, and all but
// the allocating init only pass a descriptor on to libobjro-swift.
#include "tools/swift/emit/emitter.h"

enum { MAX_INLINE_COPY = 256, WIDEST_COPY = 16 };

typedef struct {
    const char *landing_pad;   // where a call through a pointer may arrive, under CET or BTI
    const char *enter, *leave; // a frame that aligns the stack
    const char *call;          // a format, for a function of this file
    const char *call_import, *jump_import;
    const char *take_result;  // as the first argument
    const char *registers[3]; // of arguments
    const char *narrow_registers[3];
} cpu_t;

static const cpu_t cpus[] = {
    [SWIFT_CPU_X86_64] = {"endbr64\n",
                          "push %rax\n.cfi_def_cfa_offset 16\n",
                          "pop %rcx\n.cfi_def_cfa_offset 8\n",
                          "call .L%s%u\n",
                          "call *%s@GOTPCREL(%%rip)\n",
                          "jmp *%s@GOTPCREL(%%rip)\n",
                          "mov %rax, %rdi\n",
                          {"%rdi", "%rsi", "%rdx"},
                          {"%edi", "%esi", "%edx"}},
    [SWIFT_CPU_AARCH64] = {"hint 34\n",
                           "stp x29, x30, [sp, -16]!\n.cfi_def_cfa_offset 16\n"
                           ".cfi_offset x29, -16\n.cfi_offset x30, -8\nmov x29, sp\n",
                           "ldp x29, x30, [sp], 16\n.cfi_def_cfa_offset 0\n"
                           ".cfi_restore x29\n.cfi_restore x30\n",
                           "bl .L%s%u\n",
                           "bl %s\n",
                           "b %s\n",
                           "",
                           {"x0", "x1", "x2"},
                           {"w0", "w1", "w2"}},
};

static const cpu_t *cpu_of(const emitter_t *emitter)
{
    return &cpus[emitter->module->cpu];
}

static bool is_x86(const emitter_t *emitter)
{
    return emitter->module->cpu == SWIFT_CPU_X86_64;
}

static void load_address(const emitter_t *emitter, GString *out, int argument, const char *label)
{
    const char *to = cpu_of(emitter)->registers[argument];
    if (is_x86(emitter))
        EMIT(out, "lea %s(%%rip), %s\n", label, to);
    else
        EMIT(out, "adrp %s, %s\nadd %s, %s, :lo12:%s\n", to, label, to, to, label);
}

// Through the global offset table, since a program may have copied the variable.
static void load_variable_address(emitter_t *emitter, const char *symbol)
{
    if (is_x86(emitter))
        EMIT(emitter->code, "mov (\"%s\"@GOTPCREL)(%%rip), %%rdi\n", symbol);
    else
        EMIT(emitter->code, "adrp x0, :got:\"%s\"\nldr x0, [x0, :got_lo12:\"%s\"]\n", symbol,
             symbol);
}

static void load_number(emitter_t *emitter, int argument, uint32_t number)
{
    const char *to = cpu_of(emitter)->narrow_registers[argument];
    if (is_x86(emitter)) {
        EMIT(emitter->code, "mov $%u, %s\n", number, to);
        return;
    }
    EMIT(emitter->code, "mov %s, %u\n", to, number & 0xFFFF);
    if (number >> 16) EMIT(emitter->code, "movk %s, %u, lsl 16\n", to, number >> 16);
}

// A function also gets a local label: .L, the symbol's suffix and the type's id.
static void begin_function(const emitter_t *emitter, GString *out, const char *symbol,
                           const char *suffix, const type_t *type)
{
    emit_symbol(out, symbol, "function");
    EMIT(out, ".L%s%u:\n%s", suffix, type->id, cpu_of(emitter)->landing_pad);
}

static void end_function(GString *out, const char *symbol, const char *suffix, const type_t *type)
{
    EMIT(out, ".size \"%s\", .-.L%s%u\n", symbol, suffix, type->id);
}

// A function that adds the descriptor to its arguments, and jumps to the library.
static void emit_thunk(emitter_t *emitter, type_t *type, const char *suffix, int argument,
                       const char *function)
{
    GString *out = emitter->thunks;
    bool is_init = g_ascii_tolower(suffix[1]) == 'c';
    const char *symbol = is_init ? init_symbol(emitter->module, type, suffix)
                                 : type_symbol(emitter->module, type, suffix);
    begin_function(emitter, out, symbol, suffix, type);
    load_address(emitter, out, argument, descriptor_of(emitter, type));
    EMIT(out, cpu_of(emitter)->jump_import, function);
    end_function(out, symbol, suffix, type);
}

// Gives the object just allocated its fields, from the class's prototype.
static void copy_prototype(emitter_t *emitter, const type_t *type)
{
    static const char *const x86_registers[] = {"%dl", "%dx", "%edx", "%rdx", "%xmm0"};
    GString *out = emitter->code;
    const char *prefix = formatted(".Lm%u-%d", type->id, SWIFT_CLASS_PREFIX);
    if (is_x86(emitter))
        EMIT(out, "mov %s(%%rip), %%rcx\n", prefix);
    else
        EMIT(out, "adrp x1, %s\nldr x1, [x1, :lo12:%s]\n", prefix, prefix);
    for (uint32_t at = SWIFT_OBJECT_HEADER; at < type->instance_size;) {
        unsigned log = g_bit_storage(MIN(type->instance_size - at, WIDEST_COPY)) - 1;
        const char *move = log < 4 ? "mov" : "movups", *via = x86_registers[log];
        if (is_x86(emitter))
            EMIT(out, "%s %u(%%rcx), %s\n%s %s, %u(%%rax)\n", move, SWIFT_PROTOTYPE_AT + at, via,
                 move, via, at);
        else
            EMIT(out, "ldr %c0, [x1, %u]\nstr %c0, [x0, %u]\n", "bhsdq"[log],
                 SWIFT_PROTOTYPE_AT + at, "bhsdq"[log], at);
        at += 1u << log;
    }
}

// The first word of the class's prefix is null until its metadata is built. In that case the code
// goes to label 2, which calls the accessor and comes back to label 1.
static void emit_allocating_init(emitter_t *emitter, type_t *type)
{
    const cpu_t *cpu = cpu_of(emitter);
    GString *out = emitter->code;
    const char *symbol = init_symbol(emitter->module, type, "fC");
    EMIT(out, ".p2align 4\n.cfi_startproc\n");
    begin_function(emitter, out, symbol, "fC", type);
    g_string_append(out, cpu->enter);
    load_address(emitter, out, 0, formatted(".Lm%u", type->id));
    if (is_x86(emitter))
        EMIT(out, "cmpq $0, -%d(%%rdi)\nje 2f\n1:\n", SWIFT_CLASS_PREFIX);
    else
        EMIT(out, "sub x1, x0, %d\nldar x1, [x1]\ncbz x1, 2f\n1:\n", SWIFT_CLASS_PREFIX);
    load_number(emitter, 1, type->instance_size);
    load_number(emitter, 2, type->alignment - 1);
    EMIT(out, cpu->call_import, "objro_swift_allocObject");
    if (type->instance_size <= MAX_INLINE_COPY && !construction_of(emitter->module, type).varies) {
        copy_prototype(emitter, type);
    } else {
        g_string_append(out, cpu->take_result);
        EMIT(out, cpu->call, "fc", type->id);
    }
    EMIT(out, ".cfi_remember_state\n%sret\n.cfi_restore_state\n2:\n", cpu->leave);
    EMIT(out, cpu->call, "Ma", type->id);
    EMIT(out, "%s%s 1b\n.cfi_endproc\n", cpu->take_result, is_x86(emitter) ? "jmp" : "b");
    end_function(out, symbol, "fC", type);
}

void emit_functions(emitter_t *emitter, type_t *type)
{
    emit_thunk(emitter, type, "Ma", 0, "objro_swift_access_metadata");
    if (type->kind != SWIFT_CLASS) return;
    bool is_constructible = type->flags & SWIFT_CONSTRUCTIBLE;
    if (!(type->flags & SWIFT_COUNTED)) {
        if (is_constructible) emit_thunk(emitter, type, "fC", 0, "objro_swift_new");
        emit_thunk(emitter, type, "fe", 1, "objro_swift_initialize");
        emit_thunk(emitter, type, "fE", 1, "objro_swift_deinitialize");
        return;
    }
    if (is_constructible) {
        emit_allocating_init(emitter, type);
        emit_thunk(emitter, type, "fc", 1, "objro_swift_initialize");
    }
    emit_thunk(emitter, type, "fd", 1, "objro_swift_deinitialize");
    emit_thunk(emitter, type, "fD", 1, "objro_swift_deallocate");
}

// The constructor's priority puts it after the image's own, and before the program's.
void emit_globals(emitter_t *emitter)
{
    module_t *module = emitter->module;
    const GPtrArray *globals = emitter->source->globals;
    if (!globals->len) return;
    emit_fields(emitter, globals, "globals");
    EMIT(emitter->records, ".section .init_array.00100,\"aw\",@init_array\n.p2align 3\n"
                           ".quad objro_swift_globals\n");
    EMIT(emitter->code,
         ".type objro_swift_globals, @function\nobjro_swift_globals:\n.cfi_startproc\n%s%s",
         cpu_of(emitter)->landing_pad, cpu_of(emitter)->enter);
    for (unsigned i = 0; i < globals->len; i++) {
        const field_t *global = globals->pdata[i];
        const char *symbol = variable_symbol(module, global, "");
        emit_symbol(emitter->storage, symbol, "object");
        EMIT(emitter->storage, ".size \"%s\", %u\n.zero %u\n.p2align 3\n", symbol,
             MAX(global->type->size, 1), stride_of(global->type));
        load_variable_address(emitter, symbol);
        load_address(emitter, emitter->code, 1,
                     formatted(".Lfglobals+%zu", i * sizeof(swift_field_t)));
        EMIT(emitter->code, cpu_of(emitter)->call_import, "objro_swift_initialize_global");
    }
    EMIT(emitter->code, "%sret\n.cfi_endproc\n.size objro_swift_globals, .-objro_swift_globals\n",
         cpu_of(emitter)->leave);
}
