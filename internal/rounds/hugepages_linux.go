package rounds

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// useHugePages asks for large pages under an index. Its look-ups land anywhere, and with small
// pages most of their time goes to translating addresses. It is only advice, so errors do not matter.
func useHugePages(slots []Slot) {
	const hugePage = 2 << 20
	memory := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(slots))), len(slots)*int(unsafe.Sizeof(Slot{})))
	if len(memory) >= 2*hugePage {
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE)
		_ = unix.Madvise(memory, unix.MADV_COLLAPSE)
	}
}
