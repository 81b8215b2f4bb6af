package carrier

import "context"

// GroupReader reads the carrier's own groups of cards (群组), which share an
// allowance. Each method is one call, and pages are counted from 1.
type GroupReader interface {
	Groups(ctx context.Context, page int) (GroupPage, error)
	// GroupUsage is the live total, in bytes, of the group's cards in this
	// billing cycle. It includes what they used beyond the allowance.
	GroupUsage(ctx context.Context, groupID string) (int64, error)
	GroupAllowance(ctx context.Context, groupID string) (Allowance, error)
	// Members lists MembersPerCall cards a page.
	Members(ctx context.Context, groupID string, page int) (MemberPage, error)
}

// Group is one of the carrier's groups.
type Group struct {
	ID   string
	Name string
}

// GroupPage is a part of an account's groups.
type GroupPage struct {
	Groups []Group
	// More is set when another page follows.
	More bool
}

// Allowance is the data that a group has paid for in this billing cycle.
type Allowance struct {
	// Bytes is zero when the carrier names no allowance.
	Bytes int64
	// UsedBytes stops at Bytes. GroupUsage has the rest.
	UsedBytes int64
}

// MemberPage is a part of a group's cards.
type MemberPage struct {
	// Cards have their MSISDN. The ICCID may be blank, and Identifier finds it.
	Cards []Card
	// Total is how many cards the whole group has.
	Total int
	// More is set when another page follows.
	More bool
}
