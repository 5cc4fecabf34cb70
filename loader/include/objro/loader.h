// libobjro-loader: read a file's classes without running its code, or check it and load it.
//
//     objro_error_t error;
//     objro_file_t *file = objro_file_open("plugin.so", &error);
//     const objro_record_t *record = file ? objro_file_find(file, "Person", &error) : NULL;
//     if (!record || !objro_file_load(file, OBJRO_CHECK_ALL, &error)) puts(error.message);
//     else use(objro_record_class(file, record));
//     objro_file_close(file);
//
// A call that fails returns null or false and fills in `error`, which may itself be null. Records
// and strings point into the file's mapping and last until it is closed. Threads may share a file
// through the calls that take it as const.
#ifndef OBJRO_LOADER_H
#define OBJRO_LOADER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum {
    OBJRO_ERROR_SYSTEM = 1, // the file is missing or unreadable, or memory ran out
    OBJRO_ERROR_NOT_ELF,
    OBJRO_ERROR_TRUNCATED,
    OBJRO_ERROR_NO_SECTION,
    OBJRO_ERROR_CPU,
    OBJRO_ERROR_VERSION, // a format that this library does not know
    OBJRO_ERROR_DAMAGED,
    OBJRO_ERROR_NO_CLASS,
    OBJRO_ERROR_LOAD, // not a shared library, or the dynamic linker refused it
} objro_error_code_t;

typedef struct {
    objro_error_code_t code;
    char message[1020]; // one line, that names the file and the cause
} objro_error_t;

typedef struct objro_file objro_file_t;
typedef struct objro_record objro_record_t; // one class, as it is on disk

// Maps a program, a library or a packed object of either CPU read-only, and checks its headers.
// The time does not depend on the number of classes.
objro_file_t *objro_file_open(const char *path, objro_error_t *error);
// Unmaps the file. A library that was loaded stays loaded, and its classes stay valid.
void objro_file_close(objro_file_t *file);

size_t objro_file_count(const objro_file_t *file);
// A class by its index or its name. Each call checks that one record, so that the objro_record
// calls cannot fail.
const objro_record_t *objro_file_record(const objro_file_t *file, size_t index,
                                        objro_error_t *error);
const objro_record_t *objro_file_find(const objro_file_t *file, const char *name,
                                      objro_error_t *error);
// Checks every offset, count, string, table and superclass chain.
bool objro_file_verify(const objro_file_t *file, objro_error_t *error);

const char *objro_record_name(const objro_record_t *record);
const char *objro_record_superclass(const objro_record_t *record); // null for a root class
// As compiled. It grows at run time if a superclass in another file has grown.
size_t objro_record_instance_size(const objro_record_t *record);

// A class's own members, with those of the categories that were folded into it.
typedef enum {
    OBJRO_IVARS,
    OBJRO_INSTANCE_METHODS,
    OBJRO_CLASS_METHODS,
    OBJRO_PROPERTIES,
    OBJRO_CLASS_PROPERTIES,
    OBJRO_PROTOCOLS,
} objro_list_t;

typedef struct {
    const char *name;      // null past the end of the list
    const char *type;      // a type encoding, or a property's attributes; "" for a protocol
    uint32_t offset, size; // of an ivar
} objro_member_t;

size_t objro_record_count(const objro_record_t *record, objro_list_t list);
objro_member_t objro_record_member(const objro_file_t *file, const objro_record_t *record,
                                   objro_list_t list, size_t index);

typedef enum {
    OBJRO_CHECK_ALL,     // as objro_file_verify
    OBJRO_CHECK_HEADERS, // in constant time, for a file that is trusted
} objro_check_t;

// Checks a shared library and loads it, which runs its constructors and +load methods. Returns
// its handle for dlsym, opened with RTLD_NOW | RTLD_LOCAL. Every class starts clean.
void *objro_file_load(objro_file_t *file, objro_check_t check, objro_error_t *error);
// The `Class` of a record, or null before the file is loaded. This does not realize it, and gives
// this file's class even if another file has one of the same name.
struct objc_class *objro_record_class(const objro_file_t *file, const objro_record_t *record);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
