package export

import (
	"context"
	"strings"

	"simdesk/app/domain/catalog"
	"simdesk/app/domain/hold"
	"simdesk/app/platform/sheet"
	"simdesk/app/query/find"
	"simdesk/views/history"
	"simdesk/views/ui"
)

// Cards starts with the columns that an import reads.
func Cards(ctx context.Context) []Column[*find.Card] {
	return append([]Column[*find.Card]{
		{"column.iccid", func(r *find.Card) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"column.msisdn", func(r *find.Card) sheet.Cell { return sheet.Identifier(r.MSISDN) }},
		{"column.imei", func(r *find.Card) sheet.Cell { return sheet.Identifier(r.IMEI) }},
		{"column.customer", func(r *find.Card) sheet.Cell { return sheet.Text(r.Customer) }},
		{"column.tags", func(r *find.Card) sheet.Cell { return sheet.Text(strings.Join(r.Tags, ", ")) }},
		{"column.device_no", func(r *find.Card) sheet.Cell { return sheet.Identifier(r.DeviceNo) }},
		{"column.account", func(r *find.Card) sheet.Cell { return sheet.Identifier(r.Account.Code) }},
		{"column.pool_no", func(r *find.Card) sheet.Cell { return sheet.Identifier(r.PoolNo) }},
		{"column.state", func(r *find.Card) sheet.Cell { return word(ctx, "state.", r.State) }},
		{"column.holds", func(r *find.Card) sheet.Cell { return holds(ctx, r.Holds) }},
		{"column.read_at", func(r *find.Card) sheet.Cell { return sheet.Time(r.ReadAt) }},
	}, plan(ctx, func(r *find.Card) find.Plan { return r.Plan })...)
}

// Devices is the list of devices.
func Devices(ctx context.Context) []Column[*find.Device] {
	return append([]Column[*find.Device]{
		{"column.device_no", func(r *find.Device) sheet.Cell { return sheet.Identifier(r.DeviceNo) }},
		{"column.customer", func(r *find.Device) sheet.Cell { return sheet.Text(r.Customer) }},
		{"column.tags", func(r *find.Device) sheet.Cell { return sheet.Text(strings.Join(r.Tags, ", ")) }},
		{"column.cards", func(r *find.Device) sheet.Cell { return sheet.Number(r.Cards) }},
		{"column.running", func(r *find.Device) sheet.Cell { return sheet.Number(r.Online) }},
	}, plan(ctx, func(r *find.Device) find.Plan { return r.Plan })...)
}

// plan is the columns of a holder's current package, which are blank when it has none.
func plan[Row any](ctx context.Context, of func(Row) find.Plan) []Column[Row] {
	current := func(cell func(find.Plan) sheet.Cell) func(Row) sheet.Cell {
		return func(r Row) sheet.Cell {
			if of(r).Main == nil {
				return sheet.Cell{}
			}
			return cell(of(r))
		}
	}
	return []Column[Row]{
		{"column.current_package", current(func(p find.Plan) sheet.Cell { return sheet.Text(p.Main.Terms.Name) })},
		{"column.used", current(func(p find.Plan) sheet.Cell { return megabytes(p.UsedBytes) })},
		{"column.limit", current(func(p find.Plan) sheet.Cell { return limit(ctx, p.LimitBytes) })},
		{"column.expires_at", current(func(p find.Plan) sheet.Cell { return sheet.Time(p.Main.ExpiresAt()) })},
		{"column.queued", func(r Row) sheet.Cell { return yesOrNo(ctx, of(r).Queued) }},
		{"column.silent_until", func(r Row) sheet.Cell { return silentUntil(of(r).Waiting) }},
		{"column.auto_renew", func(r Row) sheet.Cell { return yesOrNo(ctx, of(r).AutoRenew) }},
	}
}

func holds(ctx context.Context, set hold.Set) sheet.Cell {
	var names []string
	for _, h := range set.List() {
		names = append(names, ui.T(ctx, "hold."+string(h)))
	}
	return sheet.Text(strings.Join(names, ", "))
}

