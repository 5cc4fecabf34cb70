// A depth-first walk of the files' DT_NEEDED entries, from the file loaded last, as glibc does it.
#include "loader/process/order.h"

#include "loader/format/hash.h"
#include "loader/process/dynamic.h"

#include <stdlib.h>

typedef struct {
    loaded_file_t info;
    const char *strings;
    uint64_t names[2]; // hashes of its soname and of its file name; others need it by either
    uint32_t place;    // 0 until it is reached
} node_t;

typedef struct {
    node_t *nodes;
    size_t count;
    uint32_t placed;
} graph_t;

static uint64_t hash_of_last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return name_hash(slash ? slash + 1 : path);
}

static int add_node(loaded_file_t *file, size_t size, void *context)
{
    (void)size;
    graph_t *graph = context;
    node_t *nodes = reallocarray(graph->nodes, graph->count + 1, sizeof *nodes);
    if (!nodes) return 1;
    graph->nodes = nodes;
    const char *strings = dynamic_address(file, DT_STRTAB);
    const char *soname = strings ? strings + dynamic_number(file, DT_SONAME) : "";
    nodes[graph->count++] = (node_t){
        *file, strings, {hash_of_last_part(soname), hash_of_last_part(file->dlpi_name)}, 0};
    return 0;
}

static void place_after_needs(graph_t *graph, node_t *node)
{
    if (node->place) return;
    node->place = UINT32_MAX; // files may need one another
    for (const Elf64_Dyn *need = NULL; (need = dynamic_entry(&node->info, DT_NEEDED, need));) {
        uint64_t name = hash_of_last_part(node->strings + need->d_un.d_val);
        for (node_t *other = graph->nodes; other < graph->nodes + graph->count; other++)
            if (other->names[0] == name || other->names[1] == name) place_after_needs(graph, other);
    }
    node->place = ++graph->placed;
}

typedef struct {
    const void *const *addresses;
    uint32_t *places;
    size_t count;
} request_t;

// It all runs inside one callback, since that keeps other threads from unloading a file.
static int answer(loaded_file_t *first, size_t size, void *context)
{
    (void)first, (void)size;
    const request_t *request = context;
    graph_t graph = {0};
    bool is_whole = dl_iterate_phdr(add_node, &graph) == 0;
    for (size_t i = graph.count; i--;) {
        place_after_needs(&graph, &graph.nodes[i]);
        for (size_t k = 0; k < request->count; k++)
            if (file_holds(&graph.nodes[i].info, request->addresses[k]))
                request->places[k] = graph.nodes[i].place;
    }
    free(graph.nodes);
    return is_whole ? 1 : -1;
}

// NOLINTNEXTLINE(readability-non-const-parameter)
bool files_order(const void *const *addresses, uint32_t *places, size_t count)
{
    return dl_iterate_phdr(answer, &(request_t){addresses, places, count}) > 0;
}
