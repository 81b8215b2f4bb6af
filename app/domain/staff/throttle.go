package staff

import (
	"context"
	"fmt"
	"net/netip"
	"strconv"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
)

// The wrong passwords allowed within tryMinutes.
const (
	tryMinutes = 15
	// For one name from one network.
	triesPerPair = 5
	// From one network, which may be a whole office.
	triesPerNetwork = 50
	// For one name from anywhere. Past it each network has a single try, which
	// slows a spread-out guesser and still lets the name's owner in.
	triesPerName = 20
)

// try is one check of a password.
type try struct {
	nameHash []byte
	network  string
}

func newTry(name string, from netip.Addr) try {
	from = from.Unmap()
	// One IPv6 subscriber commonly has a whole /56.
	network := netip.PrefixFrom(from, min(from.BitLen(), 56)).Masked()
	return try{nameHash: digest(normalName(name)), network: network.String()}
}

// admit counts the try as failed in advance, so that parallel guesses all count.
func (t try) admit(ctx context.Context, tx bun.Tx) error {
	if _, err := tx.ExecContext(ctx, "delete from password_tries where at < now() - make_interval(mins => ?)", tryMinutes); err != nil {
		return fmt.Errorf("delete old password tries: %w", err)
	}
	var pair, name, network int
	err := tx.NewRaw(`
		select count(*) filter (where name_hash = ?0 and network = ?1),
		       count(*) filter (where name_hash = ?0),
		       count(*) filter (where network = ?1)
		from password_tries where name_hash = ?0 or network = ?1`, t.nameHash, t.network).Scan(ctx, &pair, &name, &network)
	if err != nil {
		return fmt.Errorf("count password tries: %w", err)
	}
	hadItsSingleTry := name >= triesPerName && pair > 0
	if pair >= triesPerPair || network >= triesPerNetwork || hadItsSingleTry {
		return fault.New(fault.CodeTooMany, "error.too_many_tries", strconv.Itoa(tryMinutes)).Lasting(tryMinutes * time.Minute)
	}
	if _, err := tx.ExecContext(ctx, "insert into password_tries (name_hash, network) values (?, ?)", t.nameHash, t.network); err != nil {
		return fmt.Errorf("record a password try: %w", err)
	}
	return nil
}

func (t try) clear(ctx context.Context, tx bun.Tx) error {
	if _, err := tx.ExecContext(ctx, "delete from password_tries where name_hash = ? and network = ?", t.nameHash, t.network); err != nil {
		return fmt.Errorf("clear password tries: %w", err)
	}
	return nil
}
