package notify

import (
	"context"
	"database/sql"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
)

// A channel gets a burst of messages, and then one in each gap: at most 16
// in a minute and 4 in a second, where the strictest services allow 20 and 5.
const (
	burst = 4
	gap   = 5 * time.Second
)

// inPace is the condition that a channel may be sent to now.
var inPace = bun.SafeQuery("paced_until <= clock_timestamp() + make_interval(secs => ?)", ((burst - 1) * gap).Seconds())

var errTooFast = fault.New(fault.CodeTooMany, "error.channel_too_fast")

// keepPace counts one message against the channel's rate, or refuses it.
func keepPace(ctx context.Context, tx bun.Tx, channelID int64) error {
	counted, err := changed(tx.ExecContext(ctx,
		"update channels set paced_until = greatest(paced_until, clock_timestamp()) + make_interval(secs => ?) where id = ? and ?",
		gap.Seconds(), channelID, inPace))
	if err == nil && !counted {
		return errTooFast
	}
	return err
}

func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}
