# objro-cc, objro-c++ and their linker, and objro with its packer.
TOOL_CPPFLAGS = $(AM_CPPFLAGS) $(GLIB_CFLAGS) $(JSON_CFLAGS) $(ELF_CFLAGS) $(COMPRESSION_CFLAGS)
SUPPORT_SOURCES = tools/support/job.c tools/support/job.h \
    tools/support/input.c tools/support/input.h tools/support/output.c \
    tools/support/output.h tools/support/process.c tools/support/process.h \
    tools/support/report.c tools/support/report.h

# The drivers find the other folders from their own.
libtools_a_CPPFLAGS = $(TOOL_CPPFLAGS) -DBUILD_TO_SOURCE='"$(srcdir)"' \
    -DBIN_TO_INCLUDE='"$(call relative_path,$(bindir),$(includedir))"' \
    -DBIN_TO_DATA='"$(call relative_path,$(bindir),$(pkgdatadir))"' \
    -DBIN_TO_LIB='"$(call relative_path,$(bindir),$(libdir))"'
libtools_a_SOURCES = $(SUPPORT_SOURCES) $(PACKER_SOURCES) tools/support/home.c tools/support/home.h \
    tools/cc/foundation.c tools/cc/foundation.h \
    tools/cc/output.c tools/cc/output.h \
    tools/cc/request.c tools/cc/request.h tools/support/words.c tools/support/words.h
noinst_LIBRARIES += libtools.a
include tools/apple/local.mk

bin_PROGRAMS += objro objro-cc objro-c++ objro-ld
objro_SOURCES += tools/main.c tools/support/commands.h tools/pack/command.c
objro_CPPFLAGS = $(TOOL_CPPFLAGS)
objro_LDADD = libtools.a $(COMPRESSION_LIBS) $(GLIB_LIBS) $(JSON_LIBS) $(ELF_LIBS)

# A driver starts once for every source file, so it loads no library that it can do without.
objro_cc_SOURCES += tools/cc/link.c tools/cc/link.h tools/cc/main.c tools/cc/flags.c tools/cc/flags.h \
    tools/cc/dialect.c tools/cc/dialect.h tools/cc/gcc.c tools/cc/gcc.h tools/cc/plugin.c \
    tools/cc/plugin.h tools/cc/translate.c tools/cc/translate.h
objro_cc_CPPFLAGS = $(TOOL_CPPFLAGS) -DDEFAULT_CLANG='"$(CLANG)"' -DIS_CXX=0
objro_cc_LDADD = libtools.a $(GLIB_CORE_LIBS)
objro_c___SOURCES = $(objro_cc_SOURCES)
objro_c___CPPFLAGS = $(TOOL_CPPFLAGS) -DDEFAULT_CLANG='"$(CLANG)"' -DIS_CXX=1
objro_c___LDADD = $(objro_cc_LDADD)

# The same two under other names, each of which implies a flag. Configure scripts and build tools
# often need a compiler's name to be one word.
C_DRIVER_LINKS = objro-gnustep-cc objro-apple-cc objro-gcc
CXX_DRIVER_LINKS = objro-gnustep-c++ objro-apple-c++ objro-g++
DRIVER_LINKS = $(C_DRIVER_LINKS) $(CXX_DRIVER_LINKS)
$(C_DRIVER_LINKS): | objro-cc
$(CXX_DRIVER_LINKS): | objro-c++
$(DRIVER_LINKS):
	$(AM_V_GEN)ln -sf $| $@
all-local: $(DRIVER_LINKS)
install-driver-links:
	$(MKDIR_P) '$(DESTDIR)$(bindir)'
	for name in $(C_DRIVER_LINKS); do ln -sf objro-cc '$(DESTDIR)$(bindir)'/$$name || exit; done
	for name in $(CXX_DRIVER_LINKS); do ln -sf objro-c++ '$(DESTDIR)$(bindir)'/$$name || exit; done
uninstall-driver-links:
	rm -f $(DRIVER_LINKS:%='$(DESTDIR)$(bindir)/%')
install-exec-local: install-driver-links
uninstall-local: uninstall-driver-links
CLEANFILES += $(DRIVER_LINKS)
.PHONY: install-driver-links uninstall-driver-links

objroinclude_HEADERS += tools/cc/include/objro/unpacked.h
nofoundationdir = $(objroincludedir)/no-foundation/Foundation
nofoundation_HEADERS = tools/cc/include/objro/no-foundation/Foundation/Foundation.h
dist_man_MANS += tools/cc/objro-cc.1 tools/cc/objro-c++.1

objro_ld_SOURCES = tools/ld/archive.c tools/ld/file.c tools/ld/file.h tools/ld/libraries.c \
    tools/ld/line.c tools/ld/link.h tools/ld/main.c tools/ld/overlay.c tools/ld/overlay.h \
    tools/ld/foreign.c tools/ld/foreign.h tools/ld/frameworks.c \
    tools/ld/mac.c tools/ld/mac.h tools/ld/missing.c \
    tools/ld/missing.h tools/ld/overlay_names.h tools/ld/prepare.c tools/ld/trial.c tools/ld/trial.h
objro_ld_CPPFLAGS = $(TOOL_CPPFLAGS)
objro_ld_LDADD = libtools.a $(COMPRESSION_LIBS) $(GLIB_CORE_LIBS) $(ELF_LIBS)

# What objro-ld loads into the linker. It runs in a program that is not ours, so it is built even
# with --disable-shared, and never with a sanitizer.
linkerfilesdir = $(libdir)/objro
linkerfiles_DATA = objro-overlay.so objro-classes.ld
objro-overlay.so: tools/ld/preload.c tools/ld/overlay_names.h
	$(AM_V_CCLD)$(CC) $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) -fvisibility=default -fPIC -shared \
	    $(filter-out -fsanitize%,$(CFLAGS) $(LDFLAGS)) $< -ldl -o $@
objro-classes.ld: tools/ld/objro-classes.ld
	$(AM_V_GEN)cp -f $< $@
EXTRA_objro_ld_DEPENDENCIES = $(linkerfiles_DATA)
EXTRA_DIST += tools/ld/preload.c tools/ld/objro-classes.ld
CLEANFILES += $(linkerfiles_DATA)

# These hold paths that configure chose.
$(filter %-home.o,$(libtools_a_OBJECTS)) $(objro_cc_OBJECTS) $(objro_c___OBJECTS): Makefile
