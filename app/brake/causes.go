package brake

import (
	"slices"

	"simdesk/app/hold"
)

// Causes lists the holds whose stops the brake keeps back.
func (b *Brake) Causes() []hold.Hold {
	return slices.DeleteFunc(slices.Clone(hold.All), func(cause hold.Hold) bool { return b.Since(cause).IsZero() })
}
