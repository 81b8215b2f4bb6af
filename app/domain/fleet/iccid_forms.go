package fleet

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"simdesk/app/platform/fault"
)

// shortICCID is the length of an ICCID that lacks its twentieth digit, as some carriers' lists write it.
const shortICCID = 19

// OtherForms returns what the same SIM may be called with its twentieth digit dropped, or added.
func OtherForms(iccid string) (forms []string) {
	if len(iccid) > shortICCID {
		return []string{iccid[:shortICCID]}
	}
	for digit := '0'; digit <= '9'; digit++ {
		forms = append(forms, iccid+string(digit))
	}
	return forms
}

// FindOtherForms returns, for each ICCID that has one, a stored ICCID among its OtherForms.
func FindOtherForms(ctx context.Context, db bun.IDB, iccids []string) (map[string]string, error) {
	stored := make(map[string]string)
	if len(iccids) == 0 {
		return stored, nil
	}
	var pairs []struct{ Given, Stored string }
	err := db.NewRaw(`select given, other.iccid as stored from unnest(?0::text[]) given, lateral (
		select iccid from cards
		where iccid >= case when length(given) = ?1 then given || '0' else left(given, ?1) end
			and iccid <= case when length(given) = ?1 then given || '9' else left(given, ?1) end
		order by iccid limit 1) other`, pgdialect.Array(iccids), shortICCID).Scan(ctx, &pairs)
	if err != nil {
		return nil, fmt.Errorf("look for other forms of ICCIDs: %w", err)
	}
	for _, pair := range pairs {
		stored[pair.Given] = pair.Stored
	}
	return stored, nil
}

// OtherFormError refuses an ICCID whose card seems to be here under another.
// It is not taken for that card, since two real cards can differ in the twentieth digit alone.
func OtherFormError(stored string) error {
	return fault.Conflict("error.card_in_other_form", stored).On("iccid")
}

// CheckNoOtherForm refuses to add a card that is here with one digit more, or fewer.
func CheckNoOtherForm(ctx context.Context, db bun.IDB, iccid string) error {
	stored, err := FindOtherForms(ctx, db, []string{iccid})
	if other := stored[iccid]; other != "" {
		return OtherFormError(other)
	}
	return err
}
