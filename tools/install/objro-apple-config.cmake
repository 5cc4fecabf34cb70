# Makes a CMake project that was written for the Mac compile and link with objro, on GNUstep's
# Foundation. Like objro-config.cmake, this is a toolchain file, and a package to find before project().
set(OBJRO_CONFIG objro-apple CACHE STRING "The clang configuration file of objro to compile with")
include("${CMAKE_CURRENT_LIST_DIR}/../objro/objro-config.cmake")
