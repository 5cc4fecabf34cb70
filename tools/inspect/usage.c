// Reads a process's report, and shows it as text.
#include "tools/inspect/usage.h"

#include "tools/inspect/contents.h"
#include "tools/inspect/text.h"

#include <inttypes.h>

const char *const area_names[AREA_COUNT] = {"class section", "class objects"};

static void add_image(usage_t *usage, const char *path)
{
    image_usage_t *image = g_new(image_usage_t, 1);
    *image = (image_usage_t){.path = printable(*path ? path : "made at run time"),
                             .pages = {g_string_new(NULL), g_string_new(NULL)},
                             .extensions = g_ptr_array_new()};
    g_ptr_array_add(usage->images, image);
}

static void add_extension(image_usage_t *image, const char *name)
{
    const char *reason = strchr(name, 0) + 1, *category = strchr(reason, 0) + 1;
    g_autofree char *plain = display_name(name);
    g_autofree char *line = *category ? g_strdup_printf("%s: %s (%s)", plain, reason, category)
                                      : g_strdup_printf("%s: %s", plain, reason);
    g_ptr_array_add(image->extensions, printable(line));
}

static void add_record(usage_t *usage, const report_record_t *record, const char *text)
{
    image_usage_t *image =
        record->image < usage->images->len ? usage->images->pdata[record->image] : NULL;
    if (record->kind == REPORT_START) {
        usage->is_foreign = record->start.version != REPORT_VERSION;
        usage->program = printable(text);
        usage->process = record->start.process;
        usage->watcher = record->start.watcher;
        usage->page_size = record->start.page_size;
    } else if (record->kind == REPORT_IMAGE) {
        add_image(usage, text);
    } else if (record->kind == REPORT_PAGES && image && record->area < AREA_COUNT) {
        g_string_append(image->pages[record->area], text);
    } else if (record->kind == REPORT_COUNTS && image) {
        image->counts = record->counts;
    } else if (record->kind == REPORT_EXTENDED && image) {
        add_extension(image, text);
    }
    usage->is_complete = record->kind == REPORT_END;
}

usage_t usage_read(const char *path)
{
    usage_t usage = {.program = "", .images = g_ptr_array_new()};
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_file_get_contents(path, &bytes, &size, NULL);
    report_record_t record;
    for (gsize at = 0; size - at >= sizeof record && !usage.is_foreign; at += record.text_size) {
        memcpy(&record, bytes + at, sizeof record);
        at += sizeof record;
        if (record.text_size > size - at) break;
        g_autoptr(GString) text = g_string_new_len(bytes + at, record.text_size);
        g_string_append_len(text, "\0", 2); // so that it holds three strings, whatever was written
        add_record(&usage, &record, text->str);
    }
    return usage;
}

char *describe_pages(const GString *pages)
{
    size_t resident = 0, dirty = 0;
    for (size_t i = 0; i < pages->len; i++) {
        resident += pages->str[i] != PAGE_ABSENT;
        dirty += pages->str[i] == PAGE_DIRTY;
    }
    return g_strdup_printf("%zu page%s, %zu resident, %zu dirty", pages->len,
                           plural(pages->len, "s"), resident, dirty);
}

char *describe_bytes(const report_counts_t *counts)
{
    return g_strdup_printf("ro %" PRIu64 ", rw %" PRIu64 ", rw_ext %" PRIu64 ", caches %" PRIu64,
                           counts->ro_bytes, counts->rw_bytes, counts->ext_bytes,
                           counts->cache_bytes);
}

GString *scale_pages(const GString *pages, size_t most, size_t *scale)
{
    *scale = MAX((pages->len + most - 1) / most, 1);
    GString *cells = g_string_new(NULL);
    for (size_t i = 0; i < pages->len; i += *scale) {
        size_t length = MIN(*scale, pages->len - i);
        g_string_append_c(cells, memchr(pages->str + i, PAGE_DIRTY, length)   ? PAGE_DIRTY
                                 : memchr(pages->str + i, PAGE_CLEAN, length) ? PAGE_CLEAN
                                                                              : PAGE_ABSENT);
    }
    return cells;
}

static void append_cell(GString *out, char letter)
{
    append_styled(out,
                  letter == PAGE_DIRTY   ? STYLE_COSTLY
                  : letter == PAGE_CLEAN ? STYLE_GOOD
                                         : STYLE_COMMENT,
                  (char[]){letter, 0});
}

static void append_area(GString *out, const char *name, const GString *pages)
{
    enum { COLUMNS = 60, MOST_ROWS = 8 };
    size_t scale;
    g_autoptr(GString) cells = scale_pages(pages, COLUMNS * MOST_ROWS, &scale);
    g_autofree char *summary = describe_pages(pages);
    g_string_append_printf(out, "  %-15s%s", name, summary);
    if (scale > 1) g_string_append_printf(out, "; %zu to a cell", scale);
    for (size_t i = 0; i < cells->len; i++) {
        if (i % COLUMNS == 0) g_string_append_printf(out, "\n%17s", "");
        append_cell(out, cells->str[i]);
    }
    g_string_append_c(out, '\n');
}

static void append_image(GString *out, const image_usage_t *image, guint most)
{
    const report_counts_t *counts = &image->counts;
    g_autofree char *bytes = describe_bytes(counts);
    append_styled(g_string_append_c(out, '\n'), STYLE_NAME, image->path);
    g_string_append_printf(out,
                           "\n  classes        %" PRIu64 " clean, %" PRIu64 " realized, %" PRIu64
                           " extended\n  bytes          %s\n",
                           counts->clean, counts->realized, counts->extended, bytes);
    const GPtrArray *extensions = image->extensions;
    for (guint i = 0; i < MIN(extensions->len, most); i++)
        g_string_append_printf(out, "  %-15s%s\n", i ? "" : "extended",
                               (char *)extensions->pdata[i]);
    if (extensions->len > most)
        g_string_append_printf(out, "%17s... and %u more, which --all shows\n", "",
                               extensions->len - most);
    for (int area = 0; area < AREA_COUNT; area++)
        if (image->pages[area]->len) append_area(out, area_names[area], image->pages[area]);
}

void append_usage(GString *out, const usage_t *usage, guint most)
{
    g_string_append_printf(out, "objro: the classes of %s (process %d) when it ended\n",
                           usage->program, usage->process);
    for (guint i = 0; i < usage->images->len; i++)
        append_image(out, usage->images->pdata[i], most);
    g_string_append_printf(out, "\nPages of %u KiB:  ", usage->page_size / 1024);
    append_cell(out, PAGE_ABSENT);
    append_cell(g_string_append(out, " not resident  "), PAGE_CLEAN);
    append_cell(g_string_append(out, " resident and clean  "), PAGE_DIRTY);
    g_string_append(out, " dirty\n");
}
