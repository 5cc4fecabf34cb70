// Makes AddressSanitizer report a message to a freed object as a use after free.
#pragma once

// Does nothing unless AddressSanitizer is loaded.
void use_after_free_start(void);
