// Package volume converts amounts of data. They are kept in whole bytes, and
// people give and read them in megabytes.
package volume

import (
	"math"
	"strconv"

	"simdesk/app/platform/fault"
)

const (
	// MB is the binary megabyte, in which data is sold.
	MB int64 = 1 << 20
	// MaxMB is the most that a person may enter.
	MaxMB = 1_000_000_000
)

// FromMB converts an input to the nearest byte, and refuses one below 0 or above MaxMB.
func FromMB(field string, mb float64) (int64, error) {
	if math.IsNaN(mb) || mb < 0 || mb > MaxMB {
		return 0, fault.Invalid(field, "error.out_of_range", "0", strconv.Itoa(MaxMB))
	}
	return int64(math.Round(mb * float64(MB))), nil
}

// ToMB converts bytes for a reader. It keeps six decimals, about one byte, so
// that a figure entered in megabytes comes back as it was typed.
func ToMB(bytes int64) float64 {
	exact := float64(bytes) / float64(MB)
	if short := math.Round(exact*1e4) / 1e4; int64(math.Round(short*float64(MB))) == bytes {
		return short
	}
	return math.Round(exact*1e6) / 1e6
}
