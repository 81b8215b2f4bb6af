// Package subscriptions draws the webhook subscriptions (事件订阅) and their deliveries.
package subscriptions

import (
	"context"
	"slices"
	"strconv"

	"simdesk/app/domain/feed"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/webhook"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/views/ui"
)

// UsualTypes are those that most shops want, and that a new subscription starts with.
var UsualTypes = []oplog.Type{
	oplog.Ordered, oplog.Activated, oplog.EndingSoon, oplog.Expired, oplog.Cancelled, oplog.Voided,
	oplog.RenewalFailed, oplog.BalanceLow,
	oplog.WarningReached, oplog.DataUsedUp, oplog.Stopped, oplog.Resumed, oplog.FoundStopped, oplog.FoundRunning,
}

// Page is a subscription with a page of its log.
type Page struct {
	*webhook.Status
	Deliveries store.Page[*webhook.Delivery]
	Events     map[feed.Position]*find.Event
	// Untried is the event that it is to be sent next, if any.
	Untried *find.Event
}

// URL is the address of a subscription's page.
func URL(id int64) string { return "/webhooks/" + strconv.FormatInt(id, 10) }

// otherTypes are the rest of those that a subscription can have.
func otherTypes(forCustomer bool) []oplog.Type {
	return slices.DeleteFunc(slices.Clone(oplog.Types), func(t oplog.Type) bool {
		return slices.Contains(UsualTypes, t) || forCustomer && !find.AgentsSee(t)
	})
}

func isChosen(f *ui.Form, t oplog.Type) bool { return slices.Contains(f.Values["types"], string(t)) }

func hasUnusualType(f *ui.Form) bool {
	return slices.ContainsFunc(f.Values["types"], func(name string) bool { return !slices.Contains(UsualTypes, oplog.Type(name)) })
}

func backToList(ctx context.Context) ui.Link {
	return ui.Link{Text: ui.T(ctx, "nav.webhooks"), URL: "/webhooks"}
}

func backTo(s *webhook.Subscription) ui.Link { return ui.Link{Text: s.Name, URL: URL(s.ID)} }

func scopeName(ctx context.Context, s *webhook.Status) string {
	if s.CustomerID == 0 {
		return ui.T(ctx, "webhooks.everything")
	}
	return s.Customer
}

var stateTones = map[webhook.State]ui.Tone{webhook.Pending: ui.Warning, webhook.Sent: ui.Good, webhook.GivenUp: ui.Bad}
