// Package webhooks sends the feed's events to the subscriptions, as Standard Webhooks messages.
// A subscription has a place in the feed and no queue, so an event costs nothing until it is sent.
package webhooks

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/webhook"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/work/notify"
)

const (
	maxName = 50
	// maxSubscriptions bounds what every look for due work costs.
	maxSubscriptions = 1000
)

// Sender keeps the subscriptions, and sends to them.
type Sender struct {
	DB  *store.DB
	Log *slog.Logger
	// Channels has the key for secrets, and the limits on addresses.
	Channels *notify.Notifier
	// Encode returns an event as the API has it. The program sets it before any work is done.
	Encode func(language string, event *find.Operation) ([]byte, error)
}

// Draft is a subscription as an admin describes it.
type Draft struct {
	Name string
	// URL stays as it is when an edit leaves it blank.
	URL string
	// Customer is a name, or blank for everything. An edit cannot change it.
	Customer string
	Types    []oplog.Type
	Language string
	Enabled  bool
}

// Add stores a subscription to the events from now on, and returns its signing secret, which cannot be read again.
func (s *Sender) Add(ctx context.Context, actor oplog.Actor, draft Draft) (sub *webhook.Subscription, secret string, err error) {
	sub = new(webhook.Subscription)
	if draft.Customer != "" {
		owner, err := customer.Find(ctx, s.DB, customer.Everyone, draft.Customer)
		if problem := fault.As(err); problem != nil {
			return nil, "", problem.On("customer")
		} else if err != nil {
			return nil, "", err
		}
		sub.CustomerID = owner.ID
	}
	if secret, err = s.fill(sub, draft); err != nil {
		return nil, "", err
	}
	if err := feed.Number(ctx, s.DB); err != nil {
		return nil, "", err
	}
	err = s.DB.Tx(ctx, func(tx bun.Tx) error {
		count, err := tx.NewSelect().Model((*webhook.Subscription)(nil)).Count(ctx)
		if err != nil {
			return err
		}
		if count >= maxSubscriptions {
			return fault.Conflict("error.too_many_webhooks", strconv.Itoa(maxSubscriptions))
		}
		if sub.Position, err = feed.Head(ctx, tx); err != nil {
			return err
		}
		if _, err := tx.NewInsert().Model(sub).Exec(ctx); err != nil {
			return err
		}
		return oplog.Write(ctx, tx, &oplog.Entry{At: s.DB.Clock.Now(), Type: oplog.WebhookAdded, Actor: actor, Target: sub.Name})
	})
	if err != nil {
		return nil, "", nameTaken(fmt.Errorf("add a subscription: %w", err))
	}
	return sub, secret, nil
}

// Edit changes a subscription, and ends any rest. It returns a new secret only if the old one was lost with the encryption key.
func (s *Sender) Edit(ctx context.Context, actor oplog.Actor, id int64, draft Draft) (secret string, err error) {
	err = s.change(ctx, actor, id, oplog.WebhookEdited, func(_ bun.Tx, sub *webhook.Subscription, entry *oplog.Entry) (err error) {
		was := sub.Shown()
		if err := shown.Check(ctx, was); err != nil {
			return err
		}
		secret, err = s.fill(sub, draft)
		entry.Changes = shown.Diff(was, sub.Shown())
		sub.RestUntil = time.Time{}
		return err
	})
	return secret, nameTaken(err)
}

// Remove deletes a subscription, and its retries.
func (s *Sender) Remove(ctx context.Context, actor oplog.Actor, id int64) error {
	return s.change(ctx, actor, id, oplog.WebhookRemoved, func(tx bun.Tx, sub *webhook.Subscription, _ *oplog.Entry) error {
		if err := shown.Check(ctx, sub.Shown()); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `delete from webhook_deliveries where subscription_id = ?0 and state = ?1;
			delete from webhook_subscriptions where id = ?0`, id, webhook.Pending)
		return err
	})
}

// fill checks a draft, and copies it to a subscription. It returns a secret if it had to make one.
func (s *Sender) fill(sub *webhook.Subscription, draft Draft) (secret string, err error) {
	name, err := fault.RequiredLine("name", draft.Name, maxName)
	if err := cmp.Or(err, fault.OneOf("language", draft.Language, "zh", "en")); err != nil {
		return "", err
	}
	login := s.open(sub)
	if draft.URL != "" || login.URL == "" {
		if login.URL, sub.Host, err = s.Channels.Reach.CheckURL(draft.URL); err != nil {
			return "", err
		}
	}
	if err := checkTypes(sub, draft.Types); err != nil {
		return "", err
	}
	if login.Secret == "" {
		secret = newSecret()
		login.Secret = secret
	}
	sub.Name = name
	sub.Language = draft.Language
	sub.Types = slices.Compact(slices.Sorted(slices.Values(draft.Types)))
	sub.PausedBy = webhook.ByAdmin
	if draft.Enabled {
		sub.PausedBy = webhook.NotPaused
	}
	return secret, s.seal(sub, login)
}

func checkTypes(sub *webhook.Subscription, types []oplog.Type) error {
	if len(types) == 0 {
		return fault.Invalid("types", "error.no_event_types")
	}
	var forStaff []string
	for _, t := range types {
		if !slices.Contains(oplog.Types, t) {
			return fault.Invalid("types", "error.event_type_unknown", string(t))
		}
		if sub.CustomerID != 0 && !find.AgentsSee(t) {
			forStaff = append(forStaff, string(t))
		}
	}
	if len(forStaff) > 0 {
		return fault.Invalid("types", "error.event_type_for_staff", strings.Join(forStaff, ", "))
	}
	return nil
}

// subscriptionEdit works on a locked subscription, and may add to the entry that is logged of it.
type subscriptionEdit func(bun.Tx, *webhook.Subscription, *oplog.Entry) error

// change stores what edit does to a subscription, and logs it.
func (s *Sender) change(ctx context.Context, actor oplog.Actor, id int64, what oplog.Type, edit subscriptionEdit) error {
	err := s.DB.Tx(ctx, func(tx bun.Tx) error {
		sub, err := webhook.Lock(ctx, tx, id)
		if err != nil {
			return err
		}
		entry := &oplog.Entry{At: s.DB.Clock.Now(), Type: what, Actor: actor}
		if err := edit(tx, sub, entry); err != nil {
			return err
		}
		if _, err := tx.NewUpdate().Model(sub).WherePK().Exec(ctx); err != nil {
			return err
		}
		entry.Target = sub.Name
		return oplog.Write(ctx, tx, entry)
	})
	if err != nil {
		return fmt.Errorf("change subscription %d: %w", id, err)
	}
	return nil
}

func nameTaken(err error) error {
	if store.Violates(err, "one_subscription_per_name") {
		return fault.Conflict("error.webhook_exists").On("name")
	}
	return err
}
