// How to make and to destroy a class's instances: worked out on its first use.
#pragma once

#include "runtime/swift/metadata.h"

// A step that runs for each new instance, since the prototype cannot hold its result: it makes an
// object, or needs metadata that may in turn need this class's.
typedef struct {
    const swift_step_t *step;
    uint32_t offset;
} late_step_t;

typedef struct {
    const swift_field_t *field; // null if the word at `offset` is just to be released
    uint32_t offset;
} cleanup_t;

// A plan and its arrays are one allocation. It covers inherited fields too, except in a descendant
// of NSObject, where the runtime constructs and destroys each class's own fields in turn.
struct plan {
    // The short cut in swift_release: if none of the words that can hold a reference holds one, the
    // instance needs no deinit, and goes straight back to the heap.
    uint16_t size_class;  // the heap's, for an instance; 0 if the class has no short cut
    uint16_t first_word;  // the first such word; or the count word, which passes, if there is none
    uint32_t other_words; // a bit for each of the rest
    uint32_t start, length; // of the fields in an instance
    uint32_t late_count, cleanup_count;
    late_step_t *late_steps; // null while they are being counted
    cleanup_t *cleanups;
    // A new instance, without its header or the results of its late steps.
    char prototype[] __attribute__((aligned(16)));
};
_Static_assert(offsetof(plan_t, prototype) == SWIFT_PROTOTYPE_AT, "compiled code copies it");

// Every class has the same value witnesses, those of a reference. There are two copies so that the
// choice between them can serve as a flag: a class points at the second only once its plan is
// published and has the short cut. swift_release then tests both facts with one comparison.
extern __attribute__((visibility("hidden"))) ValueWitnessTable reference_witnesses[2];

plan_t *make_plan(const swift_class_descriptor_t *cls);
