package alert

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
)

// Route has a channel hear of one kind of alert.
type Route struct {
	bun.BaseModel `bun:"table:alert_routes,alias:route"`

	Kind      Kind  `bun:",pk"`
	ChannelID int64 `bun:",pk"`
}

// Routes returns every route.
func Routes(ctx context.Context, db bun.IDB) (routes []Route, err error) {
	if err := db.NewSelect().Model(&routes).Order("channel_id", "kind").Scan(ctx); err != nil {
		return nil, fmt.Errorf("load the routes of alerts: %w", err)
	}
	return routes, nil
}

// Heard returns the kinds that a channel is to be told of now: those routed to it whose rules are on.
func Heard(ctx context.Context, db bun.IDB, channelID int64) (kinds []Kind, err error) {
	err = db.NewRaw("select kind from alert_routes join alert_rules using (kind) where channel_id = ? and enabled", channelID).Scan(ctx, &kinds)
	if err != nil {
		return nil, fmt.Errorf("read the kinds that channel %d hears of: %w", channelID, err)
	}
	return kinds, nil
}

// RoutedTo returns the kinds that one channel hears of while their rules are on.
func RoutedTo(ctx context.Context, db bun.IDB, channelID int64) (kinds []Kind, err error) {
	if err := db.NewRaw("select kind from alert_routes where channel_id = ?", channelID).Scan(ctx, &kinds); err != nil {
		return nil, fmt.Errorf("read the kinds routed to channel %d: %w", channelID, err)
	}
	return kinds, nil
}

// LockRules keeps the rules from being edited until tx ends. A rule's form and a channel's set the same routes.
func LockRules(ctx context.Context, tx bun.Tx) error {
	if _, err := tx.ExecContext(ctx, "select from alert_rules order by kind for share"); err != nil {
		return fmt.Errorf("lock the alert rules: %w", err)
	}
	return nil
}

// RouteTo sets the kinds that one channel hears of.
func RouteTo(ctx context.Context, tx bun.Tx, channelID int64, kinds []Kind) error {
	if err := LockRules(ctx, tx); err != nil {
		return err
	}
	routes := make([]Route, len(kinds))
	for i, kind := range kinds {
		if err := fault.OneOf("kinds", kind, Kinds...); err != nil {
			return err
		}
		routes[i] = Route{Kind: kind, ChannelID: channelID}
	}
	return reroute(ctx, tx, bun.SafeQuery("channel_id = ?", channelID), routes)
}

// reroute replaces the routes in a scope. One that stays keeps its quiet period
// and its untold news; one that goes takes its news with it.
func reroute(ctx context.Context, tx bun.Tx, scope schema.QueryWithArgs, routes []Route) error {
	for _, table := range []string{"alert_routes", "alert_news"} {
		gone := tx.NewDelete().Table(table).Where("?", scope)
		for _, kept := range routes {
			gone.Where("(kind, channel_id) <> (?, ?)", kept.Kind, kept.ChannelID)
		}
		if _, err := gone.Exec(ctx); err != nil {
			return fmt.Errorf("delete from %s: %w", table, err)
		}
	}
	if len(routes) == 0 {
		return nil
	}
	_, err := tx.NewInsert().Model(&routes).On("conflict do nothing").Exec(ctx)
	if store.Violates(err, "alert_routes_channel_id_fkey") {
		return fault.Invalid("channels", "error.channel_unknown")
	}
	if err != nil {
		return fmt.Errorf("store the routes of alerts: %w", err)
	}
	return nil
}
