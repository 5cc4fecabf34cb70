# The packer, which objro and objro-ld share.
PACKER_SOURCES = tools/pack/classes.c tools/pack/cpu.c tools/pack/cpu.h \
    tools/pack/decompress.c tools/pack/facts.c tools/pack/facts.h \
    tools/pack/image.c tools/pack/literals.c \
    tools/pack/merge.c tools/pack/metadata.c \
    tools/pack/model.h tools/pack/object.c tools/pack/object.h tools/pack/pack.c tools/pack/pack.h \
    tools/pack/passes.h tools/pack/prune.c tools/pack/read.c tools/pack/records.c \
    tools/pack/records.h tools/pack/references.c tools/pack/sends.c \
    tools/pack/send_types.c tools/pack/separate.c tools/pack/placeholder.c tools/pack/startup.c \
    tools/pack/swift.c tools/pack/swift.h tools/pack/symbols.c \
    tools/pack/variables.c tools/pack/write.c

tests_suite_SOURCES += tests/pack/literals.c tests/pack/plugin.c

include tools/plugin/local.mk
