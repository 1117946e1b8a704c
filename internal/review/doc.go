// Package review serves the page on which a person accepts and rejects pairs.
//
// The page is plain HTML, CSS and JavaScript modules in page/, embedded as they are. It loads
// every pair once, filters and sorts them itself, and asks for a pair's examples when it nears
// the front of the queue. It writes article text only through text nodes.
package review
