// Writes random programs, spread over libraries, and builds each with fixtures/stress/model, which
// changes it at random and compares the runtime with a model. Two files of facts tell the model
// what was written. OBJRO_STRESS multiplies the number of programs.
#include "fixtures/stress/model/sizes.h"
#include "tests/toolchain/support.h"

#include <criterion/parameterized.h>
#include <stdbool.h>
#include <stdlib.h>

enum { FILES_PER_IMAGE = 2, CATEGORIES_PER_FILE = 4, PROGRAMS = 3, RUNS = 20 };

static const char *const ivar_types[] = {"char", "short",       "int",   "double",
                                         "id",   "long double", "odd_t", "wide_t"};

static GRand *dice;
static GString *header, *facts, *source;
static int image_of[PACKED_CLASSES], class_count = 1, token;

#define WRITE g_string_append_printf

static int below(int limit)
{
    return g_rand_int_range(dice, 0, limit);
}

static char *class_name(int cls)
{
    return cls ? g_strdup_printf("C%d", cls) : "NSObject";
}

// Lists some of the first `limit` protocols, and returns them as a set.
static unsigned write_protocols(GString *text, int limit)
{
    unsigned set = 0;
    for (int i = 0; i < limit; i++) {
        if (below(4)) continue;
        WRITE(text, "%sP%d", set ? ", " : " <", i);
        set |= 1 << i;
    }
    WRITE(text, set ? ">" : "");
    return set;
}

static void write_protocol(int protocol)
{
    WRITE(header, "@protocol P%d", protocol);
    WRITE(facts, "fact_protocol(%d, %u);\n", protocol, write_protocols(header, protocol));
    for (int selector = 0; selector < SELECTORS; selector++) {
        if (below(5)) continue;
        bool required = below(2), instance = below(2);
        WRITE(header, "\n@%s\n%c (unsigned long)m%d;", required ? "required" : "optional",
              instance ? '-' : '+', selector);
        WRITE(facts, "fact_requirement(%d, %d, %d, %d);\n", protocol, selector, required, instance);
    }
    WRITE(header, "\n@end\n");
}

// Ends an interface with its protocols and properties. Returns the lines that implement those.
static char *write_declarations(GString *text, int cls)
{
    GString *dynamic = g_string_new("");
    WRITE(facts, "fact_adoptions(%d, %u);\n", cls, write_protocols(text, PROTOCOLS));
    for (int property = 0; property < PROPERTIES; property++) {
        if (below(4)) continue;
        const char *side = below(3) ? "" : "class, ";
        WRITE(text, "\n@property(%sreadonly, getter=g%d) int p%d;", side, ++token, property);
        WRITE(dynamic, "@dynamic%s p%d;\n", *side ? "(class)" : "", property);
        WRITE(facts, "fact_property(%d, %d, %d, %d);\n", cls, *side != 0, property, token);
    }
    WRITE(text, "\n@end\n");
    return dynamic->str;
}

static void write_methods(int cls)
{
    for (int side = 0; side < 2; side++) {
        for (int selector = 0; selector < SELECTORS; selector++) {
            if (below(cls ? 4 : 12)) continue;
            bool calls_super = cls && below(2);
            WRITE(source, "%c (unsigned long)m%d { return %d", side ? '+' : '-', selector, ++token);
            if (calls_super) WRITE(source, " + %d * [super m%d]", SUPER_FACTOR, selector);
            WRITE(source, "; }\n");
            WRITE(facts, "fact_method(%d, %d, %d, %d, %d);\n", cls, side, selector, token,
                  calls_super);
        }
    }
    WRITE(source, "@end\n");
}

// The ivars are not in the header, so subclasses must slide.
static void write_class(int image)
{
    int cls = class_count++, superclass = below(2) ? cls - 1 : below(cls), ivars = below(IVARS + 1);
    image_of[cls] = image;
    WRITE(facts, "fact_class(%d, %d);\n", cls, superclass);
    WRITE(header, "@interface C%d : %s", cls, class_name(superclass));
    char *dynamic = write_declarations(header, cls);
    WRITE(source, "@implementation C%d {\n", cls);
    for (int i = 0; i < ivars; i++) {
        const char *type = ivar_types[below(G_N_ELEMENTS(ivar_types))];
        WRITE(source, "%s v%d;\n", type, i);
        WRITE(facts, "fact_ivar(%d, @encode(%s), sizeof(%s), _Alignof(%s));\n", cls, type, type,
              type);
    }
    WRITE(source, "}\n%svoid *ivar_of_C%d(C%d *object, int index) {\n", dynamic, cls, cls);
    for (int i = 0; i < ivars; i++)
        WRITE(source, "if (index == %d) return &object->v%d;\n", i, i);
    WRITE(source, "return 0; }\n");
    write_methods(cls);
}

