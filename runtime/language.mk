# libobjro's public headers, blocks, exceptions and encodings.
objcinclude_HEADERS += runtime/include/objc/NSObjCRuntime.h runtime/include/objc/NSObject.h \
    runtime/include/objc/message.h runtime/include/objc/objc-api.h \
    runtime/include/objc/objc-exception.h runtime/include/objc/objc-sync.h \
    runtime/include/objc/objc.h runtime/include/objc/runtime.h
objroinclude_HEADERS += runtime/include/objro/category.h runtime/include/objro/spi.h \
    runtime/include/objro/tagged.h
pkginclude_HEADERS = runtime/include/Block.h
