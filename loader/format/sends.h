// What libobjro-send.a offers the packer on x86-64: more copies of objc_msgSend's fast path. Their
// hidden names are this prefix and a number from 0. runtime/local.mk has the count too.
#pragma once

// Of two names for one address, a profiler shows the one with fewer leading underscores.
#define SEND_COPY_PREFIX _objro_send_
#define SEND_COPY_COUNT 16
