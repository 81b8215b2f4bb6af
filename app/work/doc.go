// Package work groups what goes on in the background, and the controls with which staff start and
// adjust it. Each kind finds in the tables what is due, and does it in steps that are safe to
// repeat. It may import the groups up to query, and changes holders only through engine.
package work
