# The clang plug-in. It runs in a program that is not ours, so that clang builds it, with none of
# the user's flags. It takes LLVM's symbols from the clang that loads it.
PLUGIN_CODE = tools/plugin/action.cpp tools/plugin/facts.cpp tools/plugin/repairs.cpp \
    tools/plugin/sends.cpp
PLUGIN_INCLUDES = tools/plugin/facts.h tools/plugin/repairs.h
EXTRA_DIST += $(PLUGIN_CODE) $(PLUGIN_INCLUDES) loader/format/facts.h
objro_cc_SOURCES += tools/cc/alignment.c tools/cc/alignment.h

if PLUGIN
PLUGIN_CXX = $(CLANG) --driver-mode=g++
PLUGIN_FLAGS = -std=c++17 -Wall -Wextra -DNDEBUG -I$(srcdir) -isystem $(LLVM_INCLUDEDIR)
plugindir = $(libdir)/objro
plugin_DATA = objro-plugin.so
objro-plugin.so: $(PLUGIN_CODE:.cpp=.o)
	$(AM_V_GEN)$(PLUGIN_CXX) -shared -Wl,-z,relro $^ -o $@
tools/plugin/%.o: tools/plugin/%.cpp loader/format/facts.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(PLUGIN_CXX) $(PLUGIN_FLAGS) $(filter -Werror,$(CFLAGS)) -O1 \
	    -fPIC -fno-rtti -fno-exceptions -fvisibility-inlines-hidden -c $< -o $@
tools/plugin/action.o tools/plugin/facts.o tools/plugin/repairs.o: $(PLUGIN_INCLUDES)
# libobjro's own classes are compiled with it.
$(filter %-plugin.o,$(objro_cc_OBJECTS)): | objro-plugin.so
CLEANFILES += objro-plugin.so $(PLUGIN_CODE:.cpp=.o)
endif
