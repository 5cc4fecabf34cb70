// Prints objects and values, field by field, in Swift's notation.
#include "runtime/swift/values.h"

#include <locale.h>
#include <math.h>
#include <objro/spi.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An object that is nested more deeply, or has been printed before, has "..." for its fields.
enum { MAX_DEPTH = 512 };

typedef struct {
    FILE *out;
    void *seen; // a tsearch() tree of objects
    unsigned depth;
} printer_t;

static void print_value(printer_t *printer, const swift_descriptor_t *type, const char *value);
static void print_object(printer_t *printer, const void *object);

// The fewest digits that read back as the same number.
static void print_float(FILE *out, double number, bool is_narrow)
{
    enum { MAX_DIGITS = 17, LEAST_PLAIN_EXPONENT = -4 };
    if (!isfinite(number)) {
        fputs(isnan(number) ? "nan" : number < 0 ? "-inf" : "inf", out);
        return;
    }
    char text[32];
    int decimals = -1;
    do
        snprintf(text, sizeof text, "%.*e", ++decimals, number);
    while (decimals < MAX_DIGITS &&
           (is_narrow ? strtof(text, NULL) : strtod(text, NULL)) != number);
    int exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
    double exact_limit = is_narrow ? 0x1p24 : 0x1p53;
    if (exponent < LEAST_PLAIN_EXPONENT || number > exact_limit || number < -exact_limit)
        fputs(text, out);
    else
        fprintf(out, "%.*f", decimals > exponent ? decimals - exponent : 1, number);
}

static void print_string(FILE *out, const SwiftString *string)
{
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt0";
    size_t length;
    const char *text = objro_swift_string_bytes(string, &length);
    fputc('"', out);
    for (; length--; text++) {
        const char *found = strchr(special, *text);
        if (found)
            fprintf(out, "\\%c", letters[found - special]);
        else if ((unsigned char)*text < ' ' || *text == 0x7F)
            fprintf(out, "\\u{%02X}", *text);
        else
            fputc(*text, out);
    }
    fputc('"', out);
}

static void print_field(printer_t *printer, const swift_field_t *field, const char *value)
{
    if (field->ownership == SWIFT_STRONG) {
        print_value(printer, type_of(field), value);
        return;
    }
    void *word = *(void *const *)value, *object;
    if (field->ownership == SWIFT_UNMANAGED) {
        // Nothing says that it is still there.
        fprintf(printer->out, word ? "%p" : "nil", word);
    } else if (!(referent_of(field)->flags & SWIFT_COUNTED)) {
        print_object(printer, object = objc_loadWeakRetained((id *)value));
        objc_release(object);
    } else {
        bool is_weak = field->ownership == SWIFT_WEAK;
        object = is_weak ? swift_weakLoadStrong((WeakReference *)value) : swift_tryRetain(word);
        if (word && !object && !is_weak)
            fputs("<deallocated>", printer->out);
        else
            print_object(printer, object);
        swift_release(object);
    }
}

// Returns what goes before the next field.
static const char *print_fields(printer_t *printer, const swift_descriptor_t *type,
                                const char *start)
{
    const char *separator =
        superclass_of(type) ? print_fields(printer, superclass_of(type), start) : "";
    for (uint32_t i = 0; i < type->fields.count; i++, separator = ", ") {
        const swift_field_t *field = &fields_of(type)[i];
        const char *name = text_at(&field->name);
        fprintf(printer->out, "%s%s%s", separator, name, *name ? ": " : "");
        print_field(printer, field, start + field->offset);
    }
    return separator;
}

static void print_record(printer_t *printer, const swift_descriptor_t *type, const char *start,
                         bool is_new)
{
    if (type->kind != SWIFT_TUPLE) fputs(text_at(&type->name), printer->out);
    fputc('(', printer->out);
    // Each ancestor takes a stack frame too.
    unsigned depth = printer->depth;
    for (const swift_descriptor_t *part = type; part; part = superclass_of(part))
        printer->depth++;
    if (is_new && depth < MAX_DEPTH)
        print_fields(printer, type, start);
    else
        fputs("...", printer->out);
    printer->depth = depth;
    fputc(')', printer->out);
}

