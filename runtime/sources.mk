# libobjro's C and assembly, layer by layer.
libobjro_la_SOURCES += loader/format/attributes.h loader/format/class_object.h \
    loader/format/encoding.c loader/format/encoding.h loader/format/hash.h loader/format/note.h \
    loader/format/report.h loader/format/section.h loader/format/swift/runtime_name.c \
    loader/format/table.h
libobjro_la_SOURCES += loader/process/atomic.h loader/process/dynamic.h loader/process/images.c \
    loader/process/images.h loader/process/names.c loader/process/names.h loader/process/order.c \
    loader/process/order.h loader/process/rebind.c loader/process/rebind.h loader/process/scan.c \
    loader/process/scan.h loader/process/needs.c loader/process/needs.h
libobjro_la_SOURCES += runtime/support/arena.c runtime/support/arena.h runtime/support/compiler.h \
    runtime/support/counter.h runtime/support/fatal.c runtime/support/fatal.h \
    runtime/support/filter.h runtime/support/futex.c runtime/support/futex.h \
    runtime/support/library.c runtime/support/library.h runtime/support/list.c \
    runtime/support/list.h runtime/support/lock.c runtime/support/lock.h runtime/support/map.c \
    runtime/support/map.h runtime/support/memo.h runtime/support/memory.h \
    runtime/support/registry.c runtime/support/registry.h runtime/support/sanitizer.h \
    runtime/support/size_class.c runtime/support/size_class.h runtime/support/thread.c \
    runtime/support/thread.h runtime/support/pages.c runtime/support/pages.h
libobjro_la_SOURCES += runtime/class/cache.c runtime/class/cache.h runtime/class/category.c \
    runtime/class/category.h runtime/class/change.c runtime/class/change.h runtime/class/class.h \
    runtime/class/class_name.c runtime/class/class_of.c runtime/class/class_of.h \
    runtime/class/construct.c runtime/class/construct.h runtime/class/ext.c runtime/class/ext.h \
    runtime/class/hooks.h runtime/class/made.c runtime/class/made.h runtime/class/members.h \
    runtime/class/method.c runtime/class/method.h runtime/class/names.c runtime/class/names.h \
    runtime/class/property_list.c runtime/class/property_list.h runtime/class/realize.c \
    runtime/class/realize.h runtime/class/record.c runtime/class/record.h \
    runtime/class/replaced.c runtime/class/replaced.h runtime/class/selector.c \
    runtime/class/selector.h runtime/class/swift_name.c runtime/class/swift_name.h \
    runtime/class/trace.c runtime/class/trace.h runtime/class/traits.c runtime/class/traits.h \
    runtime/class/tree.c runtime/class/tree.h runtime/class/root.h
libobjro_la_SOURCES += runtime/dispatch/cpu.h runtime/dispatch/forward.c \
    runtime/dispatch/forward.h runtime/dispatch/initialize.c runtime/dispatch/initialize.h \
    runtime/dispatch/miss.c runtime/dispatch/miss.h runtime/dispatch/search.c \
    runtime/dispatch/search.h runtime/dispatch/send.h
libobjro_la_SOURCES += runtime/object/accessor.c runtime/object/association.c \
    runtime/object/count.c runtime/object/count.h runtime/object/count_word.h \
    runtime/object/heap.c runtime/object/heap.h runtime/object/identity.c \
    runtime/object/instance.c runtime/object/instance.h runtime/object/pool.c \
    runtime/object/pool.h runtime/object/retain.c runtime/object/retain.h \
    runtime/object/shortcut.c runtime/object/side_data.c runtime/object/side_data.h \
    runtime/object/stripe.c runtime/object/stripe.h runtime/object/sync.c runtime/object/sync.h \
    runtime/object/tagged.c runtime/object/tagged.h runtime/object/thread_state.c \
    runtime/object/thread_state.h runtime/object/weak.c runtime/object/weak.h \
    runtime/object/slot.c runtime/object/slot.h
