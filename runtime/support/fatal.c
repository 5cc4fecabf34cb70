// Prints the runtime's messages.
#include "runtime/support/fatal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// One write and no stdio lock, so that lines stay whole and this works under any lock.
static void print_line(const char *format, va_list arguments)
{
    char line[2048] = "objro: ";
    size_t start = strlen(line);
    vsnprintf(line + start, sizeof line - start, format, arguments);
    size_t length = strlen(line);
    for (size_t i = start; i < length; i++) // names must not drive the terminal
        if ((unsigned char)line[i] < ' ') line[i] = '?';
    line[length++] = '\n';
    ssize_t written = write(STDERR_FILENO, line, length);
    (void)written; // there is nowhere left to report a failure
}

void inform(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    abort();
}
