# -fapple: what the drivers need for it, and its headers.
libtools_a_SOURCES += tools/apple/flags.c tools/apple/flags.h tools/apple/gnustep.c \
    tools/apple/gnustep.h

apple_header_names = Availability.h AvailabilityMacros.h CoreFoundation/CoreFoundation.h \
    dispatch/dispatch.h objro/observer.h Foundation/Foundation.h \
    Foundation/NSObjCRuntime.h TargetConditionals.h libkern/OSAtomic.h mach/mach_time.h \
    malloc/malloc.h module.modulemap objc/NSObjCRuntime.h objc/NSObject.h objro/bridging.h \
    objro/modules/AppKit.h objro/modules/Cocoa.h objro/modules/CoreFoundation.h \
    objro/modules/Darwin.h objro/modules/Dispatch.h objro/modules/XCTest.h objro/once.h os/lock.h \
    objro/types.h pthread.h spawn.h stdlib.h string.h sys/cdefs.h
EXTRA_DIST += tools/apple/include

# Automake's nobase_ would keep tools/apple/include in the installed paths.
install-apple-headers:
	for name in $(apple_header_names); do \
	    $(INSTALL_DATA) -D $(srcdir)/tools/apple/include/$$name \
	        '$(DESTDIR)$(pkgincludedir)'/apple/$$name || exit; \
	done
uninstall-apple-headers:
	rm -f $(apple_header_names:%='$(DESTDIR)$(pkgincludedir)/apple/%')
install-data-local: install-apple-headers
uninstall-local: uninstall-apple-headers
.PHONY: install-apple-headers uninstall-apple-headers
