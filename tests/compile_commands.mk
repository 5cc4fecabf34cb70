# `make compile_commands.json` says how each source file is compiled, for clang-tidy and editors. It
# comes from a dry run of make in which every source counts as changed, so nothing is built again.
source_files = $(shell find $(addprefix $(srcdir)/,$1) -name '*.[cm]' -o -name '*.mm' \
    -o -name '*.cpp')
swift_headers = $(patsubst $(srcdir)/fixtures/swift/%.swift,swift-headers/%-Swift.h, \
    $(wildcard $(srcdir)/fixtures/swift/*.swift))

compile_commands.json: all $(swift_headers)
	$(AM_V_GEN)$(MAKE) -n V=1 $(addprefix -W ,$(call source_files,loader runtime tools tests)) \
	    compile-everything >$@.txt && $(srcdir)/tests/compile_commands.py <$@.txt >$@

$(swift_headers): swift-headers/%-Swift.h: fixtures/swift/%.swift objro
	$(AM_V_at)$(MKDIR_P) $(@D) && $(OBJRO) layout --header $< >$@.new && mv $@.new $@

# Tests compile the fixtures and benchmarks, so make has no rule for them but this one, which is
# only for the dry run. A file's `// flags:` line has the options that change how it is read.
base_flags = -fgnustep -DGNUSTEP -DGNUSTEP_BASE_LIBRARY=1 -isystem \
    $(or $(shell gnustep-config --variable=GNUSTEP_SYSTEM_HEADERS 2>/dev/null),/usr/include/GNUstep)
fixture_commands = $(patsubst $(srcdir)/%,command-for/%,$(call source_files,fixtures tests/bench))
$(fixture_commands): command-for/%: %
	$(OBJRO_CC) -w $(AM_CPPFLAGS) -I$(srcdir)/fixtures -isystem swift-headers \
	    $(if $(findstring /foundation/,$(shell grep -L '^// without Foundation' $<)),$(base_flags)) \
	    $(filter -f% -m% -D% -std=%,$(shell grep '^// flags:' $<)) -c $<

compile-everything: all tests/suite $(fixture_commands) \
    $(patsubst $(srcdir)/%.c,fuzz/objects/%.o,$(call source_files,tests/fuzz))

.PHONY: compile-everything $(fixture_commands)
CLEANFILES += compile_commands.json compile_commands.json.txt $(swift_headers)
EXTRA_DIST += tests/compile_commands.py
