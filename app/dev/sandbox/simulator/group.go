package simulator

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
)

var groupIDShape = regexp.MustCompile(`^[0-9A-Za-z_-]{1,32}$`)

// Group is one of OneLink's groups of cards. Its total is the sum of their counters.
type Group struct {
	ID   string `json:"id" bun:",pk"`
	Name string `json:"name"`
	// AllowanceBytes is what it may use in a cycle. Its cards run on beyond that. With zero, the carrier names none.
	AllowanceBytes int64 `json:"allowance_bytes"`
}

// IsGroupID reports whether a group can have that id.
func IsGroupID(id string) bool { return groupIDShape.MatchString(id) }

// SetGroup adds a group, or replaces its name and allowance. Edit.Group puts a card in it.
func (s *Simulator) SetGroup(ctx context.Context, group Group) error {
	if err := cmp.Or(checkGroupID(group.ID), inRange("allowance_bytes", &group.AllowanceBytes, MaxUsageBytes)); err != nil {
		return err
	}
	group.Name = cmp.Or(group.Name, group.ID)
	return s.Cards.SetGroup(ctx, group)
}

func checkGroupID(id string) error {
	if !IsGroupID(id) {
		return fmt.Errorf("%w group: use up to 32 letters, digits, dashes and underscores", ErrInvalid)
	}
	return nil
}

func (s *Simulator) group(ctx context.Context, id string) (group Group, found bool, err error) {
	groups, err := s.Cards.Groups(ctx)
	i := slices.IndexFunc(groups, func(g Group) bool { return g.ID == id })
	if i < 0 {
		return Group{}, false, err
	}
	return groups[i], true, nil
}

// addGroupIfNew lets a card be put in a group that nobody has described.
func (s *Simulator) addGroupIfNew(ctx context.Context, id string) error {
	_, found, err := s.group(ctx, id)
	if err != nil || found {
		return err
	}
	return s.SetGroup(ctx, Group{ID: id})
}
