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
EXTRA_DIST += tools/inspect/objro.bash

# bash finds it by the command's name.
COMPLETION = $(DESTDIR)$(datadir)/bash-completion/completions/objro
install-completion:
	$(MKDIR_P) '$(dir $(COMPLETION))'
	$(INSTALL_DATA) $(srcdir)/tools/inspect/objro.bash '$(COMPLETION)'
uninstall-completion:
	rm -f '$(COMPLETION)'
install-data-local: install-completion
uninstall-local: uninstall-completion
.PHONY: install-completion uninstall-completion

include tools/debug/local.mk
