// Suoxie finds abbreviations and their full forms in Chinese text, and keeps them in a list
// that can be queried, reviewed and exported as search synonyms. See docs/commands.md.
package main

import (
	"context"
	"os"
)

func main() {
	os.Exit(Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