static int compare_addresses(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void print_object(printer_t *printer, const void *object)
{
    if (!object) {
        fputs("nil", printer->out);
        return;
    }
    Class cls = object_getClass((id)object);
    MetadataKind kind = objro_swift_metadata_kind(cls);
    const ClassMetadata *metadata =
        kind == MetadataKindClass ? objro_swift_class_metadata(cls) : NULL;
    if (!metadata) {
        const char *name =
            kind == MetadataKindClass ? class_getName(cls) : objro_swift_kind_name(kind);
        fprintf(printer->out, "<%s: %p>", name ? name : "?", object);
        return;
    }
    bool is_new = !tfind(object, &printer->seen, compare_addresses);
    if (!tsearch(object, &printer->seen, compare_addresses)) out_of_memory();
    print_record(printer, metadata->description, object, is_new);
}

static void print_case(printer_t *printer, const swift_descriptor_t *type, const char *value)
{
    uint32_t index = case_of(type, value);
    if (index >= type->fields.count) {
        fputs("<invalid>", printer->out);
        return;
    }
    const swift_field_t *chosen = &fields_of(type)[index];
    const swift_descriptor_t *payload = type_of(chosen);
    if (type->kind == SWIFT_OPTIONAL)
        fputs(payload ? "Optional" : "nil", printer->out);
    else
        fprintf(printer->out, ".%s", text_at(&chosen->name));
    if (!payload) return;

    bool has_parentheses = type->kind == SWIFT_ENUM && payload->kind == SWIFT_TUPLE;
    fputs(has_parentheses ? "" : "(", printer->out);
    printer->depth++;
    print_value(printer, payload, value);
    printer->depth--;
    fputs(has_parentheses ? "" : ")", printer->out);
}

static void print_value(printer_t *printer, const swift_descriptor_t *type, const char *value)
{
    FILE *out = printer->out;
    const SwiftAny *any = (const void *)value;
    unsigned unused_bits = 64 - 8 * type->size;
    switch (type->kind) {
    case SWIFT_SIGNED:
        fprintf(out, "%ld", (long)(load_unsigned(value, type->size) << unused_bits) >> unused_bits);
        break;
    case SWIFT_UNSIGNED:
        fprintf(out, "%lu", load_unsigned(value, type->size));
        break;
    case SWIFT_FLOAT:
        if (type->size == sizeof(float))
            print_float(out, *(const float *)value, true);
        else
            print_float(out, *(const double *)value, false);
        break;
    case SWIFT_BOOL:
        fputs(*value ? "true" : "false", out);
        break;
    case SWIFT_STRING:
        print_string(out, (const SwiftString *)value);
        break;
    case SWIFT_ANY_OBJECT:
    case SWIFT_OBJC_CLASS:
    case SWIFT_CLASS:
        print_object(printer, *(void *const *)value);
        break;
    case SWIFT_TUPLE:
    case SWIFT_STRUCT:
        print_record(printer, type, value, true);
        break;
    case SWIFT_OPTIONAL:
    case SWIFT_ENUM:
        print_case(printer, type, value);
        break;
    default:
        if (type->kind == SWIFT_ANY && any->type && is_inline(descriptor_of(any->type)))
            print_value(printer, descriptor_of(any->type), value);
        else
            fprintf(out, "<%s>", text_at(&type->name));
    }
}

static void leave_object(void *object)
{
    (void)object;
}

static char *describe_typed(const swift_descriptor_t *type, const void *value)
{
    char *text;
    size_t length;
    printer_t printer = {.out = open_memstream(&text, &length)};
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); // so that a decimal point is a point
    if (!printer.out || !plain) out_of_memory();
    locale_t previous = uselocale(plain);
    print_value(&printer, type, value);
    freelocale(uselocale(previous));
    tdestroy(printer.seen, leave_object);
    if (fclose(printer.out) != 0) out_of_memory();
    return text;
}

char *objro_swift_describe(const void *object)
{
    return describe_typed(&(swift_descriptor_t){.kind = SWIFT_ANY_OBJECT}, &object);
}

char *objro_swift_describe_value(const Metadata *type, const void *value)
{
    return describe_typed(descriptor_of(type), value);
}
