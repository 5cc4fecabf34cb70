/* objro-cc includes this in every Objective-C file. Left to declare objc_msgSend itself, clang
   calls it through a register. Once it is declared here, each send is a direct call, which is
   quicker and which the packer can redirect.

   The inline body keeps the call direct under -fno-plt. clang never uses a body that calls its own
   symbol. The pointer makes clang take note of the declaration, and packing removes it. */
#if defined(__OBJC__) && defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(OBJRO_DIRECT)
#define OBJRO_DIRECT(name, symbol)                                    \
    void name(void) __asm__(#symbol);                                 \
    extern __inline__ __attribute__((__gnu_inline__)) void name(void) \
    {                                                                 \
        name();                                                       \
    }                                                                 \
    static void (*const name##_use)(void)                             \
        __attribute__((__used__, __section__("objc_declared"))) = name
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
OBJRO_DIRECT(objro_direct_send, objc_msgSend);
OBJRO_DIRECT(objro_direct_super_send, objc_msgSendSuper2);
#pragma clang diagnostic pop
#endif