libobjro_la_SOURCES += runtime/reflect/attributes.c runtime/reflect/by_name.c \
    runtime/reflect/category.c runtime/reflect/conformance.c runtime/reflect/create.c \
    runtime/reflect/hierarchy.c runtime/reflect/hierarchy.h runtime/reflect/ivar.c \
    runtime/reflect/ivar.h runtime/reflect/ivar_access.c runtime/reflect/listing.c \
    runtime/reflect/listing.h runtime/reflect/method.c runtime/reflect/property.c \
    runtime/reflect/property.h runtime/reflect/protocol.c runtime/reflect/protocol.h \
    runtime/reflect/protocol_members.c runtime/reflect/responds.c runtime/reflect/signature.c \
    runtime/reflect/stored.c
libobjro_la_SOURCES += runtime/blocks/block.h runtime/blocks/classes.c runtime/blocks/classes.h \
    runtime/blocks/copy.c runtime/blocks/enumerate.c runtime/blocks/foreign.c \
    runtime/blocks/foreign.h runtime/blocks/trampoline.c runtime/blocks/trampoline.h
libobjro_la_SOURCES += runtime/exceptions/cxx.h runtime/exceptions/exception.h \
    runtime/exceptions/foreign.c runtime/exceptions/foreign.h runtime/exceptions/lsda.c \
    runtime/exceptions/lsda.h runtime/exceptions/match.c runtime/exceptions/personality.c \
    runtime/exceptions/throw.c runtime/exceptions/uncaught.c
libobjro_la_SOURCES += runtime/root/empty_literals.c runtime/root/empty_literals.h \
    runtime/root/string.h
libobjro_la_SOURCES += runtime/gnustep/api.h runtime/gnustep/classes.c runtime/gnustep/classes.h \
    runtime/gnustep/counts.c runtime/gnustep/encoding.c runtime/gnustep/forward.c \
    runtime/gnustep/selector_types.c runtime/gnustep/selector_types.h runtime/gnustep/slots.c
libobjro_la_SOURCES += runtime/gnustep/malloc.c runtime/gnustep/names.c runtime/gnustep/objects.c \
    runtime/gnustep/reflect.c
libobjro_la_SOURCES += runtime/debug/report.c runtime/debug/report.h runtime/debug/usage.c \
    runtime/debug/usage.h runtime/debug/watcher.c runtime/debug/watcher.h \
    runtime/debug/debugger.c runtime/debug/debugger.h runtime/debug/use_after_free.c \
    runtime/debug/use_after_free.h runtime/debug/zombies.c runtime/dispatch/gdb_decoy.inc \
    runtime/support/environment.h
libobjro_la_SOURCES += runtime/process/fork.c runtime/process/fork.h runtime/process/hooks.c \
    runtime/process/load.c runtime/process/load.h runtime/process/observers.c \
    runtime/process/observers.h runtime/process/register.c runtime/process/register.h \
    runtime/process/start.c runtime/process/takeover.c runtime/process/takeover.h \
    runtime/process/other_runtimes.c runtime/process/other_runtimes.h
include runtime/gnustep/types.mk
if X86_64
libobjro_la_SOURCES += runtime/dispatch/x86_64/call_out.S runtime/dispatch/x86_64/macros.inc \
    runtime/dispatch/x86_64/marks.inc runtime/dispatch/x86_64/send.S \
    runtime/dispatch/x86_64/vector.c runtime/dispatch/x86_64/vector.h \
    runtime/blocks/trampoline_x86_64.S runtime/gnustep/super_x86_64.S
else
libobjro_la_SOURCES += runtime/dispatch/aarch64/call_out.S runtime/dispatch/aarch64/macros.inc \
    runtime/dispatch/aarch64/marks.inc runtime/dispatch/aarch64/send.S \
    runtime/dispatch/aarch64/vector.c runtime/dispatch/aarch64/vector.h \
    runtime/blocks/trampoline_aarch64.S runtime/gnustep/super_aarch64.S
endif
