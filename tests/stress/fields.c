// Each offset and each list in each record of an image is damaged in turn, and must be found.
#include "loader/format/section.h"
#include "tests/inspect/samples.h"

#include <objro/loader.h>

TestSuite(fields, .init = sandbox_enter, .fini = sandbox_leave);

static GByteArray *file;

static void assert_checked(void *field, const char *name)
{
    const int32_t far_away = 1 << 30;
    int32_t sound = *(int32_t *)field;
    *(int32_t *)field = far_away;
    write_bytes("damaged", file->data, file->len);
    *(int32_t *)field = sound;

    objro_error_t error;
    objro_file_t *opened = objro_file_open("damaged", &error);
    cr_assert(!opened || !objro_file_verify(opened, &error), "%s is not checked", name);
    // If the field was followed unchecked, the fault that is found is in whatever lay there.
    // A category that is missing from a list is missed before the list itself is read.
    cr_assert(
        g_regex_match_simple("outside|is null|category list|folded flag", error.message, 0, 0),
        "for %s: %s", name, error.message);
    objro_file_close(opened);
}

#define CHECKED(field) assert_checked((void *)&(field), #field)

// Returns the first item, or null.
static void *check_span(const span_t *span)
{
    CHECKED(span->count);
    if (!span->count) return NULL;
    CHECKED(span->items);
    return span_items(span);
}

static void check_methods(const span_t *span)
{
    const method_t *method = check_span(span);
    if (!method) return;
    CHECKED(method->types);
    CHECKED(method->imp);
}

static void check_declarations(const span_t *span)
{
    const protocol_method_t *declaration = check_span(span);
    if (!declaration) return;
    CHECKED(declaration->types);
    CHECKED(declaration->extended_types);
}

static void check_properties(const span_t *span)
{
    const property_t *property = check_span(span);
    if (!property) return;
    CHECKED(property->name);
    CHECKED(property->attributes);
}

// For a list of offsets to records.
static void check_references(const span_t *span)
{
    const rel_t *reference = check_span(span);
    if (reference) CHECKED(*reference);
}

static void check_class(const class_ro_t *ro)
{
    CHECKED(ro->name);
    CHECKED(ro->ivar_layout);
    CHECKED(ro->weak_ivar_layout);
    check_methods(&ro->methods);
    check_references(&ro->protocols);
    check_properties(&ro->properties);
    const ivar_t *ivar = check_span(&ro->ivars);
    if (!ivar) return;
    CHECKED(ivar->name);
    CHECKED(ivar->type);
    CHECKED(ivar->variable);
}

static void check_category(const category_t *category)
{
    CHECKED(category->name);
    CHECKED(category->cls);
    check_references(&category->protocols);
    for (int side = 0; side < SIDE_COUNT; side++) {
        check_methods(&category->methods[side]);
        check_properties(&category->properties[side]);
    }
}

static void check_protocol(const protocol_t *protocol)
{
    CHECKED(protocol->name);
    check_references(&protocol->protocols);
    for (int side = 0; side < SIDE_COUNT; side++) {
        check_declarations(&protocol->required[side]);
        check_declarations(&protocol->optional[side]);
        check_properties(&protocol->properties[side]);
    }
}

Test(fields, none_is_followed_unchecked)
{
    BUILD_LIBRARY("shapes.so", SHAPES);
    file = read_bytes("shapes.so");
    const header_t *header = (void *)(file->data + header_offset(file));
    cr_assert(header->classes.count && header->categories.count && header->protocols.count);
    const span_t *lists[] = {&header->classes,         &header->categories,
                             &header->protocols,       &header->load_classes,
                             &header->load_categories, &header->unfolded_categories};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        check_references(lists[i]);
    SPAN_EACH (class_pair_t, pair, &header->classes) {
        check_class(&pair->cls);
        check_class(&pair->meta);
    }
    SPAN_EACH (category_t, category, &header->categories)
        check_category(category);
    SPAN_EACH (protocol_t, protocol, &header->protocols)
        check_protocol(protocol);
}