static void write_category(int image)
{
    int cls = class_count - 1 - below(below(2) ? MIN(3, class_count) : class_count), name = ++token;
    bool has_load = below(10) == 0;
    WRITE(facts, "fact_category(%d, %d, %d);\n", cls, !cls || image_of[cls] != image, has_load);
    WRITE(source, "@interface %s (K%d)", class_name(cls), name);
    char *dynamic = write_declarations(source, cls);
    WRITE(source, "@implementation %s (K%d)\n%s%s", class_name(cls), name, dynamic,
          has_load ? "+ (void)load {}\n" : "- (void)filler {}\n"); // clang drops an empty one
    write_methods(cls);
}

static void write_program(void)
{
    header = g_string_new("#include \"sizes.h\"\n#include <objc/NSObject.h>\n"
                          "@interface NSObject (Selectors)\n");
    facts = g_string_new("");
    for (int i = 0; i < 2 * SELECTORS; i++)
        WRITE(header, "%c (unsigned long)m%d;\n", i % 2 ? '+' : '-', i / 2);
    WRITE(header, "@end\n");
    for (int i = 0; i < PROTOCOLS; i++)
        write_protocol(i);

    for (int file = 0; file < IMAGES * FILES_PER_IMAGE; file++) {
        int image = file / FILES_PER_IMAGE;
        if (file == (IMAGES - 1) * FILES_PER_IMAGE) {
            write_file("start_up.inc", facts->str);
            g_string_truncate(facts, 0);
        }
        source = g_string_new("#include \"all.h\"\n");
        for (int i = below(PACKED_CLASSES / IMAGES / FILES_PER_IMAGE + 1); i > 0; i--)
            if (class_count < PACKED_CLASSES) write_class(image);
        for (int i = below(CATEGORIES_PER_FILE + 1); i > 0; i--)
            write_category(image);
        // Each image has every protocol, whether or not it adopts it.
        for (int i = 0; i < PROTOCOLS; i++)
            WRITE(source, "void *file%d_P%d(void) { return @protocol(P%d); }\n", file, i, i);
        write_file(g_strdup_printf("image%d-%d.m", image, file), source->str);
    }
    write_file("all.h", header->str);
    write_file("plugin.inc", facts->str);
}

static void free_seeds(struct criterion_test_params *seeds)
{
    cr_free(seeds->params);
}

TestSuite(model, .init = sandbox_enter, .fini = sandbox_leave);

ParameterizedTestParameters(model, a_random_program_behaves_like_its_model)
{
    const char *scale = g_getenv("OBJRO_STRESS");
    int count = PROGRAMS * MAX(1, scale ? (int)strtol(scale, NULL, 10) : 1);
    int *seeds = cr_malloc(count * sizeof *seeds);
    for (int i = 0; i < count; i++)
        seeds[i] = i + 1;
    return cr_make_param_array(int, seeds, count, free_seeds);
}

ParameterizedTest(const int *seed, model, a_random_program_behaves_like_its_model)
{
    dice = g_rand_new_with_seed(*seed);
    write_program();
    g_setenv("FOLDER", FIXTURE("stress/model"), true);
    shell("build() { '" OBJRO_CC "' -O%d -w -I. -I\"$FOLDER\" -L. -Wl,-rpath,'$ORIGIN' \"$@\" "
          "$OBJRO_TEST_FLAGS; }\n"
          "build -shared image0-*.m -o lib0.so\n"
          "build -shared image1-*.m -l0 -o lib1.so\n"
          "build -shared image2-*.m -l1 -l0 -o lib2.so\n"
          "build -rdynamic image3-*.m \"$FOLDER\"/*.m -l2 -l1 -l0 -o program\n"
          "build -shared image4-*.m -o plugin.so\n"
          "for run in $(seq %d); do $OBJRO_TEST_RUNNER ./program $run; done # program %d",
          *seed % 2 * 2, RUNS, *seed);
}
