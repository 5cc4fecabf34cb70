// The notes that every assembly file needs. A linker keeps a file's hardening only if all of its
// objects claim it, and some of ours are linked into users' files.
	.section .note.GNU-stack, "", %progbits

	.section .note.gnu.property, "a"
	.p2align 3
	.long 4, 16, 5 // the sizes of the name and the property; NT_GNU_PROPERTY_TYPE_0
	.asciz "GNU"
	// AARCH64_FEATURE_1_AND: landing pads (BTI), signed returns (PAC) and the guarded stack (GCS)
	.long 0xc0000000, 4, 7, 0
