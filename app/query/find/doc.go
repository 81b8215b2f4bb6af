// Package find lists, counts and searches cards, devices, orders, alerts and the
// operation log, with work that does not grow with the fleet.
//
// Every list is read in the same three steps:
//
//  1. listOf turns a filter into a table and the criteria that its rows must meet (list.go).
//  2. planScan picks the narrowest criterion, whose index the scan follows. The others are
//     tested on a limited number of rows (scan.go). An index that is not in the list's
//     order (order.go) is followed only if it has so few rows that they can be sorted.
//  3. The keys that pass are counted, or loaded as a page (page.go).
//
// If the limit is reached before a page is full, the page comes back short, or even
// empty, with a cursor to carry on from. Only a blank cursor ends a list.
//
// Every list takes a scope. One that is a single customer's follows indexes that begin with the customer (one_customer.go),
// and what an agent may not see is taken out of its rows as they are loaded (agent_view.go).
//
// A figure that links to a list is counted from that list's own filter, by CountOf.
//
// PostgreSQL is not left to choose the index, since it cannot be told to give up:
// for two wide criteria with few rows in common, it would read the whole table.
package find
