package libc

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void trim(void) { malloc_trim(0); }
#else
static void trim(void) {}
#endif
*/
import "C"

// ReturnFreedMemory hands many small blocks back to the system.
// glibc would keep them for C allocations that never come.
func ReturnFreedMemory() { C.trim() }
