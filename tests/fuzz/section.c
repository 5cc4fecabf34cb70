// Fuzzes the loader library's reading of files, and each way in which the inspector prints them.
// An input is an ELF file or a bare section; in the second, any read past the image is caught.
#include "tools/inspect/contents.h"

#include <stdint.h>
#include <stdlib.h>

static void walk_class(const objro_file_t *file, const objro_record_t *record, bool is_verified)
{
    if (!objro_file_find(file, objro_record_name(record), NULL) && is_verified) abort();
    for (objro_list_t list = OBJRO_IVARS; list <= OBJRO_PROTOCOLS; list++)
        for (size_t i = 0; i < objro_record_count(record, list); i++) {
            objro_member_t member = objro_record_member(file, record, list, i);
            if (strlen(member.name) >= file->size || strlen(member.type) >= file->size) abort();
        }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    objro_error_t error;
    objro_file_t *file = file_open_bytes("input", data, size, &error);
    if (!file) return 0;

    // What verification accepts, no later read may refuse.
    bool is_verified = objro_file_verify(file, &error);
    for (size_t i = 0; i < objro_file_count(file); i++) {
        const objro_record_t *record = objro_file_record(file, i, &error);
        if (!record && is_verified) abort();
        if (!record) break;
        walk_class(file, record, is_verified);
    }
    contents_t contents;
    if (contents_read(&contents, file, (char *[]){"Shape", NULL}, &error)) {
        print_declarations(&contents);
        contents_free(&contents);
    }
    if (contents_read(&contents, file, NULL, &error)) {
        print_declarations(&contents);
        print_raw(&contents);
        print_json(&contents);
        print_dot(&contents);
        if (is_verified) print_stat(&contents, 3);
        contents_free(&contents);
    } else if (is_verified) {
        abort();
    }
    objro_file_close(file);
    return 0;
}
