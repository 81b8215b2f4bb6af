package batch

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/schema"

	"simdesk/app/domain/billing"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/job"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/health"
	"simdesk/app/platform/jobqueue"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

// atOnce is the size of the largest batch that is under way before Start returns.
const atOnce = 100

// Runner starts batches and works through them. Any number can run on one database.
type Runner struct {
	DB     *store.DB
	Engine *engine.Engine
	Log    *slog.Logger
}

// Request asks for an action on a list of cards or devices, or on those that match a filter. It gives one of the four.
type Request struct {
	Action Action
	Params
	// ICCIDs are as people write them. Split makes them of pasted text.
	ICCIDs []string
	// Endings lets an entry be only the last characters of an ICCID. It is for people, and not for programs.
	Endings bool
	Filter  *find.CardFilter

	DeviceNos    []string
	DeviceFilter *find.DeviceFilter

	// Key makes the request safe to repeat. It may be blank.
	Key string
}

// checked also refuses a role that may not make the request.
func (r Request) checked(ctx context.Context, db *store.DB, scope customer.Scope, role staff.Role) (_ Request, err error) {
	if err := r.checkAsker(scope, role); err != nil {
		return r, err
	}
	if err := fault.OneOf("action", r.Action, Requestable...); err != nil {
		return r, err
	}
	if r.Params, err = r.Params.checked(ctx, db, scope, r.Action); err != nil {
		return r, err
	}
	if err := r.checkChoice(); err != nil {
		return r, err
	}
	r.Key, err = fault.Line("Idempotency-Key", r.Key, billing.MaxKey)
	return r, err
}

func (r Request) ofDevices() bool { return r.DeviceNos != nil || r.DeviceFilter != nil }

// checkChoice sees to it that the request picks its cards or devices in exactly one way.
func (r Request) checkChoice() error {
	field := "iccids"
	if r.ofDevices() {
		field = "device_nos"
	}
	ways := slices.DeleteFunc([]bool{r.ICCIDs != nil, r.Filter != nil, r.DeviceNos != nil, r.DeviceFilter != nil}, func(given bool) bool { return !given })
	entries := len(r.ICCIDs) + len(r.DeviceNos)
	switch {
	case len(ways) > 1:
		return fault.Invalid(field, "error.list_or_filter")
	case r.Filter == nil && r.DeviceFilter == nil && entries == 0:
		return errListEmpty.On(field)
	case entries > MaxList:
		return errListTooLong.On(field)
	default:
		return nil
	}
}

// batch returns the batch that the request asks for, with nothing in it yet.
func (r Request) batch(scope customer.Scope) *Batch {
	b := &Batch{Action: r.Action, Params: r.Params, Key: r.Key, Source: FromFilter, OfDevices: r.ofDevices(), Collecting: true, CustomerID: scope.CustomerID()}
	switch {
	case r.Filter != nil:
		b.Origin = r.Filter.Values().Encode()
	case r.DeviceFilter != nil:
		b.Origin = r.DeviceFilter.Values().Encode()
	default:
		b.Source = FromList
		b.Collecting = false
	}
	return b
}

// digest stands for what was asked, so that a key cannot be used again for something else.
// The parts that not every batch has come last, and so leave the stored digests of the others as they are.
func (b *Batch) digest(r Request) []byte {
	p := b.Params
	asked := struct{ check, packageCode, tag, reason string }{string(p.Check), p.PackageCode, p.Tag, p.Reason}
	text := fmt.Appendf(nil, "%q %q %q %q", b.Action, asked, b.Origin, r.ICCIDs)
	if b.OfDevices {
		text = fmt.Appendf(text, " devices %q", r.DeviceNos)
	}
	if p.Periods != nil {
		text = fmt.Appendf(text, " periods %d", *p.Periods)
	}
	if p.AutoRenew != nil {
		text = fmt.Appendf(text, " auto_renew %t", *p.AutoRenew)
	}
	if p.Customer != nil {
		text = fmt.Appendf(text, " customer %q", *p.Customer)
	}
	if p.StartOn != "" {
		text = fmt.Appendf(text, " start_on %s", p.StartOn)
	}
	sum := sha256.Sum256(text)
	return sum[:]
}

// Start begins a batch. The same key again returns the same batch.
func (r *Runner) Start(ctx context.Context, by oplog.Actor, role staff.Role, request Request) (*Batch, error) {
	request, err := request.checked(ctx, r.DB, r.scope(), role)
	if err != nil {
		return nil, err
	}
	b := request.batch(r.scope())
	b.CreatedBy = by
	b.Digest = b.digest(request)
	var items []*Item
	if b.Source == FromList {
		l, err := readListed(ctx, r.DB, b, request)
		switch {
		case err != nil:
			return nil, err
		case len(l.subjects) == 0 && b.OfDevices:
			return nil, fault.NotFound("error.no_device_to_act_on").On("device_nos")
		case len(l.subjects) == 0:
			return nil, errNoneKnown
		}
		items = l.items
		b.Total = int64(len(items))
		b.Repeated = int64(len(l.repeats)) + l.standIns
		b.Unmatched = b.Total - int64(len(l.subjects))
		b.Failed = b.Unmatched
	}
	started, err := r.begin(ctx, b, items, withKey(r.scope(), b.Key))
	if err == nil && !slices.Equal(started.Digest, b.Digest) {
		return nil, fault.Conflict("error.batch_key_reused")
	}
	return started, err
}

// begin stores a batch and sets it going, unless its twin is there already.
func (r *Runner) begin(ctx context.Context, b *Batch, items []*Item, twin schema.QueryWithArgs) (*Batch, error) {
	// A filter that is no good fails here, before anything is stored.
	first, err := r.nextToCollect(ctx, b)
	if err != nil {
		return nil, err
	}
	b.CreatedAt = r.DB.Clock.Now()
	err = r.DB.Tx(ctx, func(tx bun.Tx) error {
		if err := tx.NewInsert().Model(b).On("conflict do nothing").Returning("id").Scan(ctx); err != nil {
			return err
		}
		for _, item := range items {
			item.BatchID = b.ID
		}
		return store.InOrder(
			func() error { return b.countPoll(ctx, tx, items) },
			func() error { return store.InsertAll(ctx, tx, items, "") },
			func() error { return collect(ctx, tx, b, first, b.CreatedAt) },
			func() error { return oplog.Write(ctx, tx, b.logEntry(oplog.BatchStarted, b.CreatedBy, b.CreatedAt)) },
		)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return findWhere(ctx, r.DB, r.scope(), "?", twin)
	}
	if err != nil {
		return nil, err
	}
	return r.advance(ctx, b)
}

// advance takes a small batch's first step now, and leaves a large one's to a worker.
func (r *Runner) advance(ctx context.Context, b *Batch) (*Batch, error) {
	var err error
	if b.Total <= atOnce && !b.Collecting {
		_, err = r.step(ctx, b.ID)
	} else {
		err = jobqueue.Add(ctx, r.DB, job.Batch{BatchID: b.ID})
	}
	if err != nil {
		// The batch stands, and is still due.
		r.Log.Error("a batch could not be set going", "batch_id", b.ID, "error", err)
		r.DB.Health.CountError(health.Job, err)
	}
	return Find(ctx, r.DB, r.scope(), b.ID)
}
