# libobjro's public headers, blocks and exceptions.
