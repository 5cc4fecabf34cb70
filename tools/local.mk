# objro-cc, objro-c++, and objro with its packer.
TOOL_CPPFLAGS = $(AM_CPPFLAGS) $(GLIB_CFLAGS) $(JSON_CFLAGS) $(ELF_CFLAGS)
SUPPORT_SOURCES = tools/support/output.c tools/support/output.h \
    tools/support/report.c tools/support/report.h

bin_PROGRAMS += objro
objro_SOURCES += tools/main.c tools/commands.h tools/pack/command.c $(SUPPORT_SOURCES)
objro_CPPFLAGS = $(TOOL_CPPFLAGS)
objro_LDADD = $(GLIB_LIBS) $(JSON_LIBS) $(ELF_LIBS)

# For the parts of libobjro that are Objective-C.
OBJRO = ./objro
OBJRO_CC = ./objro-cc
