// A scratch folder for each test, and programs run in it.
//
//     TestSuite(name, .init = sandbox_enter, .fini = sandbox_leave);
//
// Strings from here live until the test's process ends.
#pragma once

#include <criterion/criterion.h>
#include <glib.h>

#define FIXTURE(path) SOURCE_DIR "/fixtures/" path
#define OBJRO BUILD_DIR "/objro"
#define OBJRO_CC BUILD_DIR "/objro-cc"
#define OBJRO_CXX BUILD_DIR "/objro-c++"
// For a link that objro-cc does not drive.
#define LIBRARY_FLAGS " -L" BUILD_DIR "/.libs -Wl,-rpath," BUILD_DIR "/.libs "

typedef struct {
    int status; // the exit status, or 128 plus the signal
    char *out, *err;
} result_t;

// Makes a new, empty folder the current one.
void sandbox_enter(void);
// Removes it, unless OBJRO_TEST_KEEP is set.
void sandbox_leave(void);

// Runs a program, which is found through PATH, and waits for it.
result_t run_argv(const char *const *argv);
// Returns the program's standard output, or fails the test if it does not exit with 0. If it is a
// self-checking program that skipped a case, the test ends here and is reported as skipped.
char *must_run_argv(const char *const *argv);
#define RUN(...) run_argv((const char *[]){__VA_ARGS__, NULL})
#define MUST_RUN(...) must_run_argv((const char *[]){__VA_ARGS__, NULL})

// Skips the test if GCC cannot compile Objective-C, as once `objro rebuild` has taken its place.
void need_gobjc(void);

// These fail the test on an error.
void write_file(const char *path, const char *text);
char *read_file(const char *path);

#define assert_contains(text, part) \
    cr_assert(strstr(text, part), "expected \"%s\" in:\n%s", part, text)
