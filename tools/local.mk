# objro-cc, objro-c++, and objro with its packer.
