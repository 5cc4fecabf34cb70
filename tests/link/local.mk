# The linker's decisions, and what packagers do to linked files.
tests_suite_SOURCES += tests/link/differential.c tests/link/frameworks.c tests/link/linker.c tests/link/packaging.c \
    tests/link/foreign.c tests/link/options.c tests/link/twins.c tests/link/twins.h