// Orders is the list of orders, each with its package as it stands now.
func Orders(ctx context.Context) []Column[*find.Order] {
	return []Column[*find.Order]{
		{"column.order_no", func(r *find.Order) sheet.Cell { return sheet.Identifier(r.OrderNo) }},
		{"column.time", func(r *find.Order) sheet.Cell { return sheet.Time(r.CreatedAt) }},
		{"column.iccid", func(r *find.Order) sheet.Cell { return sheet.Identifier(r.ICCID) }},
		{"column.device_no", func(r *find.Order) sheet.Cell { return sheet.Identifier(r.DeviceNo) }},
		{"column.pool_no", func(r *find.Order) sheet.Cell { return sheet.Identifier(r.PoolNo) }},
		{"column.package_code", func(r *find.Order) sheet.Cell { return sheet.Identifier(r.PackageCode) }},
		{"column.package", func(r *find.Order) sheet.Cell { return sheet.Text(r.Usage.Terms.Name) }},
		{"column.price", func(r *find.Order) sheet.Cell { return yuan(r.PriceFen) }},
		{"column.status", func(r *find.Order) sheet.Cell { return sheet.Text(ui.StatusName(ctx, r.Usage.Status)) }},
		{"column.activated_at", func(r *find.Order) sheet.Cell { return sheet.Time(r.Usage.ActivatedAt) }},
		{"column.expires_at", func(r *find.Order) sheet.Cell { return sheet.Time(r.Usage.ExpiresAt()) }},
		{"column.used", func(r *find.Order) sheet.Cell { return unlessShares(r, megabytes(r.Usage.UsedBytes)) }},
		{"column.limit", func(r *find.Order) sheet.Cell { return unlessShares(r, limit(ctx, r.Usage.Terms.LimitBytes)) }},
		{"column.actor", func(r *find.Order) sheet.Cell { return sheet.Text(history.Actor(ctx, r.CreatedBy)) }},
		{"column.customer", func(r *find.Order) sheet.Cell { return sheet.Text(r.Customer) }},
		{"money.external_no", func(r *find.Order) sheet.Cell { return sheet.Identifier(r.ExternalNo) }},
		{"column.start_on", func(r *find.Order) sheet.Cell { return sheet.Time(r.Usage.NotBefore) }},
		{"column.silent_until", func(r *find.Order) sheet.Cell { return silentUntil(r.Usage) }},
	}
}

// Catalogue is the list of packages.
func Catalogue(ctx context.Context) []Column[*catalog.Package] {
	return append([]Column[*catalog.Package]{
		{"column.package_code", func(r *catalog.Package) sheet.Cell { return sheet.Identifier(r.Code) }},
		{"column.package", func(r *catalog.Package) sheet.Cell { return sheet.Text(r.Terms.Name) }},
		{"column.type", func(r *catalog.Package) sheet.Cell { return word(ctx, "package_type.", r.Terms.Type) }},
		{"column.duration", func(r *catalog.Package) sheet.Cell { return duration(r.Terms) }},
		{"column.calendar", func(r *catalog.Package) sheet.Cell { return word(ctx, "package_calendar.", r.Terms.Calendar) }},
		{"column.reset", func(r *catalog.Package) sheet.Cell { return word(ctx, "package_reset.", r.Terms.Reset) }},
		{"column.allowance", func(r *catalog.Package) sheet.Cell { return limit(ctx, r.Terms.AllowanceBytes) }},
		{"column.limit", func(r *catalog.Package) sheet.Cell { return limit(ctx, r.Terms.LimitBytes) }},
		{"column.price", func(r *catalog.Package) sheet.Cell { return yuan(r.Terms.PriceFen) }},
		{"column.real_name", func(r *catalog.Package) sheet.Cell { return yesOrNo(ctx, r.Terms.RequiresRealName) }},
		{"column.on_sale", func(r *catalog.Package) sheet.Cell { return yesOrNo(ctx, r.OnSale()) }},
	}, startAndEnd(ctx)...)
}

func duration(terms *catalog.Terms) sheet.Cell {
	if terms.Type == catalog.AddOn {
		return sheet.Cell{}
	}
	return sheet.Number(terms.Duration)
}
