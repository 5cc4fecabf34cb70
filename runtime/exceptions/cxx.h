// What libobjro needs of a C++ library. The shim hands it over, so that libobjro links to none.
#pragma once

#include <objc/objc-exception.h>
#include <objro/spi.h>

typedef void terminate_handler_t(void);

struct objro_cxx {
    void *(*allocate_exception)(size_t size);
    __attribute__((noreturn)) void (*throw_exception)(void *memory, void *type,
                                                      void (*destroy)(void *memory));
    __attribute__((noreturn)) void (*rethrow)(void);
    void *(*begin_catch)(void *exception);
    void (*end_catch)(void);
    const struct objc_typeinfo *(*current_exception_type)(void);
    __typeof__(__objc_personality_v0) *personality;
    __attribute__((noreturn)) void (*terminate)(void);
    terminate_handler_t *(*set_terminate)(terminate_handler_t *handler);
};
