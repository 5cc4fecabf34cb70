// Tables of expected values, and declarations made at random.
#include "tests/swift/support.h"

#define TEXT(...) g_strdup_printf(__VA_ARGS__)
#define PICK(maker, count) g_rand_int_range((maker)->random, 0, count)

char ***read_table(const char *name)
{
    char **lines =
        g_strsplit(read_file(g_build_filename(SOURCE_DIR, "tests/swift", name, NULL)), "\n", 0);
    GPtrArray *rows = g_ptr_array_new();
    for (lines++; *lines && **lines; lines++)
        g_ptr_array_add(rows, g_strsplit(*lines, "\t", 0));
    cr_assert_gt(rows->len, 0);
    g_ptr_array_add(rows, NULL);
    return (char ***)g_ptr_array_free(rows, false);
}

void assert_figures(json_object *layout, const char *expected, const char *context)
{
    for (char **word = g_strsplit(expected, " ", 0); *word; word++) {
        char **sides = g_strsplit(*word, "=", 2);
        const char *key = g_str_equal(sides[0], "xi")         ? "extra_inhabitants"
                          : g_str_equal(sides[0], "instance") ? "instance_size"
                                                              : sides[0];
        const char *actual = json_object_to_json_string_ext(json_object_object_get(layout, key), 0);
        char *wanted = TEXT(g_str_equal(key, "offsets") ? "[%s]" : "%s", sides[1]);
        cr_assert_str_eq(actual, wanted, "expected %s, not %s, for: %.500s", *word,
                         json_object_to_json_string(layout), context);
    }
}

maker_t new_maker(unsigned seed, const char *module)
{
    return (maker_t){g_rand_new_with_seed(seed), module, g_string_new(""),
                     g_array_new(false, false, sizeof(sample_t)), 0};
}

char *random_name(maker_t *maker)
{
    static const char *const words[] = {"Person", "List", "URL", "Int8",  "x",    "_",
                                        "item",   "Kit",  "A",   "Größe", "名前", "Of2"};
    GString *name = g_string_new("");
    for (int count = 1 + PICK(maker, 4); count--;)
        g_string_append(name, words[PICK(maker, G_N_ELEMENTS(words))]);
    g_string_append_printf(name, "N%u%s", maker->name_count++, PICK(maker, 2) ? "List" : "");
    return g_string_free(name, false);
}

static sample_t random_leaf(maker_t *maker)
{
    static const char *const leaves[][2] = {
        {"Int", "-5"},      {"Int8", "-128"},       {"UInt16", "65535"},
        {"Int32", "70000"}, {"UInt8", "2"},         {"Double", "0.25"},
        {"Float", "1e-05"}, {"Bool", "true"},       {"Bool", "false"},
        {"String", "\"\""}, {"Character", "\"é\""}, {"String", "\"more than fifteen bytes\""}};
    if (maker->declared->len && PICK(maker, 2))
        return g_array_index(maker->declared, sample_t, PICK(maker, maker->declared->len));
    char *const *leaf = (char *const *)leaves[PICK(maker, G_N_ELEMENTS(leaves))];
    return (sample_t){{leaf[0], TEXT("Swift.%s", leaf[0])}, {leaf[1], leaf[1]}};
}

static void add_item(phrase_t *list, const char *label, phrase_t item)
{
    const char *comma = *list->source ? ", " : "", *colon = *label ? ": " : "";
    *list = (phrase_t){TEXT("%s%s%s%s%s", list->source, comma, label, colon, item.source),
                       TEXT("%s%s%s%s%s", list->printed, comma, label, colon, item.printed)};
}

static phrase_t around(const char *before, phrase_t phrase, const char *after)
{
    return (phrase_t){TEXT("%s%s%s", before, phrase.source, after),
                      TEXT("%s%s%s", before, phrase.printed, after)};
}

static sample_t random_list(maker_t *maker, int count, int depth, bool constructible, bool labelled)
{
    sample_t list = {{"", ""}, {"", ""}};
    while (count--) {
        sample_t item = random_sample(maker, depth, constructible);
        const char *label = labelled && PICK(maker, 2) ? random_name(maker) : "";
        add_item(&list.type, label, item.type);
        if (constructible) add_item(&list.value, label, item.value);
    }
    return (sample_t){around("(", list.type, ")"), around("(", list.value, ")")};
}

