// -fapple and -framework: first with a pretended GNUstep or none, and then with the real Base.
#include "tests/support/foundation.h"
#include "tests/toolchain/install.h"

// Its gnustep-config prints the kinds of flag that the real one does, but it has no Foundation.
static void enter_with_pretended_gnustep(void)
{
    toolchain_enter();
    shell("mkdir -p gs/bin gs/include/Kit gs/lib");
    write_file("gs/bin/gnustep-config",
               "#!/bin/sh\n"
               "gs=${0%/bin/*}\n"
               "case $1 in\n"
               "--objc-flags) echo -MMD -DGNUSTEP -Wall -O2 -I. -I$gs/include -I/usr/include ;;\n"
               "--base-libs) echo -L$gs/lib -lgnustep-base -lobjc ;;\n"
               "esac\n");
    shell("chmod +x gs/bin/gnustep-config");
    g_setenv("PATH", g_strconcat(g_get_current_dir(), "/gs/bin:", g_getenv("PATH"), NULL), true);
}

TestSuite(mac, .init = enter_with_pretended_gnustep, .fini = sandbox_leave);

Test(mac, the_everyday_headers_work_in_each_language)
{
    shell("objro-apple-cc -Wall -Werror -Wno-unused-function -fobjc-arc -O2 everyday.m; ./a.out\n"
          "objro-apple-cc -std=c11 -xc everyday.m; ./a.out\n"
          "objro-apple-c++ -xobjective-c++ -include string everyday.m; ./a.out");
}

Test(mac, a_header_can_be_precompiled_with_no_link)
{
    shell("echo '#include <os/lock.h>' >prefix.h\n"
          "objro-apple-cc -x objective-c-header prefix.h -o prefix.h.gch\n"
          "objro-apple-cc -include prefix.h everyday.m; ./a.out\n"
          "echo 'int i;' >plain.h; objro-gcc plain.h -o plain.gch");
}

Test(mac, they_are_not_visible_otherwise)
{
    assert_refused("objro-gnustep-cc everyday.m -o out", "'AvailabilityMacros.h' file not found");
}

Test(mac, glibc_keeps_its_own_meaning_of_nonnull)
{
    write_file("null.c", "#include <string.h>\nint main(void) { return strlen(0); }");
    assert_refused("objro-apple-cc -fno-builtin -Werror=nonnull null.c -o out", "null passed");
}

Test(mac, a_framework_gives_its_headers_and_is_found_at_run_time)
{
    write_file("gs/include/Kit/Kit.h", "int kit(void);");
    write_file("main.m", "#import <Kit/Kit.h>\n"
                         "#if !GNUSTEP || !OBJRO_APPLE || __OPTIMIZE__\n#error\n#endif\n"
                         "int main(void) { int unused; return kit(); }");
    shell("echo 'int kit(void) { return 0; }' | objro-cc -shared -xc - -Wl,-soname,libKit.so.1 "
          "-o gs/lib/libKit.so.1; ln -s libKit.so.1 gs/lib/libKit.so\n"
          "for how in '-framework Kit' -Wl,-framework,Kit '-weak_framework Kit'; do\n"
          "    objro-cc main.m $how; env -i ./a.out\n"
          "done; objro-cc -c main.m -framework Kit; test -z \"$(find . -name '*.d')\"");
    assert_refused("objro-cc main.m -framework Metal -o out", "-framework Metal: there is no");
}

Test(mac, without_foundation_the_message_says_how_to_get_it)
{
    const char *cure = "objro rebuild --install libgnustep-base-dev";
    write_file("main.m", "#import <Foundation/Foundation.h>");
    assert_refused("objro-cc -fapple -nostdlibinc -c main.m -o out", cure);
    // With no folder to search, it cannot find a Base that this machine has.
    assert_refused("objro-cc -c shapes.m; objro-cc --sysroot=gs -nostdlib -shared shapes.o "
                   "-framework Foundation -o out",
                   cure);
}

static void enter_with_foundation(void)
{
    toolchain_enter();
    g_setenv("CLANG_MODULE_CACHE_PATH", g_canonicalize_filename("modules", NULL), true);
}

TestSuite(mac_foundation, .init = enter_with_foundation, .fini = sandbox_leave);

#define PROGRAM                                                                             \
    "\nDEPRECATED_ATTRIBUTE FOUNDATION_EXPORT void old(void) NS_SWIFT_UNAVAILABLE(\"\");\n" \
    "int main(void) { @autoreleasepool {\n"                                                 \
    "    NSDictionary<NSString *, NSNumber *> *ages = @{@\"Zo\xc3\xab\" : @TRUE};\n"        \
    "    NSString *name = CFBridgingRelease(CFBridgingRetain(ages.allKeys[0]));\n"          \
    "    return (BOOL)-1 > 0 || !class_getName(name.class) || puts(name.UTF8String) < 0; } }"
