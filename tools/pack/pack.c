// The packer's passes, in order.
#include "tools/pack/pack.h"

#include "tools/pack/cpu.h"
#include "tools/pack/facts.h"
#include "tools/pack/passes.h"
#include "tools/support/words.h"

#include <signal.h>
#include <string.h>

typedef struct {
    const pack_request_t *request;
    int descriptor;
    const char *path, *text;
} task_t;

static GPtrArray *read_objects(const pack_request_t *request)
{
    GPtrArray *objects = job_list();
    for (size_t i = 0; i < request->input_count; i++) {
        object_t *object = read_object(&request->inputs[i]), *first = object;
        if (i) first = objects->pdata[0];
        if (object->cpu != first->cpu)
            job_fail("%s: is for %s, but the files before it are for %s", object->name,
                     object->cpu->name, first->cpu->name);
        read_facts(object);
        g_ptr_array_add(objects, object);
    }
    return objects;
}

// Afterwards the objects refer freely to one another's sections, and to those of the added object.
static model_t *replace_metadata(const pack_request_t *request)
{
    model_t *model = new_model(read_objects(request));
    resolve_metadata_symbols(model->inputs);
    read_metadata(model);
    fold_categories(model);
    place_class_objects(model);
    place_ivar_offsets(model);
    place_protocol_slots(model);
    slide_ivars(model);
    rewrite_references(model);
    gather_send_types(model);
    merge_literals(model);
    if (request->allows_absent_classes) weaken_category_imports(model);
    if (model->classes->len || model->categories->len || model->protocols->len ||
        model->selectors->len || model->literals->size || model->flags)
        add_startup(model->added, add_image(model));
    prune(model);
    return model;
}

static void run_together(void *argument)
{
    const task_t *task = argument;
    write_object(merge_objects(replace_metadata(task->request)), task->descriptor);
}

static void run_apart(void *argument)
{
    const task_t *task = argument;
    model_t *model = replace_metadata(task->request);
    if (task->request->spreads_sends) spread_sends(model);
    separate_objects(model);
    add_hardening_notes(model->added);
    EACH (object_t, object, model->inputs)
        write_object_file(object, object->input->output);
    write_object_file(model->added, task->path);
}

static void run_placeholder(void *argument)
{
    const task_t *task = argument;
    write_object_file(make_placeholder(read_objects(task->request)->pdata[0], task->text),
                      task->path);
}

// Reads an object that is to be written again with its metadata as it is.
static object_t *read_to_copy(const pack_input_t *input)
{
    object_t *object = read_object(input);
    refuse_unsupported_sections(object);
    EACH (section_t, section, object->sections)
        load_relocs(section);
    return object;
}

static void add_label(object_t *object, const char *name)
{
    add_symbol(
        object,
        (symbol_t){.name = name, .unplaced = SHN_ABS, .binding = STB_WEAK, .other = STV_HIDDEN});
}

static void run_labelled(void *argument)
{
    const task_t *task = argument;
    object_t *object = read_to_copy(task->request->inputs);
    add_label(object, task->text);
    write_object_file(object, task->path);
}

static void run_with_class_names(void *argument)
{
    const task_t *task = argument;
    object_t *object = read_to_copy(task->request->inputs);
    EACH (symbol_t, symbol, object->symbols) {
        const char *name = AFTER(symbol->name, CLASS_SYMBOL_PREFIX);
        if (name && symbol->place.section)
            add_label(object, job_own(g_strconcat(GNU_CLASS_PREFIX, name, NULL), g_free));
    }
    write_object_file(object, task->path);
}

static char *run_task(void (*work)(void *), task_t task)
{
    void (*before)(int) = signal(SIGXFSZ, SIG_IGN); // a failed write can say why
    char *error = job_run(work, &task);
    signal(SIGXFSZ, before);
    return error;
}

char *pack_together(const pack_request_t *request, int output)
{
    return run_task(run_together, (task_t){request, .descriptor = output});
}

char *pack_apart(const pack_request_t *request, const char *added)
{
    return run_task(run_apart, (task_t){request, .path = added});
}

char *write_placeholder(const pack_input_t *input, const char *tag, const char *path)
{
    return run_task(run_placeholder,
                    (task_t){&(pack_request_t){input, .input_count = 1}, .path = path, tag});
}

char *write_labelled(const pack_input_t *input, const char *label, const char *path)
{
    return run_task(run_labelled,
                    (task_t){&(pack_request_t){input, .input_count = 1}, .path = path, label});
}

char *write_with_class_names(const pack_input_t *input, const char *path)
{
    return run_task(run_with_class_names,
                    (task_t){&(pack_request_t){input, .input_count = 1}, .path = path});
}

bool is_bitcode(const void *bytes, size_t size)
{
    static const char magic[] = {'B', 'C', '\xc0', '\xde'};
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

bool pack_is_needed_for(const char *section_name)
{
    role_t role = section_role(section_name);
    return role != ROLE_NONE && role != ROLE_IVAR_OFFSET;
}
