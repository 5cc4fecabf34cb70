// Refuses initial values that would construct one another without end, or too deeply for a stack.
#include "tools/swift/module.h"

static construction_t field_construction(module_t *module, field_t *field);

static void include_part(construction_t *whole, construction_t part)
{
    whole->depth = MAX(whole->depth, part.depth);
    whole->varies |= part.varies;
}

static construction_t own_construction(module_t *module, type_t *type)
{
    if (type->construction.pass == PASS_DONE) return type->construction;
    EACH (field_t, field, type->fields)
        include_part(&type->construction, field_construction(module, field));
    type->construction.pass = PASS_DONE;
    return type->construction;
}

construction_t construction_of(module_t *module, type_t *type)
{
    construction_t whole = {0};
    for (; type; type = type->superclass)
        include_part(&whole, own_construction(module, type));
    return whole;
}

static construction_t step_construction(module_t *module, const step_t *step)
{
    construction_t part = {0};
    if (step->kind == STEP_FIELD)
        part = field_construction(module, field_at(step->type, step->count));
    else if (step->kind == STEP_OBJECT || step->kind == STEP_FIELDS)
        part = construction_of(module, step->type);
    part.depth++;
    part.varies |= step->kind == STEP_OBJECT || step->kind == STEP_METADATA;
    return part;
}

static void check_depth(const field_t *field, unsigned depth)
{
    if (depth > MAX_CONSTRUCTION)
        refuse(field->place, "construction is deeper than the limit of %d levels",
               MAX_CONSTRUCTION);
}

static construction_t field_construction(module_t *module, field_t *field)
{
    construction_t *construction = &field->construction;
    if (!field->steps || construction->pass == PASS_DONE) return *construction;
    if (construction->pass == PASS_UNDER_WAY)
        refuse(field->place, "constructing '%s' would never end: it constructs itself",
               field->name);
    construction->pass = PASS_UNDER_WAY;
    check_depth(field, ++module->depth);
    for (unsigned i = 0; i < field->steps->len; i++)
        include_part(construction,
                     step_construction(module, &g_array_index(field->steps, step_t, i)));
    check_depth(field, construction->depth);
    module->depth--;
    construction->pass = PASS_DONE;
    return *construction;
}

void check_construction(module_t *module)
{
    EACH (type_t, type, module->types)
        own_construction(module, type);
}
