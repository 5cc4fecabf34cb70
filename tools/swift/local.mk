# The Swift front end, and objro's layout and demangle commands.
SWIFT_SOURCES = tools/swift/construction.c tools/swift/declarations.c tools/swift/emit/assembly.c \
    tools/swift/emit/classes.c tools/swift/emit/code.c tools/swift/emit/descriptors.c \
    tools/swift/emit/emitter.h tools/swift/header.c tools/swift/layout.c tools/swift/lexer.c \
    tools/swift/lexer.h tools/swift/literals.c tools/swift/mangle.c tools/swift/module.c \
    tools/swift/module.h tools/swift/order.c tools/swift/order.h tools/swift/resolve.c \
    tools/swift/spelling.c tools/swift/swift.c tools/swift/swift.h tools/swift/terms.c \
    tools/swift/types.c tools/swift/values.c loader/format/swift/descriptor.h $(DEMANGLER_SOURCES)

libtools_a_SOURCES += $(SWIFT_SOURCES) tools/swift/driver.c tools/swift/driver.h
objro_SOURCES += tools/swift/command_demangle.c tools/swift/command_layout.c

tests_suite_SOURCES += tests/swift/demangle.c tests/swift/layout.c tests/swift/programs.c \
    tests/swift/source.c tests/swift/support.c tests/swift/support.h
EXTRA_DIST += tests/swift/README.md tests/swift/layouts.tsv tests/swift/names.tsv
