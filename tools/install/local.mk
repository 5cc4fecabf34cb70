# The files through which other tools use objro: clang's configuration, CMake's and Meson's.

# Each NAME is made from tools/cc/NAME.cfg.in. All but GCC's also get a Meson native file.
MESON_FILES = objro objro-gnustep objro-apple
CLANG_CONFIGS = $(MESON_FILES) objro-gcc
EXTRA_DIST += $(CLANG_CONFIGS:%=tools/cc/%.cfg.in) tools/install/llvm-tool \
    tools/install/meson-native.ini.in tools/install/objro-config.cmake.in

# $(call fill_config,FOLDERS,APPLE) is a filter. In a template, @headers@ is the first of these header
# folders, and @header_flags@ puts them all on the search path. @apple_headers@ is APPLE.
fill_config = sed -e 's|[@]headers@|<CFGDIR>/$(firstword $1)|' -e 's|[@]apple_headers@|<CFGDIR>/$2|' \
    -e 's|[@]header_flags@|$(foreach folder,$1,-isystem <CFGDIR>/$(folder))|'

# The drivers in the build folder take their headers from the source.
header_folders = $(foreach part,runtime loader tools/cc,$(call relative_path,.,$(srcdir)/$(part)/include))
%.cfg: tools/cc/%.cfg.in Makefile
	$(AM_V_GEN)$(call fill_config,$(header_folders),$(call relative_path,.,$(srcdir)/tools/apple/include)) $< >$@
EXTRA_objro_cc_DEPENDENCIES = $(CLANG_CONFIGS:=.cfg)
EXTRA_objro_c___DEPENDENCIES = $(CLANG_CONFIGS:=.cfg)
CLEANFILES += $(CLANG_CONFIGS:=.cfg)

cmakedir = $(datadir)/cmake/objro
applecmakedir = $(datadir)/cmake/objro-apple
dist_applecmake_DATA = tools/install/objro-apple-config.cmake
mesondir = $(datadir)/meson/native
LLVM_TOOLS = $(foreach prefix,objro objro-apple,$(prefix)-llvm-ar $(prefix)-llvm-ranlib)
installed_headers = $(call relative_path,$(pkgdatadir),$(pkgincludedir))
# Installs what arrives on standard input.
install_text = $(INSTALL_DATA) /dev/stdin

install-build-support:
	$(MKDIR_P) $(foreach name,bindir pkgdatadir cmakedir mesondir,'$(DESTDIR)$($(name))')
	for tool in $(LLVM_TOOLS); do \
	    $(INSTALL_SCRIPT) $(srcdir)/tools/install/llvm-tool '$(DESTDIR)$(bindir)'/$$tool || exit; \
	done
	sed -e 's|[@]cmake_to_bin@|$(call relative_path,$(cmakedir),$(bindir))|' \
	    -e 's|[@]cmake_to_data@|$(call relative_path,$(cmakedir),$(pkgdatadir))|' \
	    $(srcdir)/tools/install/objro-config.cmake.in | \
	    $(install_text) '$(DESTDIR)$(cmakedir)/objro-config.cmake'
	for name in $(CLANG_CONFIGS); do \
	    $(call fill_config,$(installed_headers),$(installed_headers)/apple) \
	        $(srcdir)/tools/cc/$$name.cfg.in | \
	        $(install_text) '$(DESTDIR)$(pkgdatadir)'/$$name.cfg || exit; \
	done
	for name in $(MESON_FILES); do \
	    sed -e "s|[@]config@|$$name|" -e 's|[@]bindir@|$(bindir)|' \
	        -e 's|[@]bin_to_data@|$(call relative_path,$(bindir),$(pkgdatadir))|' \
	        $(srcdir)/tools/install/meson-native.ini.in | \
	        $(install_text) '$(DESTDIR)$(mesondir)'/$$name || exit; \
	done
uninstall-build-support:
	rm -f $(LLVM_TOOLS:%='$(DESTDIR)$(bindir)/%') '$(DESTDIR)$(cmakedir)/objro-config.cmake' \
	    $(CLANG_CONFIGS:%='$(DESTDIR)$(pkgdatadir)/%.cfg') $(MESON_FILES:%='$(DESTDIR)$(mesondir)/%')
install-data-local: install-build-support
uninstall-local: uninstall-build-support
.PHONY: install-build-support uninstall-build-support

# `make deb` builds Debian packages in deb/, from the release tarball.
EXTRA_DIST += tools/install/debian
deb: dist
	rm -rf deb && $(MKDIR_P) deb && tar -xzf $(distdir).tar.gz -C deb
	cd deb/$(distdir) && cp -R tools/install/debian . && \
	    printf 'objro (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
	        '$(VERSION)' "$$(sed -n 's/^Maintainer: //p' debian/control)" \
	        "$$(date -Rr CHANGELOG.md)" >debian/changelog && \
	    env -u MAKEFLAGS -u MAKELEVEL CLANG='$(CLANG)' dpkg-buildpackage --build=binary --no-sign
	rm -rf deb/$(distdir)
clean-local: clean-deb
clean-deb:
	rm -rf deb
.PHONY: deb clean-deb
include tools/rebuild/local.mk
