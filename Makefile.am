ACLOCAL_AMFLAGS = -I .aux/m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir) -I$(srcdir)/loader/include $(XXHASH_CFLAGS)
AM_CFLAGS = -std=gnu11 -Wall -Wextra -fvisibility=hidden
ARFLAGS = cr

# Each folder's local.mk adds to these.
bin_PROGRAMS =
check_PROGRAMS =
lib_LIBRARIES =
lib_LTLIBRARIES =
noinst_LIBRARIES =
noinst_LTLIBRARIES =
dist_man_MANS =
pkgconfig_DATA =
objro_SOURCES =
objro_cc_SOURCES =
libobjro_la_SOURCES =
tests_suite_SOURCES =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md CHANGELOG.md docs fixtures

objcincludedir = $(includedir)/objro/objc
objroincludedir = $(includedir)/objro/objro
objcinclude_HEADERS =
objroinclude_HEADERS =

# NAME.pc.in may use @libdir@, @includedir@ and @VERSION@.
%.pc: %.pc.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -e 's|[@]libdir@|$(libdir)|' \
	    -e 's|[@]includedir@|$(includedir)|' -e 's|[@]VERSION@|$(VERSION)|' $< >$@
CLEANFILES += $(pkgconfig_DATA)

include loader/local.mk
include tools/local.mk
include tools/inspect/local.mk
include tools/swift/local.mk
include runtime/local.mk
include runtime/language.mk
include runtime/swift/local.mk
include tests/local.mk
include tests/fuzz/local.mk
