// libobjro-loader, called as a host calls it.
#include "loader/format/section.h"
#include "tests/inspect/samples.h"

#include <dlfcn.h>
#include <elf.h>
#include <objro/loader.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __x86_64__
#define OTHER_CPU "--target=aarch64-linux-gnu"
enum { OTHER_MACHINE = EM_AARCH64 };
#else
#define OTHER_CPU "--target=x86_64-linux-gnu"
enum { OTHER_MACHINE = EM_X86_64 };
#endif

TestSuite(loader, .init = sandbox_enter, .fini = sandbox_leave);

static objro_error_t error;

static objro_file_t *must_open(const char *path)
{
    objro_file_t *file = objro_file_open(path, &error);
    cr_assert(file, "%s", error.message);
    return file;
}

static void assert_error(const char *path, objro_error_code_t code, const char *cause)
{
    cr_assert_eq(error.code, code, "code %d for %s", error.code, error.message);
    cr_assert(g_str_has_prefix(error.message, path), "%s", error.message);
    assert_contains(error.message, cause);
}

static void assert_refused(const char *path, objro_error_code_t code, const char *cause)
{
    cr_assert_null(objro_file_open(path, &error), "%s was opened", path);
    assert_error(path, code, cause);
}

static char *members(const objro_file_t *file, const objro_record_t *record, objro_list_t list)
{
    GString *text = g_string_new(NULL);
    size_t count = objro_record_count(record, list);
    for (size_t i = 0; i < count; i++) {
        objro_member_t member = objro_record_member(file, record, list, i);
        g_string_append_printf(text, "[%s %s %u]", member.name, member.type, member.offset);
    }
    cr_assert_null(objro_record_member(file, record, list, count).name);
    return text->str;
}

static void assert_reads_shapes(const char *path)
{
    objro_file_t *file = must_open(path);
    cr_assert(objro_file_verify(file, &error), "%s", error.message);
    const objro_record_t *shape = objro_file_find(file, "Shape", &error);
    cr_assert(shape, "%s", error.message);
    cr_assert_str_eq(objro_record_superclass(shape), "Root");
    cr_assert_null(objro_record_superclass(objro_file_find(file, "Root", NULL)));
    cr_assert_eq(objro_record_instance_size(shape), 169);
    assert_contains(members(file, shape, OBJRO_IVARS), "[grid [2[3i]] 56]");
    assert_contains(members(file, shape, OBJRO_INSTANCE_METHODS), "[scaleBy: v24@0:8d16 0]");
    assert_contains(members(file, shape, OBJRO_CLASS_METHODS), "[layer i16@0:8 0]");
    assert_contains(members(file, shape, OBJRO_PROPERTIES), "[scale Td,R,N 0]");
    cr_assert_str_eq(members(file, shape, OBJRO_CLASS_PROPERTIES), "[count Ti,R 0]");
    cr_assert_str_eq(members(file, shape, OBJRO_PROTOCOLS), "[Scalable  0][Drawable  0]");
    objro_file_close(file);
}

