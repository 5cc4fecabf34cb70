#include "tests/inspect/samples.h"

#include "loader/format/section.h"

#include <stdio.h>

void build_demo_libraries(void)
{
    BUILD_LIBRARY("libperson.so", FIXTURE("demo/person.m"));
    BUILD_LIBRARY("libstudent.so", FIXTURE("demo/student.m"), "-L.", "-lperson");
    BUILD_LIBRARY("party.so", FIXTURE("demo/party.m"), "-L.", "-lperson");
}

json_object *dump_json(const char *path)
{
    const char *text = MUST_RUN(OBJRO, "dump", "--json", path);
    json_tokener *parser = json_tokener_new();
    json_tokener_set_flags(parser, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object *root = json_tokener_parse_ex(parser, text, -1);
    cr_assert(root, "not JSON:\n%s", text);
    return root;
}

const char *text_at(json_object *object, const char *key)
{
    return json_object_get_string(json_object_object_get(object, key));
}

json_object *named(json_object *object, const char *list, const char *name)
{
    json_object *array = json_object_object_get(object, list), *item = NULL;
    for (size_t i = 0; (item = json_object_array_get_idx(array, i)); i++)
        if (g_str_equal(text_at(item, "name"), name)) break;
    cr_assert(item, "no %s in %s", name, json_object_get_string(array));
    return item;
}

GByteArray *read_bytes(const char *path)
{
    char *bytes;
    gsize size;
    cr_assert(g_file_get_contents(path, &bytes, &size, NULL));
    return g_byte_array_new_take((guint8 *)bytes, size);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "we");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

size_t header_offset(const GByteArray *file)
{
    const guint8 *header = memmem(file->data, file->len, FORMAT_MAGIC, sizeof FORMAT_MAGIC);
    cr_assert(header);
    return header - file->data;
}
