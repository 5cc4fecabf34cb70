// Searches for the order of fields that needs the least padding.
#include "tools/swift/order.h"

enum { EXACT_LIMIT = 12, SHAPES = 5 * MAX_ALIGNMENT };

static uint32_t end_after(uint32_t end, const field_t *field)
{
    return round_up(end, alignment_as_member(field->type)) + field->type->size;
}

// Only a field's alignment, and its size modulo the largest alignment, affect padding. Strict ones
// sort first.
static unsigned shape_of(const field_t *field)
{
    return __builtin_ctz(MAX_ALIGNMENT / alignment_as_member(field->type)) * MAX_ALIGNMENT +
           field->type->size % MAX_ALIGNMENT;
}

// Each time, takes the first shape that needs the least padding.
static uint32_t order_greedily(const type_t *type, const field_t **order)
{
    GQueue queues[SHAPES] = {0};
    EACH (field_t, field, type->fields)
        g_queue_push_tail(&queues[shape_of(field)], field);
    uint32_t end = type->instance_start;
    for (unsigned i = 0; i < type->fields->len; i++) {
        GQueue *best = queues;
        uint64_t least = UINT64_MAX;
        for (GQueue *queue = queues; queue < queues + SHAPES; queue++) {
            const field_t *next = queue->head ? queue->head->data : NULL;
            if (!next || round_up(end, alignment_as_member(next->type)) >= least) continue;
            least = round_up(end, alignment_as_member(next->type));
            best = queue;
        }
        order[i] = g_queue_pop_head(best);
        end = end_after(end, order[i]);
    }
    return end;
}

// Ending sooner never hurts a later field, so the best end of each subset is all that matters.
static uint32_t order_exactly(const type_t *type, const field_t **order)
{
    unsigned count = type->fields->len, all = (1u << count) - 1;
    uint32_t ends[1 << EXACT_LIMIT] = {type->instance_start};
    uint8_t last[1 << EXACT_LIMIT] = {0};
    for (unsigned set = 1; set <= all; set++) {
        ends[set] = UINT32_MAX;
        for (unsigned rest = set; rest; rest &= rest - 1) {
            unsigned index = __builtin_ctz(rest);
            uint32_t end = end_after(ends[set ^ 1u << index], field_at(type, index));
            if (end > ends[set]) continue;
            ends[set] = end;
            last[set] = index;
        }
    }
    for (unsigned set = all; set; set ^= 1u << last[set])
        order[--count] = field_at(type, last[set]);
    return ends[all];
}

uint32_t best_field_order(const type_t *type, const field_t **order)
{
    uint32_t end = order_greedily(type, order), unpadded = type->instance_start;
    EACH (field_t, field, type->fields)
        unpadded += field->type->size;
    return end > unpadded && type->fields->len <= EXACT_LIMIT ? order_exactly(type, order) : end;
}
