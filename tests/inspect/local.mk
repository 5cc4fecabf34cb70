# Tests of the loader library, the inspector and the debugger scripts.
tests_suite_SOURCES += tests/inspect/samples.c tests/inspect/samples.h tests/inspect/dump.c \
    tests/inspect/completion.c tests/inspect/debuggers.c tests/inspect/macho.c tests/inspect/outputs.c \
    tests/inspect/apple.c tests/inspect/freed.c tests/inspect/run.c tests/inspect/stat.c tests/inspect/verify.c \
    tests/loader/damage.c tests/loader/files.c tests/toolchain/install.c tests/toolchain/install.h
EXTRA_DIST += tests/inspect/layout.py
tests_suite_LDADD += libobjro-loader.la
tests_suite_CPPFLAGS += -DCLANG='"$(CLANG)"'
