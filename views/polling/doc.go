// Package polling draws the pages on which operators steer the polling.
package polling
