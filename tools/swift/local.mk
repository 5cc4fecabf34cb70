# The Swift front end, and objro's layout and demangle commands.
