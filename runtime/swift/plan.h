// How to make and to destroy a class's instances: worked out on its first use.
#pragma once

#include "runtime/swift/metadata.h"

// A step whose result differs for each instance, or that could lead back to this class.
typedef struct {
    const swift_step_t *step;
    uint32_t offset;
} late_step_t;

typedef struct {
    const swift_field_t *field; // null if the word at `offset` is just to be released
    uint32_t offset;
} cleanup_t;

// One allocation. It covers inherited fields too, but not in a descendant of NSObject: the
// runtime has each of those classes see to its own.
struct plan {
    // Unless the size class is 0, an instance with no heap object in these words needs no deinit.
    // The first is the count word if there are none, which spares swift_release a branch.
    uint16_t size_class, first_word;
    uint32_t other_words;   // a set
    uint32_t start, length; // of the fields in an instance
    uint32_t late_count, cleanup_count;
    late_step_t *late_steps; // null while they are being counted
    cleanup_t *cleanups;
    char prototype[]
        __attribute__((aligned(16))); // a new instance, but for its header and its late steps
};
_Static_assert(offsetof(plan_t, prototype) == SWIFT_PROTOTYPE_AT, "compiled code copies it");

// Two alike. A class has the second if its plan has a size class, so that one comparison tells
// swift_release both that and that the plan is made.
extern __attribute__((visibility("hidden"))) ValueWitnessTable reference_witnesses[2];

plan_t *make_plan(const swift_class_descriptor_t *cls);
