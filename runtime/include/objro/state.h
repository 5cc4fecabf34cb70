/* What classes cost, one at a time and in all. Nothing here changes a class's state. */
#ifndef OBJRO_STATE_H
#define OBJRO_STATE_H

#include <objc/objc.h>
#include <stddef.h>

typedef enum {
    OBJRO_CLASS_CLEAN,    /* only its class_ro_t, in the file's read-only mapping */
    OBJRO_CLASS_REALIZED, /* plus a class_rw_t */
    OBJRO_CLASS_EXTENDED  /* plus a class_rw_ext_t */
} objro_state;

/* A class and its metaclass have one state: the further of the two. Nil is clean. */
OBJC_EXPORT objro_state objro_class_state(Class cls);

typedef struct {
    size_t clean, realized, extended; /* classes in each state */
    size_t ro_bytes;                  /* clean memory; the rest is dirty */
    size_t rw_bytes, rw_ext_bytes, cache_bytes;
} objro_usage;

/* For one class with its metaclass; ro_bytes counts their records and lists, but no strings. */
OBJC_EXPORT objro_usage objro_class_usage(Class cls);

/* For the process, classes made at run time included; ro_bytes counts whole class sections. */
OBJC_EXPORT objro_usage objro_process_usage(void);

#endif
