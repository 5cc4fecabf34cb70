# The section format, its checked views, and libobjro-loader.
READER_SOURCES = loader/file/classes.c loader/file/elf.c loader/file/explain.c loader/file/load.c \
    loader/file/open.c loader/file/read.c loader/file/records.c loader/file/verify.c

# objro links the same code statically, for the parts that the library hides.
noinst_LTLIBRARIES += libreader.la
libreader_la_SOURCES = $(READER_SOURCES) loader/file/file.h loader/file/read.h \
    loader/format/section.h loader/format/hash.h loader/format/note.h loader/format/table.h
libreader_la_CPPFLAGS = $(AM_CPPFLAGS) $(ELF_CFLAGS)
libreader_la_LIBADD = $(ELF_LIBS)

lib_LTLIBRARIES += libobjro-loader.la
libobjro_loader_la_SOURCES =
libobjro_loader_la_LIBADD = libreader.la
libobjro_loader_la_LDFLAGS = -version-info 0:0:0 -no-undefined

objroinclude_HEADERS += loader/include/objro/loader.h
pkgconfig_DATA += loader/objro-loader.pc
EXTRA_DIST += loader/objro-loader.pc.in
