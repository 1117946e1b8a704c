// Package libc calls the C library. Packages that need cgo import it, so that
// a build without cgo fails here, in one line that says why.
package libc
