// Expands a compressed section of debugging information. libelf has zstd only from version 0.189.
#include "tools/pack/passes.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { COMPRESS_ZSTD = 2, RATIO_LIMIT = 4096 };

static bool expand(uint32_t method, const uint8_t *from, size_t size, uint8_t *to, size_t room)
{
    if (method == COMPRESS_ZSTD) return ZSTD_decompress(to, room, from, size) == room;
    uLongf length = room;
    return method == ELFCOMPRESS_ZLIB && uncompress(to, &length, from, size) == Z_OK &&
           length == room;
}

void decompress(section_t *section)
{
    Elf64_Chdr header;
    if (section->size < sizeof header) fail_damaged(section->owner, "compressed section");
    memcpy(&header, section->bytes, sizeof header);
    if (header.ch_size / RATIO_LIMIT > section->size || header.ch_size > SECTION_SIZE_LIMIT)
        job_fail("%s: section %s expands past the limit of 2 GiB, or of %d times its size",
                 section->owner->name, section->name, RATIO_LIMIT);
    uint8_t *bytes = JOB_NEW(uint8_t, header.ch_size);
    if (header.ch_addralign & (header.ch_addralign - 1) ||
        !expand(header.ch_type, section->bytes + sizeof header, section->size - sizeof header,
                bytes, header.ch_size))
        fail_damaged(section->owner, "compressed section");
    section->bytes = bytes;
    section->size = header.ch_size;
    section->alignment = MAX(header.ch_addralign, 1);
    section->flags &= ~SHF_COMPRESSED;
}
