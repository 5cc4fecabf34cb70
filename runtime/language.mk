# libobjro's public headers, blocks, exceptions and encodings.
objcinclude_HEADERS += runtime/include/objc/NSObjCRuntime.h runtime/include/objc/NSObject.h \
    runtime/include/objc/message.h runtime/include/objc/objc-api.h \
    runtime/include/objc/objc-exception.h runtime/include/objc/objc-sync.h \
    runtime/include/objc/objc.h runtime/include/objc/runtime.h
objroinclude_HEADERS += runtime/include/objro/category.h runtime/include/objro/spi.h \
    runtime/include/objro/inline.h runtime/include/objro/tagged.h
pkginclude_HEADERS = runtime/include/Block.h

libobjro_la_SOURCES += runtime/blocks/block.h runtime/blocks/classes.c runtime/blocks/classes.h \
    runtime/blocks/copy.c runtime/blocks/trampoline.c runtime/blocks/trampoline.h \
    runtime/encoding/attributes.c runtime/encoding/attributes.h runtime/encoding/signature.c \
    runtime/exceptions/cxx.h runtime/exceptions/exception.h runtime/exceptions/lsda.c \
    runtime/exceptions/lsda.h runtime/exceptions/match.c runtime/exceptions/personality.c \
    runtime/exceptions/throw.c runtime/exceptions/uncaught.c
if X86_64
libobjro_la_SOURCES += runtime/blocks/trampoline_x86_64.S
else
libobjro_la_SOURCES += runtime/blocks/trampoline_aarch64.S
endif

lib_LIBRARIES += libobjro-cxx.a
libobjro_cxx_a_SOURCES = runtime/exceptions/shim.c
libobjro_cxx_a_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/runtime/include
libobjro_cxx_a_CFLAGS = $(AM_CFLAGS) -fPIC

tests_suite_SOURCES += tests/runtime/cxx.c tests/runtime/interface.c
