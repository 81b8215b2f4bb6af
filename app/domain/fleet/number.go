package fleet

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"
)

// MSISDNOf returns a card's number, or blank if it has none or is not in the fleet.
func MSISDNOf(ctx context.Context, db bun.IDB, iccid string) (msisdn string, err error) {
	err = db.NewRaw("select coalesce((select msisdn from cards where iccid = ?), '')", iccid).Scan(ctx, &msisdn)
	if err != nil {
		return "", fmt.Errorf("look up the number of card %s: %w", iccid, err)
	}
	return msisdn, nil
}

// HasMSISDN is the condition that a row of cards has a number, given as SQL. China's country code may be on either side.
func HasMSISDN(number schema.QueryWithArgs) schema.QueryWithArgs {
	return bun.SafeQuery("msisdn in (?0, '86' || ?0, regexp_replace(?0, '^86', ''))", number)
}
