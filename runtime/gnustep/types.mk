# Selector types, type encodings, forwarding and the layouts of literals.
libobjro_la_SOURCES += loader/format/literal.h \
    runtime/gnustep/send_types.c runtime/gnustep/send_types.h runtime/root/literals.c \
    runtime/root/literals.h runtime/reflect/ivar_encoding.c
if X86_64
libobjro_la_SOURCES += runtime/gnustep/any_form_x86_64.S
else
libobjro_la_SOURCES += runtime/gnustep/any_form_aarch64.S
endif
