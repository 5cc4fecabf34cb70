AC_PREREQ([2.69])
AC_INIT([objro], [0.3.0])
AC_CONFIG_SRCDIR([loader/format/section.h])
AC_CONFIG_AUX_DIR([.aux])
AC_CONFIG_MACRO_DIRS([.aux/m4])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AS_CASE([$host],
    [x86_64-*-linux-gnu], [],
    [aarch64-*-linux-gnu], [],
    [AC_MSG_ERROR([objro runs on x86-64 and AArch64 Linux with glibc, not on $host])])
AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])

AC_PROG_CC
PKG_PROG_PKG_CONFIG
AM_PROG_AS
: "${AR_FLAGS=cr}"
AM_PROG_AR
AC_CHECK_TOOL([OBJCOPY], [objcopy])
dnl The static libraries can then go into a plug-in.
LT_INIT([pic-only])

dnl Part of libobjro is Objective-C, so a cross build needs tools that run on the build machine.
AC_ARG_WITH([tools],
    [AS_HELP_STRING([--with-tools=DIR],
        [build only the libraries, with the objro-cc and objro in DIR; a cross build needs this])],
    [TOOLS_DIR=`cd "$withval" && pwd`])
AC_SUBST([TOOLS_DIR])
AM_CONDITIONAL([TOOLS], [test -z "$with_tools"])

AC_ARG_VAR([CLANG], [the clang that objro-cc runs by default])
PKG_CHECK_MODULES([XXHASH], [libxxhash >= 0.8])
AC_CHECK_HEADER([valgrind/memcheck.h], [], [AC_MSG_ERROR([the build needs valgrind's headers])])
has_libelf=yes
AS_IF([test -n "$with_tools"], [
    AS_IF([test ! -x "$TOOLS_DIR/objro-cc"], [AC_MSG_ERROR([there is no objro-cc in $with_tools])])
    AC_CHECK_LIB([elf], [elf_begin], [ELF_LIBS=-lelf],
        [has_libelf=no; AC_MSG_NOTICE([$host has no libelf, so libobjro-loader is left out])])
], [
    AS_IF([test "$cross_compiling" = yes],
        [AC_MSG_ERROR([build objro for this machine first, and name its folder with --with-tools])])
    AC_PATH_PROGS([CLANG], [clang-19 clang-18 clang-17 clang-16 clang-15 clang-14 clang])
    AS_IF([! "$CLANG" --start-no-unused-arguments -E -x c /dev/null >/dev/null 2>&1],
        [AC_MSG_ERROR([objro needs clang 14 or later])])
    dnl clang's interface changes with each release, and the plug-in is written for one.
    LLVM_INCLUDEDIR=`realpath -m "$("$CLANG" -print-resource-dir)/../../../include"`
    AS_IF([! "$CLANG" -dumpversion | grep -q '^19\.'],
        [AC_MSG_WARN([$CLANG is not clang 19, so it gets no plug-in; see docs/compiler.md])],
        [test -f "$LLVM_INCLUDEDIR/clang/AST/Decl.h" && test -f "$LLVM_INCLUDEDIR/llvm/Pass.h"],
        [has_plugin=yes],
        [AC_MSG_ERROR([the plug-in needs clang's and LLVM's headers: libclang-19-dev, llvm-19-dev])])
    PKG_CHECK_MODULES([ELF], [libelf])
    PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.68 gio-2.0])
    PKG_CHECK_MODULES([GLIB_CORE], [glib-2.0])
    PKG_CHECK_MODULES([JSON], [json-c])
    PKG_CHECK_MODULES([COMPRESSION], [zlib libzstd])
    PKG_CHECK_MODULES([CRITERION], [criterion], [], [AC_MSG_WARN([make check needs Criterion])])
])
AM_CONDITIONAL([LOADER], [test "$has_libelf" = yes])
AM_CONDITIONAL([PLUGIN], [test "$has_plugin" = yes])
AC_SUBST([LLVM_INCLUDEDIR])
PKG_INSTALLDIR

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
