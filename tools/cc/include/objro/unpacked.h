/* objro-cc includes this in every Objective-C file. Packing removes the section below, so only a
   link that skips the packer meets its undefined symbol, and fails with that as the message. */
#if defined(__OBJC__) && !defined(OBJRO_UNPACKED)
#define OBJRO_UNPACKED "\"objro: link with objro-cc, or run objro pack on this object first\""
__asm__(".pushsection objc_unpacked, \"aR\", %progbits\n"
        ".hidden " OBJRO_UNPACKED "\n"
        ".long " OBJRO_UNPACKED " - .\n"
        ".popsection");
#endif
