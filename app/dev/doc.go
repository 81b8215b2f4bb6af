// Package dev groups what runs the product without a real carrier: the sandbox with its simulator
// and demo, the benchmarks, and a whole product for tests. It may import all of app, and nothing
// else in app may import it.
package dev
