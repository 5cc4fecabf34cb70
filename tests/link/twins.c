// See twins.h.
#include "tests/link/twins.h"

#include <stdbool.h>

enum { VARIABLE_COUNT = 8, CLASS_COUNT = UNIT_COUNT - 2 };

#define ONE_IN(n) (g_rand_int_range(dice, 0, n) == 0)
#define BELOW(n) g_rand_int_range(dice, 0, n)

// The C twin of a class is a variable with the class's symbol. A linker may follow references in
// the order of the symbol table, so CLASS names the symbol before the compiler can.
static const char prelude[] =
    "int printf(const char *, ...);\n"
    "#define NAME(n) \"OBJC_CLASS_$_K\" #n\n"
    "#ifdef __OBJC__\n"
    "#import <objc/NSObject.h>\n"
    "#define CLASS(n) __asm__(\".globl \\\"\" NAME(n) \"\\\"\"); \\\n"
    "    @interface K##n : NSObject + (int)unit; @end\n"
    "#define DEFINE(n, u) @implementation K##n { long ivar; } + (int)unit { return u; } @end\n"
    "#define EXTEND(n, u) @implementation K##n (From##u) - (void)from##u {} @end\n"
    "#define UNIT_OF(n) [K##n unit]\n"
    "#else\n"
    "#define CLASS(n) __asm__(\".globl \\\"\" NAME(n) \"\\\"\"); extern int k##n "
    "__asm__(NAME(n));\n"
    "#define DEFINE(n, u) int k##n __attribute__((used, retain)) = u;\n"
    "#define EXTEND(n, u) static void *from##u __attribute__((used, retain)) = &k##n;\n"
    "#define UNIT_OF(n) k##n\n"
    "#endif\n";

static void add_variable(GRand *dice, int unit, int variable, GString *text, GString *uses)
{
    static const char *const attributes[] = {"weak", "weak", "selectany", "selectany", "used"};
    bool is_weak_use = false;
    if (ONE_IN(5)) {
        g_string_append_printf(text, "__attribute__((%s)) int v%d = %d;\n",
                               attributes[BELOW(G_N_ELEMENTS(attributes))], variable, 100 + unit);
    } else if (ONE_IN(12)) {
        g_string_append_printf(text, "__attribute__((common)) int v%d;\n", variable);
    } else if (ONE_IN(4)) {
        is_weak_use = ONE_IN(2);
        g_string_append_printf(text, "extern %s int v%d;\n",
                               is_weak_use ? "__attribute__((weak))" : "", variable);
    } else {
        return;
    }
    if (is_weak_use) g_string_append_printf(uses, "if (&v%d) ", variable);
    g_string_append_printf(uses, "printf(\" v%d=%%d\", v%d);\n", variable, variable);
}

char *random_unit(GRand *dice, int number)
{
    GString *text = g_string_new(prelude);
    g_autoptr(GString) uses = g_string_new("");
    // The last units repeat the classes of the first.
    int own = number % CLASS_COUNT, other = (own + 1 + BELOW(CLASS_COUNT - 1)) % CLASS_COUNT;
    g_string_append_printf(text, "CLASS(%d)\nDEFINE(%d, %d)\n", own, own, number);
    g_string_append_printf(uses, "printf(\" K%d=%%d\", UNIT_OF(%d));\n", own, own);
    if (!ONE_IN(3)) {
        g_string_append_printf(text, "CLASS(%d)\n", other);
        if (ONE_IN(3)) g_string_append_printf(text, "EXTEND(%d, %d)\n", other, number);
        g_string_append_printf(uses, "printf(\" K%d=%%d\", UNIT_OF(%d));\n", other, other);
    }
    g_autoptr(GString) variables = g_string_new("");
    for (int variable = 0; variable < VARIABLE_COUNT; variable++)
        add_variable(dice, number, variable, variables, uses);
    g_string_append_printf(text,
                           "%s__attribute__((constructor)) static void start(void)\n"
                           "{\nprintf(\"u%d:\");\n%sprintf(\"\\n\");\n}\n",
                           variables->str, number, uses->str);
    return g_string_free(text, false);
}

typedef struct {
    GRand *dice;
    const char *linker;
    line_t line;
    int file_count;
} maker_t;

static void add_units(GRand *dice, GString *text, int most)
{
    // Each comes once, and in any order.
    int first = BELOW(UNIT_COUNT), step = (int[]){1, 5, 7, 11}[BELOW(4)];
    for (int i = 0, count = 1 + BELOW(most); i < count; i++)
        g_string_append_printf(text, " u%d.o", (first + i * step) % UNIT_COUNT);
}

// Makes an archive, and adds its name to `text`.
static void add_archive(maker_t *maker, GString *text, int most)
{
    GRand *dice = maker->dice;
    int number = maker->file_count++;
    g_string_append_printf(maker->line.setup, "ar qcs%s lib/libx%d.a", ONE_IN(3) ? "T" : "",
                           number);
    add_units(dice, maker->line.setup, most);
    g_string_append_c(maker->line.setup, '\n');
    g_string_append_printf(text, ONE_IN(2) ? " -lx%d" : " lib/libx%d.a", number);
}

