package find

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/store"
)

// DeviceFilter picks the devices that meet all its fields.
type DeviceFilter struct {
	// Query is a device's number, or a part of a customer's name.
	Query, Tag, Customer string
	AutoRenew            Switch

	named *namedCustomers
}

func (f *DeviceFilter) params() params {
	return params{"q": &f.Query, "tag": &f.Tag, "customer": &f.Customer, "auto_renew": (*string)(&f.AutoRenew)}
}

// ParseDeviceFilter reads the device list's query parameters, and refuses any others.
func ParseDeviceFilter(values url.Values) (f DeviceFilter, err error) {
	err = f.params().parse(values)
	return f, cmp.Or(err, blankOr("auto_renew", f.AutoRenew, Switches...))
}

// Values returns the parameters that ParseDeviceFilter reads.
func (f DeviceFilter) Values() url.Values { return f.params().values() }

func (DeviceFilter) table() table { return deviceTable }

func (f DeviceFilter) addCriteria(ctx context.Context, tx bun.Tx, l *list, _ time.Time) error {
	if err := l.narrowToCustomer(ctx, tx, f.Customer); err != nil {
		return err
	}
	if err := l.requireText(ctx, tx, f.Query, f.named, devicesNumbered); err != nil {
		return err
	}
	l.requireTag(f.Tag)
	l.requireAutoRenew(f.AutoRenew)
	return nil
}

// Device is a device with what a list shows of it.
type Device struct {
	fleet.Device `bun:",extend"`

	// Cards is how many it has, and Online how many of those the carrier confirmed as running.
	Cards  int64 `bun:",scanonly"`
	Online int64 `bun:",scanonly"`
	// Read is set once any of them has had a reading.
	Read bool     `bun:",scanonly"`
	Plan Plan     `bun:"-"`
	Tags []string `bun:"-"`
}

// Devices returns a page of devices, newest first.
func Devices(ctx context.Context, db *store.DB, scope customer.Scope, filter DeviceFilter, request store.PageRequest) (store.Page[*Device], error) {
	return pageOf(ctx, db, scope, filter, request, loadDevices)
}

// DeviceIDs is CardIDs for devices.
func DeviceIDs(ctx context.Context, db *store.DB, scope customer.Scope, filter DeviceFilter, cursor string, size int64) (store.Page[int64], error) {
	return read(ctx, db, "list the ids of devices", func(tx bun.Tx) (page store.Page[int64], err error) {
		after, _, err := store.PageRequest{Cursor: cursor}.Parse()
		if err != nil {
			return page, err
		}
		l, err := listOf(ctx, tx, scope, filter, db.Clock.Now())
		if err != nil {
			return page, err
		}
		keys, err := l.pageOfKeys(ctx, tx, after, size, max(2*size, 2*pageBudget))
		return store.Page[int64]{Items: idsOf(keys.Items), Next: keys.Next}, err
	})
}

func loadDevices(ctx context.Context, tx bun.Tx, scope customer.Scope, keys []store.Key) (devices []*Device, err error) {
	var (
		plans map[int64]Plan
		tags  map[int64][]string
	)
	query := selectByID(tx, &devices, keys).ColumnExpr(customer.NameColumn).ColumnExpr("members.*").Join(`cross join lateral (
		select count(*) as cards, count(*) filter (where network_status = ?) as online, count(read_at) > 0 as read
		from cards join meters on card_id = id where holder_id = device.id and ?) members`, hold.NetworkRunning, scope.Covers("cards.customer_id + 0"))
	err = store.InOrder(
		func() error { return query.Scan(ctx) },
		func() (err error) { plans, err = plansOf(ctx, tx, idsOf(keys)); return err },
		func() (err error) { tags, err = fleet.TagsOf(ctx, tx, scope, idsOf(keys)...); return err },
	)
	for _, device := range devices {
		device.Plan = plans[device.ID]
		device.Tags = tags[device.ID]
	}
	return devices, err
}
