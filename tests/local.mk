# One Criterion program holds every suite; each folder's local.mk adds its own.
check_PROGRAMS += tests/suite
tests_suite_SOURCES += tests/support/main.c tests/support/sandbox.c tests/support/sandbox.h \
    tests/support/foundation.c tests/support/foundation.h tests/support/selection.h \
    tests/behaviour.c tests/harness.c tests/manual.c
tests_suite_CPPFLAGS = $(AM_CPPFLAGS) $(GLIB_CFLAGS) $(JSON_CFLAGS) $(CRITERION_CFLAGS) \
    -DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
tests_suite_LDADD = $(GLIB_LIBS) $(JSON_LIBS) $(ELF_LIBS) $(CRITERION_LIBS)

check-local: tests/suite
	tests/suite $(TEST_FLAGS)

include tests/compile_commands.mk
