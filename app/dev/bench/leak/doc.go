// Package leak plays 38 days of simulated traffic on one OneLink account, and compares the data that is
// used past the limit under SimDesk with that under reading every card in turn. It needs no database:
// queues in memory stand in for the tables, and every decision is made by the product's own rules.
package leak
