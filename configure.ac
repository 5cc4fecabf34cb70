AC_PREREQ([2.69])
AC_INIT([objro], [0.1.0])
AC_CONFIG_SRCDIR([loader/format.h])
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
AM_PROG_AS
: ${AR_FLAGS=cr}
AM_PROG_AR
LT_INIT

AC_ARG_VAR([CLANG], [the clang that objro-cc runs by default])
AC_PATH_PROGS([CLANG], [clang-19 clang-18 clang-17 clang-16 clang-15 clang-14 clang])
AS_IF([test -z "$CLANG"], [AC_MSG_ERROR([objro needs clang 14 or later])])

PKG_CHECK_MODULES([ELF], [libelf])
PKG_CHECK_MODULES([XXHASH], [libxxhash >= 0.8])
PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.68 gio-2.0])
PKG_CHECK_MODULES([GLIB_CORE], [glib-2.0])
PKG_CHECK_MODULES([JSON], [json-c])
PKG_CHECK_MODULES([CRITERION], [criterion], [], [AC_MSG_WARN([make check needs Criterion])])
PKG_INSTALLDIR

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
