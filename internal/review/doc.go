// Package review orders a list's abbreviations by what a decision on each is expected to change,
// and serves the page on which a person settles them.
//
// The page is plain HTML, CSS and JavaScript modules in page/, embedded as they are. It loads
// every card once, filters them itself, and asks for a card's examples when it nears the front
// of the queue. It writes article text only through text nodes.
package review
