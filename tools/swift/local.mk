# The Swift front end, and objro's layout and demangle commands.
SWIFT_SOURCES = tools/swift/attributes.c tools/swift/construction.c tools/swift/emit/assembly.c tools/swift/emit/classes.c \
    tools/swift/emit/code.c tools/swift/emit/descriptors.c tools/swift/emit/emitter.h \
    tools/swift/enums.c tools/swift/existentials.c tools/swift/extensions.c tools/swift/fields.c \
    tools/swift/header.c tools/swift/infer.c tools/swift/layout.c tools/swift/literals.c \
    tools/swift/lookup.c tools/swift/mangle.c tools/swift/module.c tools/swift/module.h \
    tools/swift/order.c tools/swift/order.h tools/swift/parse/conditions.c \
    tools/swift/parse/declarations.c tools/swift/parse/lexer.c tools/swift/parse/modifiers.c \
    tools/swift/parse/parser.h tools/swift/parse/skip.c tools/swift/parse/strings.c \
    tools/swift/parse/terms.c tools/swift/resolve.c tools/swift/spelling.c tools/swift/standard.c \
    tools/swift/swift.c tools/swift/swift.h tools/swift/types.c tools/swift/values.c \
    loader/format/swift/descriptor.h $(DEMANGLER_SOURCES)
LAYOUT_PRINTER_SOURCES = tools/swift/drawing.c tools/swift/drawing.h

libtools_a_SOURCES += $(SWIFT_SOURCES) tools/swift/driver.c tools/swift/driver.h
objro_SOURCES += tools/swift/command_demangle.c tools/swift/command_layout.c \
    $(LAYOUT_PRINTER_SOURCES)

tests_suite_SOURCES += tests/swift/demangle.c tests/swift/layout.c tests/swift/programs.c \
    tests/swift/source.c tests/swift/support.c tests/swift/support.h tests/swift/survey.c
EXTRA_DIST += tests/swift/README.md tests/swift/layouts.tsv tests/swift/module.tsv \
    tests/swift/names.tsv tests/swift/targets.tsv
