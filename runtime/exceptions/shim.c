// libobjro-cxx.a: introduces the C++ library of the file that it is linked into, libstdc++ or
// libc++, to libobjro. A link pulls it in with -Wl,-u,objro_cxx_shim.
#include "runtime/exceptions/cxx.h"

#define CXX(member, symbol) \
    extern __typeof__(*((struct objro_cxx *)0)->member) cxx_##member __asm__(symbol)

CXX(allocate_exception, "__cxa_allocate_exception");
CXX(throw_exception, "__cxa_throw");
CXX(rethrow, "__cxa_rethrow");
CXX(begin_catch, "__cxa_begin_catch");
CXX(end_catch, "__cxa_end_catch");
CXX(current_exception_type, "__cxa_current_exception_type");
CXX(personality, "__gxx_personality_v0");
CXX(terminate, "_ZSt9terminatev");
CXX(set_terminate, "_ZSt13set_terminatePFvvE");

static void introduce(void)
{
    static const struct objro_cxx library = {
        cxx_allocate_exception, cxx_throw_exception, cxx_rethrow,
        cxx_begin_catch,        cxx_end_catch,       cxx_current_exception_type,
        cxx_personality,        cxx_terminate,       cxx_set_terminate};
    objro_register_cxx(&library);
}

// Ahead of the file's +load methods and constructors, which may throw.
__attribute__((section(".init_array.00001"), used)) void (*objro_cxx_shim)(void) = introduce;
