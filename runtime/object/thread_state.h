// What each thread keeps for its objects: spare memory, autorelease pools and memos.
#pragma once

#include "runtime/support/fatal.h"
#include "runtime/support/thread.h"

#include <objc/objc.h>

enum { SIZE_CLASS_COUNT = 16, ASSOCIATION_MEMO_BITS = 4 };

typedef struct {
    struct spare_list {
        uintptr_t *first; // linked through their second words
        size_t room;      // for how many more
    } spares[SIZE_CLASS_COUNT];

    id *pool_top, *pool_limit, *pool_base;
    uint32_t pools_pushed;

    // Where the last function to return an autoreleased object returned to, and pool_top then.
    uintptr_t hand_off_site;
    id *hand_off_top;

    // Associations read lately. Each holds while its object's stripe has had no more changes.
    struct association_memo {
        id object, value;
        const void *key;
        uint64_t changes;
    } associations[1 << ASSOCIATION_MEMO_BITS];
} thread_state_t;

// Never null. Until thread_state_own it is a constant with no room for anything, which sends each
// fast path to its slow one.
EXPORT extern THREAD_LOCAL thread_state_t *thread_state __asm__("objro_thread_state");

thread_state_t *thread_state_own(void);
