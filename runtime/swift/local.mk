# libobjro-swift.
lib_LTLIBRARIES += libobjro-swift.la
objroinclude_HEADERS += runtime/include/objro/swift.h
pkgconfig_DATA += runtime/swift/objro-swift.pc
EXTRA_DIST += runtime/swift/objro-swift.pc.in runtime/swift/preemptible.list \
    runtime/swift/SwiftObject.m

# The tools use these too.
DEMANGLER_SOURCES = loader/format/swift/demangle.c loader/format/swift/demangle.h \
    loader/format/swift/mangling.c loader/format/swift/mangling.h loader/format/swift/print.c \
    loader/format/swift/punycode.c loader/format/swift/reader.c \
    loader/format/swift/runtime_name.c loader/format/swift/runtime_name.h loader/format/swift/tree.h
libobjro_swift_la_SOURCES = runtime/swift/counts.h runtime/swift/describe.c runtime/swift/enums.c \
    runtime/swift/instances.c runtime/swift/memory.c runtime/swift/memory.h \
    runtime/swift/plan.h runtime/swift/metadata.c \
    runtime/swift/metadata.h runtime/swift/reflect.c runtime/swift/strings.c \
    runtime/swift/strong.c runtime/swift/unowned.c runtime/swift/values.c runtime/swift/values.h \
    runtime/swift/weak.c runtime/support/fatal.c $(DEMANGLER_SOURCES)
libobjro_swift_la_CPPFLAGS = $(RUNTIME_CPPFLAGS)
libobjro_swift_la_CFLAGS = $(RUNTIME_CFLAGS)
libobjro_swift_la_LIBADD = runtime/swift/classes.lo libobjro.la
libobjro_swift_la_LDFLAGS = -version-info $(RUNTIME_ABI):0:0 -Wl,-z,now,-z,nodelete \
    -Wl,--dynamic-list-data,--dynamic-list=$(srcdir)/runtime/swift/preemptible.list
EXTRA_libobjro_swift_la_DEPENDENCIES = runtime/swift/preemptible.list

runtime/swift/SwiftObject.objc.o: runtime/swift/counts.h runtime/swift/metadata.h
runtime/swift/classes.packed.o: runtime/swift/SwiftObject.objc.o $(OBJRO)
	$(AM_V_GEN)$(OBJRO) pack $< -o $@
CLEANFILES += runtime/swift/SwiftObject.objc.o runtime/swift/classes.packed.o \
    runtime/swift/classes.lo
