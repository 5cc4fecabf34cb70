// Draws the page map as a picture.
#include "tools/inspect/usage.h"

#include <inttypes.h>

enum { MARGIN = 20, LINE = 20, CELL = 12, COLUMNS = 60, MOST_ROWS = 24 };
enum { WIDTH = 2 * MARGIN + COLUMNS * CELL };

typedef struct {
    GString *body;
    int y;
} canvas_t;

static void draw_text(canvas_t *canvas, int x, const char *class, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append_printf(canvas->body, "<text x=\"%d\" y=\"%d\" class=\"%s\">%s</text>\n", x,
                           canvas->y + CELL - 2, class, escaped);
}

// Frees `text`.
static void draw_line(canvas_t *canvas, const char *class, char *text)
{
    draw_text(canvas, MARGIN, class, text);
    canvas->y += LINE;
    g_free(text);
}

static void draw_cell(canvas_t *canvas, int x, char letter)
{
    g_string_append_printf(canvas->body, "<use href=\"#page\" x=\"%d\" y=\"%d\" class=\"%s\"/>\n",
                           x, canvas->y,
                           letter == PAGE_DIRTY   ? "dirty"
                           : letter == PAGE_CLEAN ? "clean"
                                                  : "absent");
}

static void draw_area(canvas_t *canvas, const char *name, const GString *pages)
{
    size_t scale;
    g_autoptr(GString) cells = scale_pages(pages, COLUMNS * MOST_ROWS, &scale);
    g_autofree char *summary = describe_pages(pages);
    draw_line(canvas, "note",
              scale > 1 ? g_strdup_printf("%s: %s; %zu to a square", name, summary, scale)
                        : g_strdup_printf("%s: %s", name, summary));
    canvas->y -= LINE - CELL - 4;
    for (size_t i = 0; i < cells->len; i++) {
        if (i && i % COLUMNS == 0) canvas->y += CELL;
        draw_cell(canvas, MARGIN + (int)(i % COLUMNS) * CELL, cells->str[i]);
    }
    canvas->y += LINE;
}

static void draw_image(canvas_t *canvas, const image_usage_t *image)
{
    const report_counts_t *counts = &image->counts;
    g_autofree char *name = g_path_get_basename(image->path);
    g_autofree char *bytes = describe_bytes(counts);
    canvas->y += LINE / 2;
    draw_line(canvas, "image",
              g_strdup_printf("%s: %" PRIu64 " clean, %" PRIu64 " realized, %" PRIu64 " extended",
                              name, counts->clean, counts->realized, counts->extended));
    draw_line(canvas, "note", g_strconcat("bytes: ", bytes, NULL));
    for (int area = 0; area < AREA_COUNT; area++)
        if (image->pages[area]->len) draw_area(canvas, area_names[area], image->pages[area]);
}

static void draw_legend(canvas_t *canvas)
{
    static const struct {
        char letter;
        const char *meaning;
    } keys[] = {
        {PAGE_ABSENT, "not resident"}, {PAGE_CLEAN, "resident and clean"}, {PAGE_DIRTY, "dirty"}};
    enum { KEY_WIDTH = 13 * CELL };
    for (int i = 0; i < (int)G_N_ELEMENTS(keys); i++) {
        draw_cell(canvas, MARGIN + i * KEY_WIDTH, keys[i].letter);
        draw_text(canvas, MARGIN + i * KEY_WIDTH + CELL + 4, "note", keys[i].meaning);
    }
    canvas->y += CELL;
}

void append_usage_svg(GString *out, const GArray *usages)
{
    g_autoptr(GString) body = g_string_new(NULL);
    canvas_t canvas = {body, MARGIN};
    for (guint i = 0; i < usages->len; i++) {
        const usage_t *usage = &g_array_index(usages, usage_t, i);
        draw_line(&canvas, "title",
                  g_strdup_printf("The classes of %s when it ended, in pages of %u KiB",
                                  usage->program, usage->page_size / 1024));
        for (guint j = 0; j < usage->images->len; j++)
            draw_image(&canvas, usage->images->pdata[j]);
        canvas.y += LINE / 2;
    }
    draw_legend(&canvas);
    g_string_append_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "font-family=\"sans-serif\">\n"
        "<style>\n"
        ".title { font-size: 16px; font-weight: bold; fill: #1f2328 }\n"
        ".image { font-size: 13px; font-weight: bold; fill: #1f2328 }\n"
        ".note { font-size: 12px; fill: #57606a }\n"
        ".absent { fill: #e4e7eb } .clean { fill: #56a3e8 } .dirty { fill: #c9380e }\n"
        "</style>\n"
        "<defs><rect id=\"page\" width=\"%d\" height=\"%d\" rx=\"2\"/></defs>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n%s</svg>\n",
        WIDTH, canvas.y + MARGIN, CELL - 2, CELL - 2, body->str);
}
