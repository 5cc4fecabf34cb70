// The packer's passes, in order.
#include "tools/pack/pack.h"

#include "tools/pack/passes.h"

#include <signal.h>
#include <string.h>

static void run_passes(void *argument)
{
    const pack_request_t *request = argument;
    object_t *object = merge_inputs(request);
    model_t *model = read_metadata(object);
    fold_categories(model);
    slide_ivars(model);
    place_class_objects(object, model);
    rewrite_references(object, model);
    if (model->classes->len || model->categories->len || model->protocols->len ||
        model->selectors->len)
        add_startup(object, add_image(object, model));
    prune(object, model);
    write_object(object, request->output);
}

char *pack(const pack_request_t *request)
{
    signal(SIGXFSZ, SIG_IGN); // a failed write can say why
    return job_run(run_passes, (void *)request);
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
