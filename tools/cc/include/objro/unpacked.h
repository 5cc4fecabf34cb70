/* objro-cc includes this in every Objective-C file. Packing removes the section below, so only a
   link that skips the packer meets its undefined symbol, and fails with that as the message. */
#if defined(__OBJC__) && !defined(OBJRO_UNPACKED)
#define OBJRO_UNPACKED "\"objro: link with objro-cc, or run objro pack on this object first\""
__asm__(".pushsection objc_unpacked, \"aR\", %progbits\n"
        ".hidden " OBJRO_UNPACKED "\n"
        ".long " OBJRO_UNPACKED " - .\n"
        ".popsection");
#endif

/* clang records the alignment of an ivar's type, and not what is asked of the ivar itself. So each
   request for alignment also leaves its operand in the object, where the packer reads and removes
   it. The name of a library is the one thing that a pragma can record from inside a declaration. */
#if defined(__OBJC__) && !defined(OBJRO_NOTE_ALIGNMENT)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
#pragma clang diagnostic ignored "-Wvariadic-macros"
#define OBJRO_PRAGMA(...) _Pragma(#__VA_ARGS__)
#define OBJRO_NOTE_ALIGNMENT(...) OBJRO_PRAGMA(comment(lib, "objro: aligned to " #__VA_ARGS__))
#define _Alignas(...) OBJRO_NOTE_ALIGNMENT(__VA_ARGS__) _Alignas(__VA_ARGS__)
#if __cplusplus + 0 >= 201103L || __STDC_VERSION__ + 0 >= 202311L
#define alignas(...) OBJRO_NOTE_ALIGNMENT(__VA_ARGS__) alignas(__VA_ARGS__)
#endif
#pragma clang diagnostic pop
#endif
