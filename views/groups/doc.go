// Package groups draws the carriers' own groups of cards (群组), and the cards in them that SimDesk does not know.
package groups
