# Tests of the loader library and the inspector.
tests_suite_SOURCES += tests/inspect/samples.c tests/inspect/samples.h tests/inspect/dump.c \
    tests/inspect/completion.c tests/inspect/gdb.c tests/inspect/macho.c tests/inspect/run.c tests/inspect/stat.c tests/inspect/verify.c \
    tests/loader/damage.c tests/loader/files.c
tests_suite_LDADD += libobjro-loader.la
tests_suite_CPPFLAGS += -DCLANG='"$(CLANG)"'
