# libobjro's public headers, and the shim for C++ exceptions.
objcinclude_HEADERS += runtime/include/objc/NSObjCRuntime.h runtime/include/objc/NSObject.h \
    runtime/include/objc/message.h runtime/include/objc/objc-api.h \
    runtime/include/objc/objc-exception.h runtime/include/objc/objc-sync.h \
    runtime/include/objc/objc.h runtime/include/objc/runtime.h
objroinclude_HEADERS += runtime/include/objro/category.h runtime/include/objro/spi.h \
    runtime/include/objro/tagged.h
pkginclude_HEADERS = runtime/include/Block.h

lib_LIBRARIES += libobjro-cxx.a
libobjro_cxx_a_SOURCES = runtime/exceptions/shim.c
libobjro_cxx_a_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/runtime/include
libobjro_cxx_a_CFLAGS = $(AM_CFLAGS) -fPIC $(HARDENING_CFLAGS)

tests_suite_SOURCES += tests/runtime/cxx.c tests/runtime/interface.c
