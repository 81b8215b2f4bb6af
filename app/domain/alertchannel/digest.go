package alertchannel

import (
	"slices"
	"time"

	"simdesk/app/domain/alert"
)

// Digest is what one message says, the most urgent first. A test's has no groups.
type Digest []Group

// Group is the alerts of one kind that fired, or that were resolved. Its JSON is part of a webhook's body.
type Group struct {
	Kind     alert.Kind     `json:"kind"`
	Severity alert.Severity `json:"severity"`
	Resolved bool           `json:"resolved"`
	Count    int64          `json:"count"`
	Examples []Example      `json:"examples"`
}

// Example is one alert, with the names of what it concerns.
type Example struct {
	ID         int64     `json:"id"`
	ICCID      string    `json:"iccid,omitempty"`
	DeviceNo   string    `json:"device_no,omitempty"`
	PoolNo     string    `json:"pool_no,omitempty"`
	Account    string    `json:"carrier_account,omitempty"`
	Topic      string    `json:"topic,omitempty"`
	Value      int64     `json:"value"`
	Threshold  int64     `json:"threshold"`
	Detail     string    `json:"detail,omitempty"`
	FiredAt    time.Time `json:"fired_at"`
	ResolvedAt time.Time `json:"resolved_at,omitzero"`
}

// IsTest reports whether the message is one that a person sent to try the channel.
func (d Digest) IsTest() bool { return len(d) == 0 }

// Only returns a copy with the groups of some kinds.
func (d Digest) Only(kinds []alert.Kind) Digest {
	return slices.DeleteFunc(slices.Clone(d), func(g Group) bool { return !slices.Contains(kinds, g.Kind) })
}

// WithExamples returns a copy with at most n examples in each group.
func (d Digest) WithExamples(n int) Digest {
	shorter := append(Digest{}, d...)
	for i, group := range shorter {
		shorter[i].Examples = group.Examples[:min(n, len(group.Examples))]
	}
	return shorter
}
