// Splits a property's attribute string for the caller, and joins one for a new property.
#include "loader/format/attributes.h"

#include "runtime/reflect/property.h"
#include "runtime/support/memory.h"

static const char *append_string(char **end, const char *text, size_t length)
{
    const char *copy = memcpy(*end, text, length);
    *end += length + 1;
    return copy;
}

objc_property_attribute_t *property_copyAttributeList(objc_property_t property, unsigned *count)
{
    const char *text = property_getAttributes(property);
    size_t total = 0, bytes = 0;
    for (attribute_t at = {.rest = text}; attribute_next(&at); total++)
        bytes += at.name_length + at.value_length + 2;
    if (count) *count = (unsigned)total;
    if (!total) return NULL;

    objc_property_attribute_t *list = must_calloc(1, (total + 1) * sizeof *list + bytes);
    objc_property_attribute_t *item = list;
    char *strings = (char *)(list + total + 1);
    for (attribute_t at = {.rest = text}; attribute_next(&at); item++) {
        item->name = append_string(&strings, at.name, at.name_length);
        item->value = append_string(&strings, at.value, at.value_length);
    }
    return list;
}

char *property_copyAttributeValue(objc_property_t property, const char *name)
{
    if (!name) return NULL;
    for (attribute_t at = {.rest = property_getAttributes(property)}; attribute_next(&at);)
        if (at.name_length == strlen(name) && memcmp(at.name, name, at.name_length) == 0)
            return must_strndup(at.value, at.value_length);
    return NULL;
}

static bool is_present(const objc_property_attribute_t *attribute)
{
    return attribute->name && *attribute->name && attribute->value;
}

property_t *property_make(const char *name, const objc_property_attribute_t *attributes,
                          unsigned count)
{
    if (!attributes) count = 0;
    size_t bytes = 1;
    for (unsigned i = 0; i < count; i++)
        if (is_present(&attributes[i]))
            bytes += strlen(attributes[i].name) + strlen(attributes[i].value) + strlen(",\"\"");

    char *text = must_calloc(bytes, 1), *end = text;
    for (unsigned i = 0; i < count; i++) {
        if (!is_present(&attributes[i])) continue;
        const char *quote = attributes[i].name[1] ? "\"" : "";
        if (end != text) *end++ = ',';
        end = stpcpy(stpcpy(stpcpy(end, quote), attributes[i].name), quote);
        end = stpcpy(end, attributes[i].value);
    }
    property_t *property = property_of_text(name, text);
    free(text);
    return property;
}
