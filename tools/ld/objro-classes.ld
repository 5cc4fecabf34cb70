/* An empty linker script. objro-ld names it on the linker's command line, and has the linker read
   the object with the class section in its place. Maps and dependency files then give a name that
   lasts, and not that of a temporary file. */
