// Gives `new` and `delete` to mimalloc. A tick makes and drops many small blocks, and the C library is slower at that.
// Only our own programs link this, so a game in C++ keeps the allocator that it chooses.
#include <mimalloc-new-delete.h>
