// `objro dump --json`. Records are written one to a line as they are made, so memory stays flat.
#include "tools/inspect/contents.h"
#include "tools/inspect/text.h"

#include <json.h>

static void put_member(json_object *object, const char *key, json_object *value)
{
    json_object_object_add_ex(object, key, value,
                              JSON_C_OBJECT_ADD_KEY_IS_NEW | JSON_C_OBJECT_KEY_IS_CONSTANT);
}

static json_object *json_text(const char *bytes)
{
    if (!bytes) return NULL;
    if (g_utf8_validate(bytes, -1, NULL)) return json_object_new_string(bytes);
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    return json_object_new_string(valid);
}

// Adds an object with a name to `array`.
static json_object *add_named(json_object *array, const char *name)
{
    json_object *object = json_object_new_object();
    put_member(object, "name", json_text(name));
    json_object_array_add(array, object);
    return object;
}

// Frees `list`.
static json_object *json_methods(GArray *list)
{
    json_object *array = json_object_new_array_ext(list->len + 1);
    for (guint i = 0; i < list->len; i++) {
        const named_method_t *method = &g_array_index(list, named_method_t, i);
        put_member(add_named(array, method->name), "types", json_text(method->types));
    }
    g_array_unref(list);
    return array;
}

static json_object *json_properties(const span_t *list)
{
    json_object *array = json_object_new_array();
    for (uint32_t i = 0; i < list->count; i++) {
        const property_t *property = (const property_t *)span_items(list) + i;
        put_member(add_named(array, rel_follow(&property->name)), "attributes",
                   json_text(rel_follow(&property->attributes)));
    }
    return array;
}

static json_object *json_ivars(const span_t *list)
{
    json_object *array = json_object_new_array();
    for (uint32_t i = 0; i < list->count; i++) {
        const ivar_t *ivar = (const ivar_t *)span_items(list) + i;
        json_object *object = add_named(array, rel_follow(&ivar->name));
        put_member(object, "type", json_text(rel_follow(&ivar->type)));
        put_member(object, "offset", json_object_new_int64(ivar->offset));
        put_member(object, "size", json_object_new_int64(ivar->size));
    }
    return array;
}

static void put_properties_and_protocols(json_object *object, const span_t *instance_properties,
                                         const span_t *class_properties, const span_t *adopted)
{
    put_member(object, "properties", json_properties(instance_properties));
    put_member(object, "class_properties", json_properties(class_properties));
    json_object *names = json_object_new_array();
    for (uint32_t i = 0; i < adopted->count; i++)
        json_object_array_add(names, json_text(adopted_name(adopted, i)));
    put_member(object, "protocols", names);
}

static const char *const method_keys[SIDE_COUNT] = {"instance_methods", "class_methods"};

static void describe_class(json_object *object, const entry_t *entry)
{
    const class_pair_t *pair = entry->record;
    put_member(object, "name", json_text(class_name(pair)));
    put_member(object, "superclass", json_text(class_ref_name(&pair->cls.superclass)));
    put_member(object, "instance_size", json_object_new_int64(pair->cls.instance_size));
    put_member(object, "ivars", json_ivars(&pair->cls.ivars));
    for (int side = 0; side < SIDE_COUNT; side++)
        put_member(object, method_keys[side],
                   json_methods(named_methods(entry->header, &class_side(pair, side)->methods)));
    put_properties_and_protocols(object, &pair->cls.properties, &pair->meta.properties,
                                 &pair->cls.protocols);
    const swift_class_t *swift = rel_follow(&pair->cls.swift);
    if (swift) put_member(object, "swift", json_text(rel_follow(&swift->declaration)));
}

static void describe_protocol(json_object *object, const entry_t *entry)
{
    static const char *const optional_keys[SIDE_COUNT] = {"optional_instance_methods",
                                                          "optional_class_methods"};
    const protocol_t *protocol = entry->record;
    put_member(object, "name", json_text(rel_follow(&protocol->name)));
    for (int side = 0; side < SIDE_COUNT; side++) {
        put_member(
            object, method_keys[side],
            json_methods(named_protocol_methods(entry->header, &protocol->required[side], false)));
        put_member(
            object, optional_keys[side],
            json_methods(named_protocol_methods(entry->header, &protocol->optional[side], false)));
    }
    put_properties_and_protocols(object, &protocol->properties[SIDE_INSTANCE],
                                 &protocol->properties[SIDE_CLASS], &protocol->protocols);
}

static void describe_category(json_object *object, const entry_t *entry)
{
    const category_t *category = entry->record;
    put_member(object, "name", json_text(rel_follow(&category->name)));
    put_member(object, "class", json_text(class_ref_name(&category->cls)));
    put_member(object, "folded", json_object_new_boolean(!!(category->flags & CATEGORY_FOLDED)));
    for (int side = 0; side < SIDE_COUNT; side++)
        put_member(object, method_keys[side],
                   json_methods(named_methods(entry->header, &category->methods[side])));
    put_properties_and_protocols(object, &category->properties[SIDE_INSTANCE],
                                 &category->properties[SIDE_CLASS], &category->protocols);
}

// json-c escapes only what JSON demands. The rest that a terminal would act on is escaped here.
static void print_escaped(const char *json)
{
    for (const char *at = json; *at; at = g_utf8_next_char(at)) {
        gunichar character = (unsigned char)*at < 0x7f ? 0 : g_utf8_get_char(at);
        if (!character || stays_text(character)) continue;
        fwrite(json, 1, at - json, stdout);
        g_autofree gunichar2 *units = g_ucs4_to_utf16(&character, 1, NULL, NULL, NULL);
        for (const gunichar2 *unit = units; *unit; unit++)
            printf("\\u%04x", *unit);
        json = g_utf8_next_char(at);
    }
    fputs(json, stdout);
}

static void print_array(const GArray *entries, void (*describe)(json_object *, const entry_t *))
{
    const char *separator = "\n";
    EACH_ENTRY (entry, entries) {
        json_object *object = json_object_new_object();
        describe(object, entry);
        fputs(separator, stdout);
        print_escaped(json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE));
        json_object_put(object);
        separator = ",\n";
    }
}

void print_json(const contents_t *contents)
{
    fputs("{\"classes\": [", stdout);
    print_array(contents->classes, describe_class);
    fputs("\n], \"protocols\": [", stdout);
    print_array(contents->protocols, describe_protocol);
    fputs("\n], \"categories\": [", stdout);
    print_array(contents->categories, describe_category);
    fputs("\n]}\n", stdout);
}
