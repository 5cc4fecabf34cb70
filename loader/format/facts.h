// What the clang plug-in writes into an object for the packer, which takes it out again.
//
// Each section is a list of rows, and each row a fixed number of NUL-terminated strings.
#pragma once

// What clang's records say wrongly, or not at all. A row has four strings:
//   the owner:   "Class", "Class(Category)" or "<Protocol>"
//   the member:  the name of an ivar, a property or a method
//   the subject: the member's encoding as clang wrote it, or FACT_ALIGNMENT
//   the fact:    the encoding with each bit-field's offset and type, or the alignment in bytes
// Each file's rows start with one that is all empty.
#define MEMBER_FACTS_SECTION "objc_member_facts"
#define FACT_ALIGNMENT "alignment"
enum { MEMBER_FACT_WIDTH = 4 };

// The sends of a file that was compiled for a Foundation. A row has two strings: a selector, and
// the types that it is sent with. Those are empty if a forwarded message must not go by them.
// Each file's rows start with one that is all empty.
#define SEND_FACTS_SECTION "objc_send_facts"
// The selector of a row that says that the file calls a messenger by name, through a cast.
#define FACT_ANY_SELECTOR "*"
enum { SEND_FACT_WIDTH = 2 };