static void add_script(maker_t *maker)
{
    GRand *dice = maker->dice;
    g_autoptr(GString) script = g_string_new(ONE_IN(2) ? "INPUT(" : "GROUP(");
    if (ONE_IN(3)) add_units(dice, script, 1);
    for (int count = 1 + BELOW(2); count; count--)
        add_archive(maker, script, 6);
    g_string_append(script, " )");
    bool is_main_script = ONE_IN(3);
    // Without INSERT, GNU ld would drop its own script.
    if (is_main_script && g_str_equal(maker->linker, "bfd"))
        g_string_append(script, " SECTIONS { .extra : { *(.extra) } } INSERT AFTER .data");
    int number = maker->file_count++;
    g_string_append_printf(maker->line.setup, "echo '%s' >script%d\n", script->str, number);
    g_string_append_printf(maker->line.arguments, " -Wl,%sscript%d", is_main_script ? "-T," : "",
                           number);
}

static void add_input(maker_t *maker)
{
    GRand *dice = maker->dice;
    GString *arguments = maker->line.arguments;
    switch (BELOW(8)) {
    case 0:
        add_units(dice, arguments, 1);
        break;
    case 1:
        g_string_append(arguments, " -Wl,--start-group");
        add_archive(maker, arguments, 5);
        add_archive(maker, arguments, 5);
        g_string_append(arguments, " -Wl,--end-group");
        break;
    case 2:
        g_string_append(arguments, " -Wl,--whole-archive");
        add_archive(maker, arguments, 2);
        g_string_append(arguments, " -Wl,--no-whole-archive");
        break;
    case 3:
    case 4:
        add_script(maker);
        break;
    case 5:
        if (!g_str_equal(maker->linker, "bfd")) {
            g_string_append(arguments, " -Wl,--start-lib");
            add_units(dice, arguments, 6);
            g_string_append(arguments, " -Wl,--end-lib");
            break;
        }
        G_GNUC_FALLTHROUGH;
    default:
        add_archive(maker, arguments, 8);
    }
}

static void choose_linker(const maker_t *maker)
{
    GRand *dice = maker->dice;
    const line_t *line = &maker->line;
    g_autofree char *name = g_strconcat("ld.", maker->linker, NULL);
    g_autofree char *path = g_find_program_in_path(name);
    switch (BELOW(4)) {
    case 0:
        g_string_append_printf(line->arguments, " --ld-path='%s'", path);
        break;
    case 1:
        g_string_append_printf(line->setup, "mkdir bin && ln -s '%s' bin/ld\n", path);
        g_string_append(line->arguments, " -B\"$PWD/bin\"");
        break;
    case 2:
        g_string_append_printf(
            line->setup, "printf '#!/bin/sh\\n%s \"$@\"' >wrapper && chmod +x wrapper\n", name);
        g_string_append(line->arguments, " --ld-path=./wrapper");
        break;
    default:
        g_string_append_printf(line->arguments, " -fuse-ld=%s", maker->linker);
    }
}

static void add_options(maker_t *maker)
{
    GRand *dice = maker->dice;
    line_t *line = &maker->line;
    if (!ONE_IN(3)) g_string_append(line->arguments, " -Wl,-z,muldefs");
    if (ONE_IN(3)) g_string_append(line->arguments, " -Wl,--gc-sections");
    if (ONE_IN(2)) g_string_append(line->arguments, " -Wl,-Map=map,--dependency-file=needs");
    if (ONE_IN(4)) g_string_append_printf(line->arguments, " -Wl,-u,v%d", BELOW(VARIABLE_COUNT));
    line->is_shared = ONE_IN(3);
    g_string_append(line->arguments, line->is_shared ? " -shared -Wl,-z,defs" : " main.o");
    if (line->is_shared && ONE_IN(2)) g_string_append(line->arguments, " -Wl,--exclude-libs,ALL");
    if (line->is_shared && ONE_IN(2)) {
        g_string_append_printf(line->setup,
                               "echo 'V1 { global: v%d; v%d; *_K%d; local: *; };' >versions\n",
                               BELOW(4), 4 + BELOW(4), BELOW(CLASS_COUNT));
        g_string_append(line->arguments, " -Wl,--version-script=versions");
    }
}

line_t random_line(GRand *dice, const char *linker)
{
    maker_t maker = {dice, linker, {g_string_new("mkdir lib\n"), g_string_new("-Llib"), false}, 0};
    choose_linker(&maker);
    add_options(&maker);
    add_units(dice, maker.line.arguments, 2);
    for (int count = 1 + BELOW(4); count; count--)
        add_input(&maker);
    // Most links get a last chance to find what they lack.
    if (!ONE_IN(4)) {
        g_string_append(maker.line.setup, "ar qcs lib/librest.a u*.o fallback.o\n");
        g_string_append(maker.line.arguments, " -lrest");
    }
    return maker.line;
}
