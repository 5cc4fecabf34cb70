# libobjro.
