// The flags that GCC takes and clang does not, for when the driver takes GCC's place.
#pragma once

// Returns clang's flag for the same thing, which is most often the same one; or null to leave it
// out.
const char *translate_gcc_flag(const char *flag);
