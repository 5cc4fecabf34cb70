# libobjro-swift.
