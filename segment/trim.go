package segment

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

// returnFreedMemory hands the dictionary's many small blocks back to the system.
// glibc would keep them for C allocations that never come.
func returnFreedMemory() { C.trim() }
