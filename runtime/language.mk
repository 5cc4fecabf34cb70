# libobjro's public headers, and the shim for C++ exceptions.
objcinclude_HEADERS += runtime/include/objc/NSObjCRuntime.h runtime/include/objc/NSObject.h \
    runtime/include/objc/Object.h runtime/include/objc/message.h runtime/include/objc/objc-api.h \
    runtime/include/objc/objc-exception.h runtime/include/objc/objc-sync.h \
    runtime/include/objc/objc.h runtime/include/objc/runtime.h \
    runtime/include/objc/Protocol.h runtime/include/objc/objc-auto.h \
    runtime/include/objc/objc-class.h runtime/include/objc/objc-runtime.h
objroinclude_HEADERS += runtime/include/objro/arc.h \
    runtime/include/objro/category.h runtime/include/objro/spi.h \
    runtime/include/objro/foundation-macros.h runtime/include/objro/tagged.h
pkginclude_HEADERS = runtime/include/Block.h runtime/include/module.modulemap

# `objro-cc -fgnustep` puts these before the others.
gnustepobjcdir = $(pkgincludedir)/gnustep/objc
gnustepobjc_HEADERS = runtime/include/gnustep/objc/Availability.h \
    runtime/include/gnustep/objc/Protocol.h runtime/include/gnustep/objc/blocks_private.h \
    runtime/include/gnustep/objc/developer.h runtime/include/gnustep/objc/objc-config.h \
    runtime/include/gnustep/objc/objc-visibility.h \
    runtime/include/gnustep/objc/runtime-deprecated.h \
    runtime/include/gnustep/objc/blocks_runtime.h runtime/include/gnustep/objc/capabilities.h \
    runtime/include/gnustep/objc/encoding.h runtime/include/gnustep/objc/hooks.h \
    runtime/include/gnustep/objc/objc-arc.h runtime/include/gnustep/objc/slot.h
gnustepobjrodir = $(pkgincludedir)/gnustep/objro
gnustepobjro_HEADERS = runtime/include/gnustep/objro/gnustep.h \
    runtime/include/gnustep/objro/meanings.h

lib_LIBRARIES += libobjro-cxx.a
libobjro_cxx_a_SOURCES = runtime/exceptions/shim.c
libobjro_cxx_a_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/runtime/include
libobjro_cxx_a_CFLAGS = $(AM_CFLAGS) -fPIC $(HARDENING_CFLAGS)

tests_suite_SOURCES += tests/runtime/cxx.c tests/runtime/frameworks.c tests/runtime/interface.c \
    tests/runtime/other_runtimes.c tests/runtime/process.c
