package commission

import (
	"slices"
	"time"

	"simdesk/app/platform/volume"
)

const (
	// roundingBytes is how far two figures may differ by rounding alone.
	roundingBytes = volume.MB
	// unitFactor is a ratio of daily usage that a wrong unit, at 1,024, explains better than a change of habit.
	unitFactor = 300
)

// Verdict is how two figures compare.
type Verdict string

// The verdicts.
const (
	// Agree is for figures of one cycle, of which the later is no smaller.
	Agree    Verdict = "agree"
	Disagree Verdict = "disagree"
	// Plausible is for figures of different cycles, whose daily usage is of a like size.
	Plausible Verdict = "plausible"
	FarApart  Verdict = "far_apart"
	// TooLittle is for a card that has used too little to tell.
	TooLittle Verdict = "too_little"
)

// Verdicts lists them.
var Verdicts = []Verdict{Agree, Disagree, Plausible, FarApart, TooLittle}

// Doubtful reports whether a person should look before the account is trusted.
func (v Verdict) Doubtful() bool { return v == Disagree || v == FarApart }

// Comparison is the verdict on the figures of two calls.
type Comparison struct {
	Earlier, Later Call
	Verdict        Verdict
}

// Compare holds each two of the closing, day-end and live figures against each other.
func Compare(findings []Finding) (comparisons []Comparison) {
	var figures []Finding
	for _, call := range []Call{Closing, DayEnd, Usage} {
		if i := slices.IndexFunc(findings, func(f Finding) bool { return f.Call == call && !f.Failed() && !f.Empty }); i >= 0 {
			figures = append(figures, findings[i])
		}
	}
	for i, earlier := range figures {
		for _, later := range figures[i+1:] {
			comparisons = append(comparisons, Comparison{Earlier: earlier.Call, Later: later.Call, Verdict: judge(earlier, later)})
		}
	}
	return comparisons
}

func judge(earlier, later Finding) Verdict {
	sameCycle := earlier.From.Equal(later.From)
	samePeriod := sameCycle && earlier.Until.Equal(later.Until)
	low := min(earlier.perDay(), later.perDay())
	high := max(earlier.perDay(), later.perDay())
	switch {
	case sameCycle && earlier.Bytes > later.Bytes+roundingBytes, samePeriod && later.Bytes > earlier.Bytes+roundingBytes:
		return Disagree
	case low == 0, max(earlier.Bytes, later.Bytes) <= roundingBytes:
		return TooLittle
	case high >= low*unitFactor:
		return FarApart
	case sameCycle:
		return Agree
	default:
		return Plausible
	}
}

func (f Finding) perDay() float64 {
	const day = 24 * time.Hour
	return float64(f.Bytes) / (float64(max(f.Until.Sub(f.From), day)) / float64(day))
}
