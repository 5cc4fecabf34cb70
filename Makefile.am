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
CLEANFILES =
EXTRA_DIST = README.md CHANGELOG.md docs fixtures tools/setup

objcincludedir = $(includedir)/objro/objc
objroincludedir = $(includedir)/objro/objro
objcinclude_HEADERS =
objroinclude_HEADERS =

# For the parts of libobjro that are Objective-C. A rule that runs them depends on OBJRO_TOOLS.
if TOOLS
OBJRO = ./objro
OBJRO_CC = ./objro-cc
OBJRO_TOOLS = objro objro-cc
else
OBJRO = $(TOOLS_DIR)/objro
OBJRO_CC = $(TOOLS_DIR)/objro-cc --target=$(host_cpu)-linux-gnu
OBJRO_TOOLS =
endif

# Installed files find one another by relative paths, so that a prefix can be moved.
relative_path = $(shell realpath -ms --relative-to='$1' '$2')
from_pc_file = $${pcfiledir}/$(call relative_path,$(pkgconfigdir),$1)

# NAME.pc.in may use @libdir@, @includedir@ and @VERSION@.
%.pc: %.pc.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -e 's|[@]libdir@|$(call from_pc_file,$(libdir))|' \
	    -e 's|[@]includedir@|$(call from_pc_file,$(includedir))|' \
	    -e 's|[@]VERSION@|$(VERSION)|' $< >$@
CLEANFILES += $(pkgconfig_DATA)

if LOADER
include loader/local.mk
endif
if TOOLS
include tools/pack/local.mk
include tools/local.mk
include tools/inspect/local.mk
include tools/install/local.mk
include tools/swift/local.mk
endif
include runtime/local.mk
include runtime/language.mk
include runtime/swift/local.mk
include tools/install/libobjc.mk
if TOOLS
include fixtures/local.mk
include tests/local.mk
include tests/inspect/local.mk
include tests/fuzz/local.mk
include tests/stress/local.mk
include tests/toolchain/local.mk
include tests/link/local.mk
include tests/bench/local.mk
endif
