// Damage to each part of an image is found, and only damage to what is read stops a read.
#include "loader/format/section.h"
#include "tests/inspect/samples.h"

#include <objro/loader.h>

TestSuite(damage, .init = sandbox_enter, .fini = sandbox_leave);

static GByteArray *sound, *copy;
static header_t *header;

static void start_with(const char *path)
{
    sound = read_bytes(path);
    copy = read_bytes(path);
    header = (void *)(copy->data + header_offset(copy));
}

static class_ro_t *class_named(const char *name)
{
    class_ro_t *ro = NULL;
    for (uint32_t i = 0; !ro || !g_str_equal(rel_follow(&ro->name), name); i++)
        ro = span_target(&header->classes, i);
    return ro;
}

static void point(rel_t *field, const void *target)
{
    *field = (rel_t)((const char *)target - (char *)field);
}

// Undoes the damage too.
static objro_file_t *open_copy(objro_error_t *error)
{
    write_bytes("damaged", copy->data, copy->len);
    memcpy(copy->data, sound->data, sound->len);
    return objro_file_open("damaged", error);
}

static void assert_found(const char *cause)
{
    objro_error_t error;
    objro_file_t *file = open_copy(&error);
    cr_assert(!file || !objro_file_verify(file, &error), "passed over: %s", cause);
    assert_contains(error.message, cause);
    objro_file_close(file);
}

Test(damage, to_a_record_is_named)
{
    BUILD_LIBRARY("shapes.so", SHAPES);
    start_with("shapes.so");
    class_ro_t *shape = class_named("Shape");
    method_t *methods = span_items(&shape->methods);

    shape->ivars.count = UINT32_MAX;
    assert_found("an ivar list lies outside the image, in Shape");
    shape->methods.items += 4;
    assert_found("misaligned");
    methods->types = 0;
    assert_found("type encoding is null");
    methods->sel--;
    assert_found("selector's name is not in its table");
    methods[0].sel = methods[2].sel;
    assert_found("out of order");
    point(&methods->imp, copy->data + ((size_t)1 << 30));
    assert_found("outside the file's code");
    shape->object += 8;
    assert_found("class object is out of place");
    shape->instance_size = 16;
    assert_found("ivar's offset");
    shape->superclass = 0;
    assert_found("contradicts the flags");
    char *last = (char *)header + header->size - 1;
    *last = 'x';
    point(&shape->ivar_layout, last);
    assert_found("has no end");
    point(&shape->superclass, class_named("Circle"));
    assert_found("superclass chain forms a cycle");
    protocol_t *drawable = span_target(&shape->protocols, 1);
    point(span_items(&drawable->protocols), drawable);
    assert_found("adoption forms a cycle");
    ((category_t *)span_target(&header->categories, 0))->flags ^= CATEGORY_FOLDED;
    assert_found("folded flag");
    shape->flags |= RO_META;
    assert_found("metaclass flag is wrong");
    shape->instance_start = shape->instance_size + 1;
    assert_found("size or alignment is impossible");
    point(&shape[1].name, rel_follow(&class_named("Circle")->name));
    assert_found("the metaclass has another name");
    drawable->hash ^= (uint64_t)1 << 63;
    assert_found("hash is not its name's");
}

Test(damage, to_a_header_or_a_table_is_named)
{
    BUILD_OBJECT("shapes.o", SHAPES);
    start_with("shapes.o");
    header->magic[1] = 0;
    assert_found("magic number");
    header->size += 4096;
    assert_found("truncated");
    header->size -= 4;
    assert_found("size is impossible");
    header->machine = 40;
    assert_found("packed for another CPU");
    header->tables[TABLE_CLASSES].count--;
    assert_found("power of two");
    header->classes.count--;
    assert_found("has 3 entries, not 2");
    *(char *)rel_follow(&class_named("Root")->name) = 'B';
    assert_found("Boot is not in its table");
}

Test(damage, to_the_table_of_categories_is_named_however_many_a_class_has)
{
    GString *source = g_string_new("@interface A @end @implementation A @end\n");
    for (int i = 0; i < 5000; i++)
        g_string_append_printf(source, "@implementation A (C%d) - (void)m {} @end\n", i);
    write_file("many.m", source->str);
    BUILD_OBJECT("many.o", "many.m");
    start_with("many.o");
    cr_assert(objro_file_verify(open_copy(NULL), NULL));

    const span_t *table = &header->tables[TABLE_CATEGORIES];
    slot_t *slot = span_items(table), *empty = slot;
    while (!slot[0].record || !slot[1].record)
        slot++;
    while (empty[0].record || empty[1].record)
        empty++;
    point(&slot[0].record, rel_follow(&slot[1].record));
    assert_found("a category of A is not in its table");
    slot->hash ^= 1u << 31;
    assert_found("a category of A is not in its table");
    empty[1].hash = slot->hash;
    point(&empty[1].record, rel_follow(&slot->record));
    slot->record = 0;
    assert_found("a category of A is not in its table");
    slot->record += 4;
    assert_found("not in the category list");
}

Test(damage, to_a_send_or_to_the_literals_is_named)
{
    write_file("sends.m", "@interface NSConstantString - (int)one; - (int)two; @end\n"
                          "int sum(void) { return [@\"a\" one] + [@\"b\" two]; }");
    BUILD_LIBRARY("sends.so", "-fgnustep", "sends.m");
    start_with("sends.so");
    header_tail_t *tail = (header_tail_t *)header_tail(header);
    send_t *sends = span_items(&tail->sends);
    cr_assert_eq(tail->sends.count, 2);
    tail->sends.count = UINT32_MAX;
    assert_found("the list of sends lies outside the image");
    sends->sel--;
    assert_found("selector's name is not in its table");
    uint64_t first = sends[0].sel;
    sends[0].sel = sends[1].sel;
    sends[1].sel = first;
    assert_found("the list of sends is out of order");
    sends->types = INT32_MAX;
    assert_found("a send's type encoding lies outside the image");
    point(&sends->code, sends);
    assert_found("range of code lies outside the file's code");
    tail->literal_count = 1 << 20;
    assert_found("the area of string literals lies outside the file's data");
}

Test(damage, to_one_class_does_not_stop_another_being_read)
{
    BUILD_OBJECT("shapes.o", SHAPES);
    start_with("shapes.o");
    class_named("Shape")->methods.count = UINT32_MAX;
    objro_error_t error;
    objro_file_t *file = open_copy(&error);
    cr_assert(objro_file_find(file, "Circle", &error));
    cr_assert_null(objro_file_find(file, "Shape", &error));
    cr_assert_eq(error.code, OBJRO_ERROR_DAMAGED);
}

Test(damage, that_multiplies_the_work_is_refused)
{
    enum { METHODS = 2000, NAME_LENGTH = 200000 };
    GString *source = g_string_new("@interface A @end @implementation A\n");
    for (int i = 0; i < METHODS; i++)
        g_string_append_printf(source, "- (void)m%d {}\n", i);
    g_string_append_printf(source, "@end @interface B { int %s; } @end @implementation B @end",
                           g_strnfill(NAME_LENGTH, 'x'));
    write_file("wide.m", source->str);
    BUILD_OBJECT("wide.o", "wide.m");
    start_with("wide.o");
    const ivar_t *ivar = span_items(&class_named("B")->ivars);
    for (int i = 0; i < METHODS; i++)
        point(&((method_t *)span_items(&class_named("A")->methods))[i].types,
              rel_follow(&ivar->name));
    assert_found("past the limit");
}
