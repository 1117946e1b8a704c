//go:build !cgo

package libc

var _ int = "suoxie needs cgo: install a C++ compiler, set CGO_ENABLED=1"
