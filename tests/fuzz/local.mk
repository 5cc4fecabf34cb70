# libFuzzer targets, under AddressSanitizer and UndefinedBehaviorSanitizer.
#
#     make fuzz                                            a short seeded run of each
#     make fuzz-section FUZZ_FLAGS=-max_total_time=600     a long run of one
#
# A target NAME is tests/fuzz/NAME.c. It joins FUZZ_TARGETS, lists its other sources as
# prerequisites of fuzz/NAME, and has a rule that fills the folder fuzz/NAME.seeds.
FUZZ_TARGETS =
FUZZ_FLAGS = -seed=1 -runs=20000 -max_total_time=5
FUZZ_CFLAGS = -std=gnu11 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
fuzz_objects = $(patsubst %.c,fuzz/objects/%.o,$(filter %.c,$(1)))

FUZZ_TARGETS += encoding
fuzz/encoding: $(call fuzz_objects,$(DECODER_SOURCES) tools/support/report.c)
fuzz/encoding.seeds: tests/fuzz/encodings.txt
	$(AM_V_GEN)$(MKDIR_P) $@ && split -l 1 $< $@/

FUZZ_TARGETS += section
fuzz/section: $(call fuzz_objects,$(READER_SOURCES) $(PRINTER_SOURCES) $(DECODER_SOURCES) \
    $(DEMANGLER_SOURCES) tools/support/report.c)
fuzz/section.seeds: fixtures/inspect/shapes.m fixtures/inspect/names.m \
    fixtures/swift/main.swift | all
	$(AM_V_GEN)$(MKDIR_P) $@ && $(OBJRO_CC) -w -fblocks -c $< -o $@/unpacked && \
	    $(OBJRO) pack $@/unpacked -o $@/object && \
	    $(OBJRO_CC) -shared -s -nostartfiles -Wl,-z,noseparate-code $@/object $(wordlist 2,3,$^) \
	        -o $@/library && \
	    objcopy -O binary -j objro_classes $@/library $@/section && \
	    $(OBJRO_CC) -fgnustep -I$(srcdir)/fixtures -shared -s -nostartfiles \
	        -Wl,-z,noseparate-code $(srcdir)/fixtures/plugin/facts.m -o $@/facts

FUZZ_TARGETS += swift demangle
fuzz/swift: $(call fuzz_objects,$(SWIFT_SOURCES) $(LAYOUT_PRINTER_SOURCES) tools/support/job.c)
fuzz/swift.seeds: tests/swift/layouts.tsv tests/swift/targets.tsv
	$(AM_V_GEN)$(MKDIR_P) $@ && cut -f 1 $^ | split -l 4 - $@/ && \
	    find $(srcdir)/fixtures/swift -name '*.swift' -exec cp -t $@ {} +
fuzz/demangle: $(call fuzz_objects,$(DEMANGLER_SOURCES))
fuzz/demangle.seeds: tests/swift/names.tsv
	$(AM_V_GEN)$(MKDIR_P) $@ && cut -f 1 $< | split -l 1 --filter='tr -d "\n" >$$FILE' - $@/

fuzz/objects/%.o: %.c
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(CLANG) $(DEFS) $(TOOL_CPPFLAGS) $(FUZZ_CFLAGS) -MMD -MP -c $< -o $@
-include $(shell find fuzz/objects -name '*.d' 2>/dev/null)

$(FUZZ_TARGETS:%=fuzz/%): fuzz/%: fuzz/objects/tests/fuzz/%.o
	$(AM_V_CCLD)$(CLANG) $(FUZZ_CFLAGS) $^ $(GLIB_LIBS) $(JSON_LIBS) $(ELF_LIBS) \
	    $(COMPRESSION_LIBS) -o $@

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzz/% fuzz/%.seeds
	$(AM_V_at)$(MKDIR_P) $<.found && G_SLICE=always-malloc $< -close_fd_mask=3 -timeout=20 \
	    -malloc_limit_mb=256 -artifact_prefix=$<- $(FUZZ_FLAGS) $<.found $<.seeds 2>$<.log \
	    && echo "$@: $$(tail -n 1 $<.log)" || { tail -n 80 $<.log; exit 1; }

fuzz: $(FUZZ_TARGETS:%=fuzz-%)
clean-fuzz:
	rm -rf fuzz
clean-local: clean-fuzz
.PHONY: fuzz clean-fuzz $(FUZZ_TARGETS:%=fuzz-%)
EXTRA_DIST += tests/fuzz
