# The section format, its checked views, and libobjro-loader.
