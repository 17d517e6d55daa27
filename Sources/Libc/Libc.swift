// The C library, under one name. A port changes this line, and the files whose names start with Linux.
@_exported import Glibc
