// libobjro among the other parts of a process: allocators, blocks libraries, languages and CPUs.
#include "runtime/support/map.h"
#include "tests/toolchain/support.h"

static void enter(void)
{
    toolchain_enter();
    shell("cp '%s'/* .", FIXTURE("process"));
}

TestSuite(process, .init = enter, .fini = sandbox_leave);

#define BUILD "objro-cc -w -I'" FIXTURE("") "' "

Test(process, a_program_may_bring_its_own_malloc)
{
    shell(BUILD "own_malloc.m && ./a.out");
}

Test(process, blocks_hold_objects_whichever_blocks_library_comes_first)
{
    shell(BUILD "-shared other_blocks.m -o lazy.so\n" BUILD
                "-shared -Wl,-z,now other_blocks.m -o eager.so\n"
                "gcc host.c -o plain && gcc host.c -Wl,--no-as-needed -lBlocksRuntime -o stock\n"
                "./plain ./lazy.so && ./stock ./lazy.so && ./stock ./eager.so");
}

Test(process, libdispatchs_workers_have_pools_whenever_it_arrives)
{
    shell("gcc -shared -fPIC dispatch.c -o libdispatch.so && gcc host.c -o host\n" BUILD
          "-shared worker.m ./libdispatch.so -o worker.so && " BUILD
          "-shared shapes.m -o shapes.so\n"
          "./host ./worker.so && ./host ./shapes.so ./worker.so");
}

Test(process, another_languages_frame_is_asked_about_every_throw)
{
    shell(BUILD "-O1 other_language.m && ./a.out");
}

Test(process, catching_a_cxx_exception_without_the_shim_keeps_cxxs_count_right)
{
    write_file("library.cc", "#include <exception>\n"
                             "extern \"C\" void fail() { throw 1; }\n"
                             "extern \"C\" int pending() { return std::uncaught_exceptions(); }\n");
    write_file("plugin.m",
               "void fail(void); int pending(void);\n"
               "int run(void) {\n"
               "    @try { @try { fail(); } @catch (...) { if (pending()) return 1; @throw; } }\n"
               "    @catch (...) {}\n"
               "    return pending(); }\n");
    shell("g++ -shared -fPIC library.cc -o library.so && gcc host.c -o host\n" BUILD
          "-shared plugin.m ./library.so -o plugin.so && " BUILD "-shared shapes.m -o shapes.so\n"
          "./host ./plugin.so && ./host ./shapes.so ./plugin.so");
}

#ifdef __x86_64__
Test(process, vector_arguments_survive_a_first_send_whatever_glibc_is_told)
{
    if (!__builtin_cpu_supports("avx2")) cr_skip_test("the CPU has no AVX2");
    shell(BUILD "-O2 -mavx2 -mno-vzeroupper vectors.m && ./a.out\n"
                "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX,-AVX2,-AVX512F,-XSAVEC ./a.out");
}

// Debian 12's own start-up files have no marks, so the links leave them out.
Test(process, our_objects_keep_a_files_control_flow_marks)
{
    write_file("send.mm",
               "#include <objc/NSObject.h>\nid send(id object) { return [object self]; }\n");
    shell(
        "objro-c++ -O2 -fcf-protection -c send.mm\n"
        "objro-c++ -shared -nostdlib send.o -l:libstdc++.so.6 -Wl,-z,cet-report=error -o send.so\n"
        "ld -r --whole-archive '" BUILD_DIR "/.libs/libobjro.a' -z cet-report=error -o all.o");
    assert_contains(shell("readelf -n send.so"), "IBT, SHSTK");
    // The further copies of objc_msgSend are only ever called directly.
    const char *code = shell("objdump -d --no-show-raw-insn all.o '" BUILD_DIR
                             "/runtime/own_send_main.o' '" BUILD_DIR
                             "/runtime/dispatch/x86_64/libobjro_send_a-own_super.o'");
    cr_assert_not(g_regex_match_simple(
        "^\\w+ <(objc_msg|_objc_msgForward|method_invoke)\\w*>:\\n(?!.*endbr64)", code,
        G_REGEX_MULTILINE, 0));
}
#endif

Test(process, optimized_code_that_was_packed_in_format_1_still_runs)
{
    shell("cp \"%s/optimized-$(uname -m).packed\" stored.o\n"
          "gcc stored.o" LIBRARY_FLAGS "-lobjro && ./a.out",
          FIXTURE("stress/version1"));
}

// A map's time is quadratic in its longest run of full entries.
Test(process, evenly_spaced_keys_do_not_crowd_a_map)
{
    enum { CAPACITY = 1 << 13, KEYS = CAPACITY / 4 * 3 };
    for (uint64_t stride = 1; stride <= 1 << 26; stride += stride < 8      ? 1
                                                           : stride < 8192 ? 8
                                                                           : stride) {
        bool full[CAPACITY] = {false};
        size_t probes = 0;
        for (uint64_t key = stride; key <= KEYS * stride; key += stride) {
            uint32_t i = map_home(&(map_t){.capacity = CAPACITY}, key);
            for (; full[i]; probes++)
                i = (i + 1) % CAPACITY;
            full[i] = true;
        }
        cr_assert_lt(probes, 3 * KEYS, "stride %lu", (unsigned long)stride);
    }
}
