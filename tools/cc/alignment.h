// Without the plug-in, clang does not record an alignment that is asked of an ivar.
#pragma once

// Fails the program if clang's command would compile a class that asks for one.
void refuse_unrecorded_alignment(char **command);
