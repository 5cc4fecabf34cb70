/* objro-cc includes this in every Objective-C file. Packing removes the sections below, so only a
   link that skips the packer meets the undefined symbol, and fails with that as the message. The
   second section tells the packer whose conventions the file follows. */
#if defined(__OBJC__) && !defined(OBJRO_UNPACKED)
#define OBJRO_UNPACKED "\"objro: link with objro-cc, or run objro pack on this object first\""
/* Under -save-temps, the assembler meets this twice. */
__asm__(".ifndef .Lobjro_unpacked\n"
        ".pushsection objc_unpacked, \"aR\", %progbits\n"
        ".hidden " OBJRO_UNPACKED "\n"
        ".Lobjro_unpacked: .long " OBJRO_UNPACKED " - .\n"
        ".popsection\n"
#ifdef OBJRO_DIALECT_SECTION
        ".pushsection " OBJRO_DIALECT_SECTION ", \"\", %progbits\n"
        ".byte 0\n"
        ".popsection\n"
#endif
        ".endif");
#endif
