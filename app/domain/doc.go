// Package domain groups the nouns of the business, one to a package. Each has its models, its rules
// as functions from values to values, and the SQL of its own tables. It may import platform and carrier.
//
// Nothing here calls a carrier, knows of River, or changes an existing holder, card or bought
// package: that takes the holder's lock, and so belongs in engine. A new noun, such as a pool, a
// customer, a wallet or an event, gets a package here.
package domain
