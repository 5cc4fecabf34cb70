# libobjro, and libobjro-send.a.
lib_LTLIBRARIES += libobjro.la
objroinclude_HEADERS += runtime/include/objro/state.h
pkgconfig_DATA += runtime/objro.pc
EXTRA_DIST += runtime/objro.pc.in runtime/preemptible.list

libobjro_la_SOURCES += \
    loader/process/atomic.h runtime/support/filter.h runtime/support/memo.h \
    loader/format/section.h loader/format/hash.h loader/format/note.h loader/format/table.h loader/process/images.c loader/process/images.h \
    loader/process/names.c loader/process/names.h loader/process/scan.c loader/process/scan.h loader/format/encoding.c \
    loader/format/encoding.h
libobjro_la_SOURCES += \
    runtime/support/arena.c runtime/support/arena.h runtime/support/backoff.h \
    runtime/support/fatal.c runtime/support/compiler.h \
    runtime/support/fatal.h runtime/support/list.c runtime/support/list.h runtime/support/lock.c \
    runtime/support/lock.h runtime/support/map.c runtime/support/map.h \
    runtime/support/sanitizer.h runtime/support/thread.h
libobjro_la_SOURCES += \
    runtime/process/fork.c runtime/process/fork.h runtime/process/load.c runtime/process/load.h \
    runtime/process/register.c runtime/process/register.h
libobjro_la_SOURCES += \
    runtime/class/category.c runtime/class/category.h runtime/class/class.h \
    runtime/class/create.c runtime/class/ext.c runtime/class/ext.h runtime/class/hierarchy.c \
    runtime/class/hierarchy.h \
    runtime/class/initialize.c runtime/class/initialize.h runtime/class/ivar.c \
    runtime/class/ivar.h runtime/class/layout.h runtime/class/listing.c runtime/class/made.c \
    runtime/class/made.h runtime/class/members.h runtime/class/method.c runtime/class/method.h \
    runtime/class/names.c runtime/class/names.h runtime/class/property.c \
    runtime/class/property.h runtime/class/realize.c runtime/class/realize.h \
    runtime/class/swift_name.c runtime/class/swift_name.h runtime/class/traits.c \
    runtime/class/traits.h runtime/class/tree.c runtime/class/tree.h
libobjro_la_SOURCES += \
    runtime/protocol/conformance.c runtime/protocol/members.c runtime/protocol/protocol.c \
    runtime/protocol/protocol.h
libobjro_la_SOURCES += \
    runtime/dispatch/cache.c runtime/dispatch/cache.h runtime/dispatch/cpu.h \
    runtime/dispatch/forward.c runtime/dispatch/forward.h runtime/dispatch/invalidate.c \
    runtime/dispatch/invalidate.h runtime/dispatch/lookup.c \
    runtime/dispatch/lookup.h runtime/dispatch/selector.c runtime/dispatch/selector.h
libobjro_la_SOURCES += \
    runtime/object/accessor.c runtime/object/association.c runtime/object/count.c \
    runtime/object/count.h runtime/object/heap.c runtime/object/heap.h runtime/object/identity.c \
    runtime/object/instance.c runtime/object/instance.h runtime/object/isa.h \
    runtime/object/ivar_access.c runtime/object/pool.c runtime/object/pool.h \
    runtime/object/retain.c runtime/object/retain.h runtime/object/shortcut.c \
    runtime/object/side_data.c runtime/object/side_data.h runtime/object/stripe.c \
    runtime/object/stripe.h runtime/object/sync.c runtime/object/sync.h runtime/object/tagged.c \
    runtime/object/tagged.h runtime/object/thread_state.c runtime/object/thread_state.h \
    runtime/object/weak.c
libobjro_la_SOURCES += \
    runtime/debug/trace.c runtime/debug/trace.h runtime/debug/usage.c runtime/debug/usage.h

lib_LIBRARIES += libobjro-send.a
if X86_64
libobjro_la_SOURCES += runtime/dispatch/x86_64/send.S runtime/dispatch/x86_64/call_out.S runtime/dispatch/x86_64/macros.inc \
    runtime/dispatch/x86_64/vector.c runtime/dispatch/x86_64/vector.h
libobjro_send_a_SOURCES = runtime/dispatch/x86_64/own_send.S
else
libobjro_la_SOURCES += runtime/dispatch/aarch64/send.S runtime/dispatch/aarch64/macros.inc
libobjro_send_a_SOURCES = runtime/dispatch/aarch64/own_send.S
endif

# Clean-ups run as exceptions pass, and an isa is read both as a class and as a number.
RUNTIME_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/runtime/include
RUNTIME_CFLAGS = $(AM_CFLAGS) -fexceptions -fno-strict-aliasing -fno-plt -fno-semantic-interposition
libobjro_la_CPPFLAGS = $(RUNTIME_CPPFLAGS) $(RUNTIME_DEBUG)
libobjro_la_CFLAGS = $(RUNTIME_CFLAGS)
libobjro_la_LIBADD = runtime/root/classes.lo
# How many releases have added to the interface. None takes from it.
RUNTIME_AGE = 1
libobjro_la_LDFLAGS = -version-info $(RUNTIME_AGE):0:$(RUNTIME_AGE) -Wl,-z,now,-z,nodelete \
    -Wl,--dynamic-list-data,--dynamic-list=$(srcdir)/runtime/preemptible.list
EXTRA_libobjro_la_DEPENDENCIES = runtime/preemptible.list

# `make RUNTIME_DEBUG=` asserts that locks are held.
RUNTIME_DEBUG = -DNDEBUG

# A library's own classes are compiled and packed like anyone's. One PIC object serves for libtool's
# two, so its .lo is written here.
%.objc.o: %.m $(firstword $(OBJRO_CC)) $(objcinclude_HEADERS) $(objroinclude_HEADERS)
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(OBJRO_CC) $(RUNTIME_CPPFLAGS) $(AM_CFLAGS) -O2 -g \
	    -Wno-unused-parameter $(OBJCFLAGS) -c $< -o $@
%.lo: %.packed.o
	$(AM_V_GEN)printf "# Generated by libtool\npic_object='%s'\nnon_pic_object='%s'\n" $(<F) $(<F) >$@

root_classes = runtime/root/NSObject.m runtime/root/Protocol.m runtime/root/string.m \
    runtime/blocks/NSBlock.m
# Weak, so that a framework's classes of the same names win in a static link too.
runtime/root/classes.packed.o: $(root_classes:.m=.objc.o) $(OBJRO)
	$(AM_V_GEN)$(OBJRO) pack $(root_classes:.m=.objc.o) -o $@ && \
	    $(OBJCOPY) --wildcard --weaken-symbol='OBJC_*' $@
EXTRA_DIST += $(root_classes) runtime/root/string.h
CLEANFILES += $(root_classes:.m=.objc.o) runtime/root/classes.packed.o runtime/root/classes.lo

# The report for `objro run`.
libobjro_la_SOURCES += loader/format/report.h runtime/debug/report.c runtime/debug/report.h \
    runtime/debug/watcher.c runtime/debug/watcher.h
