# Bridges look for a library called libobjc. That name goes in a folder of objro's own, where it
# hides GCC's only from a program that is pointed there. Python's find_library() answers with the
# name that GCC's has in the dynamic linker's cache, so that name is there too.
LIBOBJC_NAMES = libobjc.so libobjc.so.4
install-exec-hook:
	$(MKDIR_P) '$(DESTDIR)$(pkglibdir)'
	cd '$(DESTDIR)$(pkglibdir)' && for name in $(LIBOBJC_NAMES); do \
	    ln -sf "../$$(readlink ../libobjro.so)" $$name || exit; \
	done
uninstall-hook:
	rm -f $(LIBOBJC_NAMES:%='$(DESTDIR)$(pkglibdir)/%')
