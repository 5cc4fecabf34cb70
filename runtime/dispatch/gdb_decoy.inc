// gdb has a way to step through the messengers of Apple's 32-bit runtime. It takes a selector for a
// string, so here it would print an error at every send. It looks for these names before ours, and
// so is led to a place that never runs. tools/debug/objro-gdb.py does the stepping instead.
	.text 1
.irp name, _objc_msgSend, _objc_msgSend_stret, _objc_msgSendSuper, _objc_msgSendSuper_stret
\name:
	.size \name, 4
.endr
	.long 0
