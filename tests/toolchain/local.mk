# Tests of the packer, the drivers and the installed product.
tests_suite_SOURCES += tests/pack/packer.c tests/toolchain/build_systems.c \
    tests/toolchain/combinations.c tests/toolchain/driver.c tests/toolchain/installed.c \
    tests/toolchain/mac.c tests/toolchain/gcc.c \
    tests/toolchain/support.c tests/toolchain/support.h

FUZZ_TARGETS += pack
fuzz/pack: $(call fuzz_objects,$(PACKER_SOURCES) tools/support/job.c)
fuzz/pack.seeds: fixtures/toolchain/shapes.m fixtures/toolchain/category.m \
    fixtures/swift/main.swift objro-cc
	$(AM_V_GEN)rm -rf $@ && $(MKDIR_P) $@ && for cpu in x86_64 aarch64; do \
	    for source in $(filter %.m %.swift,$^); do \
	        $(OBJRO_CC) --target=$$cpu-linux-gnu -ffreestanding -O2 -c $$source \
	            $$(test $$cpu = x86_64 && echo -fgnustep) \
	            -o $@/$$cpu-$$(basename $$source .m) || exit; \
	    done; \
	    cat $@/$$cpu-shapes $@/$$cpu-category >$@/$$cpu-both; \
	done
