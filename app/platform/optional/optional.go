// Package optional applies inputs that may be left out, and are then nil.
package optional

// SetIfGiven copies an input, unless it was left out.
func SetIfGiven[T any](to, input *T) {
	if input != nil {
		*to = *input
	}
}
