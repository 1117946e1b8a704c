// Package enginetest tests exports against real search engines, set up by the
// recipes in docs/search.md, and measures what they add to a search.
// Its tests need the build tag integration; .ci/engines.sh runs them.
package enginetest