#define BUILD_AND_RUN " -framework Foundation" LIBRARY_FLAGS "; env -i ./a.out"

Test(mac_foundation, a_program_builds_however_it_imports_foundation)
{
    need_foundation();
    static const char *const imports[] = {
        "#import <Foundation/Foundation.h>\n#import <objc/NSObject.h>",
        "#import <objc/NSObject.h>\n#import <Foundation/Foundation.h>",
        "#import <Foundation/NSString.h>\n#include <stdlib.h>\n#import <Foundation/Foundation.h>",
        "@import Foundation;\n#import <Foundation/NSString.h>\n#import <objc/runtime.h>",
        "@import ObjectiveC.runtime;\n@import Darwin;\n@import Foundation;"};
    for (size_t i = 0; i < G_N_ELEMENTS(imports); i++) {
        write_file("main.m", g_strconcat(imports[i], PROGRAM, NULL));
        cr_assert_str_eq(shell("objro-cc -fobjc-arc -fmodules main.m" BUILD_AND_RUN),
                         "Zo\xc3\xab\n");
        if (*imports[i] == '#') shell("objro-cc main.m" BUILD_AND_RUN);
    }
    write_file("main.mm", "#include <string>\n#import <Foundation/Foundation.h>" PROGRAM);
    shell("objro-c++ -fobjc-arc main.mm" BUILD_AND_RUN);
}

Test(mac_foundation, bridging_holds_an_object_for_just_as_long_as_it_is_asked_to)
{
    need_foundation();
    write_file("main.m",
               "#import <Foundation/Foundation.h>\n"
               "int main(void) { __weak id watcher; CFTypeRef held;\n"
               "    @autoreleasepool { held = CFBridgingRetain([NSObject new]); CFRetain(held);\n"
               "        watcher = (__bridge id)held; CFRelease(held); }\n"
               "    @autoreleasepool { if (!watcher) return 1; CFBridgingRelease(held); }\n"
               "    return watcher ? 2 : 0; }");
    shell("for level in 0 2; do objro-cc -O$level -fobjc-arc main.m" BUILD_AND_RUN "; done");
}

Test(mac_foundation, the_macs_plain_types_and_constants_come_with_foundation)
{
    need_foundation();
    write_file("main.m",
               "#import <Foundation/Foundation.h>\n"
               "#define IS(name, type) _Static_assert(_Generic((name)0, type: 1), #name);\n"
               "IS(SInt8, int8_t) IS(SInt16, int16_t) IS(SInt32, int32_t) IS(SInt64, long long)\n"
               "IS(UInt8, uint8_t) IS(UInt16, uint16_t) IS(UInt32, uint32_t)\n"
               "IS(UInt64, unsigned long long) IS(Float32, float) IS(Float64, double)\n"
               "IS(Boolean, uint8_t) IS(Byte, uint8_t) IS(UniChar, unichar)\n"
               "IS(FourCharCode, uint32_t) IS(OSErr, int16_t) IS(OSStatus, int32_t)\n"
               "int main(void) { return kNilOptions | noErr; }");
    shell("objro-cc main.m" BUILD_AND_RUN);
}

Test(mac_foundation, modules_work_under_gnusteps_own_flags)
{
    need_foundation();
    write_file("main.m", "#import <Foundation/Foundation.h>\n"
                         "int main(void) { return [@\"four\" length] != 4; }");
    shell("objro-cc $(gnustep-config --objc-flags) -w -fmodules -c main.m\n"
          "objro-cc main.o" BUILD_AND_RUN);
}

Test(mac_foundation, cmake_and_meson_need_only_our_files)
{
    need_foundation();
    install_in("moved");
    write_file("main.m", "#import <Foundation/Foundation.h>" PROGRAM);
    write_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\n"
                                 "find_package(objro-apple REQUIRED)\nproject(mac OBJC)\n"
                                 "add_executable(mac main.m)\n"
                                 "target_link_libraries(mac \"-framework Foundation\")\n");
    write_file("meson.build", "project('mac', 'objc')\nexecutable('mac', 'main.m')\n");
    shell("cmake -B c >log; cmake --build c >log; c/mac\n"
          "printf \"[constants]\\nobjro_bindir = '$BIN'\\n\" >moved.ini\n"
          "meson setup --native-file $DATA/../meson/native/objro-apple --native-file moved.ini m\n"
          "ninja -C m; m/mac");
}