static sample_t random_optional(maker_t *maker, int depth, bool constructible)
{
    sample_t wrapped = random_sample(maker, depth, constructible);
    bool is_function = g_str_has_suffix(wrapped.type.source, " ");
    sample_t optional = {around(is_function ? "(" : "", wrapped.type, is_function ? ")?" : "?"),
                         {"nil", "nil"}};
    if (constructible && PICK(maker, 3))
        optional.value = (phrase_t){TEXT(".some(%s)", wrapped.value.source),
                                    TEXT("Optional(%s)", wrapped.value.printed)};
    return optional;
}

// A function type's source ends in a space, which marks it as needing parentheses.
static phrase_t random_unconstructible(maker_t *maker, int depth)
{
    phrase_t first = random_sample(maker, depth, false).type, second;
    const char *effects = (const char *[]){"", " throws", " async throws"}[PICK(maker, 3)];
    switch (PICK(maker, 6)) {
    case 0:
        return around("[", first, "]");
    case 1:
        return (phrase_t){TEXT("Set<%s>", first.source), TEXT("Swift.Set<%s>", first.printed)};
    case 2:
        second = random_leaf(maker).type;
        return (phrase_t){TEXT("[%s: %s]", second.source, first.source),
                          TEXT("[%s : %s]", second.printed, first.printed)};
    case 3:
        return PICK(maker, 2) ? (phrase_t){"Any", "Any"}
                              : (phrase_t){"AnyObject", "Swift.AnyObject"};
    default:
        second = random_list(maker, PICK(maker, 4), depth, false, false).type;
        return (phrase_t){TEXT("%s%s -> %s ", second.source, effects, first.source),
                          TEXT("%s%s -> %s", second.printed, effects, first.printed)};
    }
}

sample_t random_sample(maker_t *maker, int depth, bool constructible)
{
    switch (depth ? PICK(maker, constructible ? 4 : 6) : 0) {
    case 0:
        return random_leaf(maker);
    case 1:
        return random_list(maker, PICK(maker, 8) ? 2 + PICK(maker, 2) : 0, depth - 1, constructible,
                           true);
    case 2:
    case 3:
        return random_optional(maker, depth - 1, constructible);
    default:
        return (sample_t){random_unconstructible(maker, depth - 1), {0}};
    }
}

static phrase_t declare_struct(maker_t *maker, phrase_t name)
{
    phrase_t fields = {"", ""};
    g_string_append_printf(maker->source, "struct %s {\n", name.source);
    for (int count = PICK(maker, 4); count--;) {
        char *field = random_name(maker);
        sample_t sample = random_sample(maker, 1, true);
        g_string_append_printf(maker->source, "  var %s: %s = %s\n", field, sample.type.source,
                               sample.value.source);
        add_item(&fields, field, sample.value);
    }
    return (phrase_t){TEXT("%s(%s)", name.source, PICK(maker, 2) ? fields.source : ""),
                      TEXT("%s(%s)", name.printed, fields.printed)};
}

static phrase_t declare_enum(maker_t *maker, phrase_t name)
{
    int count = (int[]){1, 2, 3, 254, 255, 256, 257, 600}[PICK(maker, 8)];
    g_string_append_printf(maker->source, "enum %s {\n", name.source);
    for (int i = 0; i < count; i++)
        g_string_append_printf(maker->source, "  case c%d\n", i);
    char *chosen = TEXT(".c%d", PICK(maker, 2) ? count - 1 : PICK(maker, count));
    if (!PICK(maker, 3)) return (phrase_t){chosen, chosen};

    sample_t payload = PICK(maker, 2) ? random_leaf(maker) : random_optional(maker, 1, true);
    g_string_append_printf(maker->source, "  case full(%s)\n", payload.type.source);
    return PICK(maker, 2) ? (phrase_t){chosen, chosen} : around(".full(", payload.value, ")");
}

void declare_random_type(maker_t *maker)
{
    char *name = random_name(maker);
    sample_t sample = {{name, TEXT("%s.%s", maker->module, name)}, {0}};
    sample.value = (PICK(maker, 2) ? declare_struct : declare_enum)(maker, sample.type);
    g_string_append(maker->source, "}\n");
    // Only short ones are used again, or values would double in size at each step.
    if (strlen(sample.value.printed) < 300) g_array_append_val(maker->declared, sample);
}
