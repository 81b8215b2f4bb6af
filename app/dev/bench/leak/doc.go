// Package leak plays a month of simulated traffic against the real scheduler,
// and against reading every card in turn on the same call budget, and compares
// the data that is used past the limit. It needs no database.
package leak
