// What a process tells `objro run` when it ends.
//
// The variable holds the id of `objro run`, a colon and a folder. Each process that starts libobjro
// makes a file there, named "ID.N", of records that are each followed by their text. The first is
// written at the start, the rest at the end.
#pragma once

#include <signal.h>
#include <stdint.h>

#define REPORT_VARIABLE "OBJRO_REPORT"
enum { REPORT_VERSION = 1 };
// `objro run` sends this to a watcher once the watcher's process has ended.
enum { REPORT_SIGNAL = SIGUSR1 };

typedef enum {
    REPORT_START,    // text: the program's name
    REPORT_IMAGE,    // the next image. Text: its path, or none for the classes made at run time
    REPORT_PAGES,    // text: more PAGE_ letters for one of an image's areas
    REPORT_COUNTS,   // no text
    REPORT_EXTENDED, // text: a class's name, why it was extended, and any category, each with a NUL
    REPORT_END,
} report_kind_t;

enum { AREA_SECTION, AREA_OBJECTS, AREA_COUNT };
enum { PAGE_ABSENT = '.', PAGE_CLEAN = 'o', PAGE_DIRTY = '#' };

typedef struct {
    uint64_t clean, realized, extended; // classes; each is in one state
    uint64_t ro_bytes, rw_bytes, ext_bytes, cache_bytes;
} report_counts_t;

typedef struct {
    uint32_t kind, image, text_size;
    union {
        struct {
            uint32_t version, page_size;
            int32_t process, watcher; // no watcher is 0
        } start;
        report_counts_t counts;
        uint32_t area;
    };
} report_record_t;
