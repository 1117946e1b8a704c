//go:build !linux

package rounds

func useHugePages([]Slot) {}
