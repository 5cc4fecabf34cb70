// What libobjro-send.a offers the packer on x86-64: rows of copies of a send's fast path.
#pragma once

#define SEND_COPIES objro_send_copies
#define SUPER_SEND_COPIES objro_super_send_copies
#define SEND_COPY_COUNT 32
#define SEND_COPY_SIZE 128
