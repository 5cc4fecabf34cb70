# objro's dump, verify, stat and run commands.
DECODER_SOURCES = tools/inspect/text.c tools/inspect/types.c loader/encoding.c
PRINTER_SOURCES = tools/inspect/contents.c tools/inspect/costs.c tools/inspect/declarations.c \
    tools/inspect/dot.c tools/inspect/json.c tools/inspect/raw.c tools/inspect/stat.c

objro_SOURCES += $(DECODER_SOURCES) $(PRINTER_SOURCES) tools/inspect/dump.c tools/inspect/verify.c \
    tools/inspect/contents.h tools/inspect/costs.h tools/inspect/text.h tools/inspect/types.h
objro_SOURCES += tools/inspect/run.c tools/inspect/child.c tools/inspect/child.h \
    tools/inspect/svg.c tools/inspect/usage.c tools/inspect/usage.h loader/report.h
objro_LDADD += libreader.la
