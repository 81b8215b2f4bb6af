// Package dashboard draws the live figures of the fleet and its polling.
package dashboard
