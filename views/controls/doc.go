// Package controls draws the sandbox's controls: its clock, its carriers and its cards.
package controls