Test(loader, reads_libraries_programs_and_objects_stripped_or_not)
{
    write_file("main.c", "int main(void) { return 0; }");
    BUILD_OBJECT("shapes.o", SHAPES);
    BUILD_LIBRARY("stripped, é.so", "shapes.o", "-s");
    MUST_RUN(OBJRO_CC, "-no-pie", "main.c", "shapes.o", "-o", "program");
    BUILD_OBJECT("other.o", SHAPES, OTHER_CPU);

    GByteArray *bytes = read_bytes("program");
    Elf64_Ehdr *ehdr = (void *)bytes->data;
    size_t size = ehdr->e_shoff;
    ehdr->e_shoff = ehdr->e_shnum = ehdr->e_shstrndx = 0;
    write_bytes("no-sections", bytes->data, size);

    const char *paths[] = {"shapes.o", "stripped, é.so", "program", "other.o", "no-sections"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        assert_reads_shapes(paths[i]);
}

Test(loader, reads_every_image_of_a_file)
{
    BUILD_OBJECT("shapes.o", SHAPES);
    BUILD_OBJECT("person.o", FIXTURE("demo/person.m"));
    MUST_RUN("ld", "-r", "person.o", "shapes.o", "-o", "both.o");
    BUILD_LIBRARY("both.so", "person.o", "shapes.o");
    for (const char **path = (const char *[]){"both.o", "both.so", NULL}; *path; path++) {
        assert_reads_shapes(*path);
        objro_file_t *file = must_open(*path);
        cr_assert_eq(objro_file_count(file), 4);
        for (size_t i = 0; i < 4; i++) {
            const objro_record_t *record = objro_file_record(file, i, &error);
            cr_assert_eq(objro_file_find(file, objro_record_name(record), &error), record);
        }
        cr_assert_null(objro_file_record(file, 4, &error));
        cr_assert_null(objro_file_find(file, "Nobody", &error));
        assert_error(*path, OBJRO_ERROR_NO_CLASS, "Nobody");
    }
}

Test(loader, says_what_a_foreign_file_is)
{
    write_file("empty", "");
    write_file("text", "some words\n");
    write_file("plain.c", "int number;");
    write_file("root.m", "@interface A @end @implementation A @end");
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    MUST_RUN(CLANG, "-c", "plain.c");
    MUST_RUN(CLANG, "-c", "plain.c", "--target=riscv64", "-o", "riscv.o");
    MUST_RUN(CLANG, "-c", "root.m", "--target=arm64-apple-macos11", "-o", "macho.o");
    MUST_RUN(CLANG, "-shared", "-fPIC", "root.m", "-fobjc-runtime=gcc", "-o", "gcc.so");
    MUST_RUN(CLANG, "-c", "root.m", "-fobjc-runtime=gnustep-2.0", "-o", "gnustep.o");
    MUST_RUN(OBJRO_CC, "-c", "root.m");
    MUST_RUN("ar", "rc", "root.a", "root.o");
    BUILD_LIBRARY("root.so", "root.o");
    MUST_RUN("objcopy", "--only-keep-debug", "root.so", "root.debug");

    assert_refused("missing", OBJRO_ERROR_SYSTEM, "No such file");
    assert_refused(".", OBJRO_ERROR_NOT_ELF, "a directory");
    assert_refused("pipe", OBJRO_ERROR_NOT_ELF, "a pipe");
    assert_refused("empty", OBJRO_ERROR_NOT_ELF, "empty, not");
    assert_refused("text", OBJRO_ERROR_NOT_ELF, "not an ELF file");
    assert_refused("macho.o", OBJRO_ERROR_NOT_ELF, "Mach-O");
    assert_refused("root.a", OBJRO_ERROR_NOT_ELF, "an archive");
    assert_refused("riscv.o", OBJRO_ERROR_CPU, "another CPU");
    assert_refused("plain.o", OBJRO_ERROR_NO_SECTION, "ordinary ELF");
    assert_refused("root.o", OBJRO_ERROR_NO_SECTION, "unpacked");
    assert_refused("gcc.so", OBJRO_ERROR_NO_SECTION, "GNU Objective-C runtime");
    assert_refused("gnustep.o", OBJRO_ERROR_NO_SECTION, "GNU Objective-C runtime");
    assert_refused("root.debug", OBJRO_ERROR_NO_SECTION, "debugging information");
}

Test(loader, refuses_a_newer_format_and_every_truncation)
{
    BUILD_LIBRARY("shapes.so", SHAPES);
    GByteArray *bytes = read_bytes("shapes.so");
    for (size_t size = bytes->len - 1; size >= SELFMAG; size -= MIN(size, 61)) {
        write_bytes("short.so", bytes->data, size);
        assert_refused("short.so", OBJRO_ERROR_TRUNCATED, "truncated");
    }
    ((header_t *)(bytes->data + header_offset(bytes)))->version++;
    write_bytes("newer.so", bytes->data, bytes->len);
    assert_refused("newer.so", OBJRO_ERROR_VERSION, "newer");
}

Test(loader, runs_code_only_when_asked_to_load)
{
    write_file("mark.c", "#include <sys/stat.h>\n"
                         "__attribute__((constructor)) void mark(void) { mkdir(\"ran\", 0700); }");
    BUILD_OBJECT("person.o", FIXTURE("demo/person.m"));
    BUILD_LIBRARY("plugin.so", "person.o", SHAPES, "mark.c");
    assert_reads_shapes("plugin.so");
    cr_assert_neq(access("ran", F_OK), 0);

    objro_file_t *file = must_open("plugin.so");
    cr_assert_null(objro_record_class(file, objro_file_record(file, 0, NULL)));
    void *library = objro_file_load(file, OBJRO_CHECK_ALL, &error);
    cr_assert(library, "%s", error.message);
    cr_assert_eq(access("ran", F_OK), 0);

    const char *(*name_of)(void *) = dlsym(library, "class_getName");
    for (size_t i = 0; i < objro_file_count(file); i++) {
        const objro_record_t *record = objro_file_record(file, i, NULL);
        cr_assert_str_eq(name_of(objro_record_class(file, record)), objro_record_name(record));
    }
    void *shape = objro_record_class(file, objro_file_find(file, "Shape", NULL));
    objro_file_close(file);
    cr_assert_str_eq(name_of(shape), "Shape");
}

static void assert_not_loaded(const char *path, objro_error_code_t code, const char *cause)
{
    cr_assert_null(objro_file_load(must_open(path), OBJRO_CHECK_ALL, &error));
    assert_error(path, code, cause);
}

Test(loader, says_why_it_cannot_load)
{
    build_demo_libraries();
    GByteArray *bytes = read_bytes("libperson.so");
    header_t *header = (void *)(bytes->data + header_offset(bytes));
    header->selector_count++;
    write_bytes("damaged.so", bytes->data, bytes->len);
    assert_not_loaded("damaged.so", OBJRO_ERROR_DAMAGED, "entries");

    header->machine = ((Elf64_Ehdr *)bytes->data)->e_machine = OTHER_MACHINE;
    write_bytes("other.so", bytes->data, bytes->len);
    assert_not_loaded("other.so", OBJRO_ERROR_CPU, "another CPU");

    BUILD_OBJECT("shapes.o", SHAPES);
    assert_not_loaded("shapes.o", OBJRO_ERROR_LOAD, "not a shared library");
    unlink("libperson.so");
    assert_not_loaded("libstudent.so", OBJRO_ERROR_LOAD, "libperson.so");
}

Test(loader, does_not_mistake_a_loaded_library_for_its_replacement)
{
    BUILD_LIBRARY("plugin.so", FIXTURE("demo/person.m"));
    BUILD_LIBRARY("next.so", SHAPES);
    cr_assert(objro_file_load(must_open("plugin.so"), OBJRO_CHECK_HEADERS, &error));
    cr_assert(objro_file_load(must_open("plugin.so"), OBJRO_CHECK_ALL, &error));
    cr_assert_eq(rename("next.so", "plugin.so"), 0);
    assert_not_loaded("plugin.so", OBJRO_ERROR_LOAD, "already loaded");
}

Test(loader, the_demo_follows_a_class_through_its_states)
{
    const char *out = MUST_RUN("env", "-C", BUILD_DIR "/demo", "./host");
    assert_matches(out, "(?s)Person is clean.*Hello, I am Ada.*Person is realized; Student is clean"
                        ".*class_rw_t at.*Ada turns 1!.*Max turns 1!.*Person is extended"
                        ".*class_rw_ext_t at.* r-[-x]p .*Anonymous: +0 kB");
}
