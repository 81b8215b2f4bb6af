package figurepass

import (
	"context"

	"github.com/uptrace/bun"

	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
)

// Status is where an account's passes stand. A pass is nil if the carrier does not offer its figures.
type Status struct {
	DayEnd  *DayEnd
	Closing *Closing
	// Cards is how many the sweep covers.
	Cards int64
}

// LoadStatus reads an account's passes.
func LoadStatus(ctx context.Context, db bun.IDB, on *carrieraccount.Account) (s Status, err error) {
	if on.Protocol().DayEndsPerCall > 0 {
		s.DayEnd = &DayEnd{AccountID: on.ID}
		if err := Load(ctx, db, s.DayEnd); err != nil {
			return s, err
		}
	}
	if on.Protocol().ClosingsPerCall > 0 {
		s.Closing = &Closing{AccountID: on.ID}
		if err := Load(ctx, db, s.Closing); err != nil {
			return s, err
		}
	}
	s.Cards, err = fleet.Size(ctx, db, fleet.Part{AccountID: on.ID, WithoutRetired: true})
	return s, err
}
