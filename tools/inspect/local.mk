# objro's dump, verify, stat and run commands.
DECODER_SOURCES = tools/inspect/text.c tools/inspect/types.c loader/format/encoding.c
PRINTER_SOURCES = tools/inspect/contents.c tools/inspect/costs.c tools/inspect/declarations.c \
    tools/inspect/dot.c tools/inspect/json.c tools/inspect/raw.c tools/inspect/stat.c

objro_SOURCES += $(DECODER_SOURCES) $(PRINTER_SOURCES) tools/inspect/dump.c tools/inspect/verify.c \
    tools/inspect/contents.h tools/inspect/costs.h tools/inspect/text.h tools/inspect/types.h
objro_SOURCES += tools/inspect/run.c tools/inspect/child.c tools/inspect/child.h \
    tools/inspect/svg.c tools/inspect/usage.c tools/inspect/usage.h loader/format/report.h
objro_LDADD += libreader.la

dist_man_MANS += docs/objro.1
dist_pkgdata_DATA = tools/inspect/objro-gdb.py
EXTRA_DIST += tools/inspect/objro.bash

# Both are found by name: bash's after the command, and gdb's after the library's real path.
COMPLETION = $(DESTDIR)$(datadir)/bash-completion/completions/objro
GDB_HOOK = $(DESTDIR)$(datadir)/gdb/auto-load$(libdir)/libobjro.so.$(RUNTIME_ABI).0.0-gdb.py
install-inspector-hooks:
	$(MKDIR_P) '$(dir $(COMPLETION))' '$(dir $(GDB_HOOK))'
	$(INSTALL_DATA) $(srcdir)/tools/inspect/objro.bash '$(COMPLETION)'
	ln -sfr '$(DESTDIR)$(pkgdatadir)/objro-gdb.py' '$(GDB_HOOK)'
uninstall-inspector-hooks:
	rm -f '$(COMPLETION)' '$(GDB_HOOK)'
install-data-local: install-inspector-hooks
uninstall-local: uninstall-inspector-hooks
.PHONY: install-inspector-hooks uninstall-inspector-hooks
