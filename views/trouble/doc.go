// Package trouble draws what waits for an operator: failures, and brakes that hold.
package trouble
