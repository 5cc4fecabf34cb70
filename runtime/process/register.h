// Finding the images that have been loaded, and making them known. Call these without runtime_lock.
#pragma once

// Registers the images of every file not yet seen. Only safe at start-up and in a constructor,
// since at other times another thread's dlopen may be half done.
void register_new_images(void);

// Registers any image in the one file that holds the address.
void register_file_early(const void *address);
