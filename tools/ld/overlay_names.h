// How objro-ld and the library that it loads into the linker find each other's files.
#pragma once

// The environment variable that names the overlay: a folder of files that take the place of others.
#define OVERLAY_VARIABLE "OBJRO_LINK_OVERLAY"
// The one that names the current folder of objro-ld.
#define OVERLAY_START_VARIABLE "OBJRO_LINK_FOLDER"
// Each file in the overlay has the name of the file that it replaces, made of that one's device and
// inode numbers.
#define IDENTITY_FORMAT "%llx-%llx"
#define IDENTITY_OF(status) (unsigned long long)(status).st_dev, (unsigned long long)(status).st_ino
// The library lists here the path of each file that the linker read, and ends each with a NUL.
#define OVERLAY_LOG "opened"
