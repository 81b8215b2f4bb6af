package web

import (
	"cmp"
	"context"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/staff"
	"simdesk/app/domain/subscription"
	"simdesk/app/platform/sheet"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/query/overview"
	"simdesk/app/work/batch"
	"simdesk/views/export"
)

// exportStall is how long a download may go without taking a page. Its whole length has no limit.
const exportStall = 5 * time.Minute

func (s *server) exportRoutes() {
	for name, h := range map[string]handler{
		"cards":              s.exportCards,
		"devices":            filteredExport("devices", find.ParseDeviceFilter, find.Devices, export.Devices),
		"orders":             filteredExport("orders", find.ParseOrderFilter, find.Orders, export.Orders),
		"alerts":             filteredExport("alerts", find.ParseAlertFilter, find.Alerts, export.Alerts),
		"operations":         filteredExport("operations", find.ParseOperationFilter, find.Operations, export.Operations),
		"packages":           s.exportCatalogue,
		"batches":            s.exportBatches,
		"batches/:id":        s.exportBatchItems,
		"usages/:id":         s.withUsage(s.exportLedger),
		"failed-activations": s.exportFailedActivations,
		"failed-commands":    s.exportFailedCommands,
	} {
		s.get("/exports/"+name, staff.Operator, h)
	}
	s.get("/exports/deliveries", staff.Admin, s.exportDeliveries)
}

// attach makes the answer a file, in the format that the address asks for.
func (c *request) attach(name string) (sheet.Format, error) {
	format, err := sheet.ParseFormat(c.QueryParam("format"))
	if err == nil {
		name += c.server.DB.Clock.Now().Format("-20060102-1504.") + string(format)
		c.Response().Header().Set(echo.HeaderContentType, format.ContentType())
		c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	}
	return format, err
}

// download answers with a list as a file.
func download[Row any](c *request, name string, columns []export.Column[Row], pages export.Pages[Row]) error {
	format, err := c.attach(name)
	if err != nil {
		return err
	}
	return export.Write(c.ctx, c.Response(), format, columns, func(page store.PageRequest) (store.Page[Row], error) {
		if err := http.NewResponseController(c.Response()).SetWriteDeadline(time.Now().Add(exportStall)); err != nil {
			return store.Page[Row]{}, err
		}
		return pages(page)
	})
}

// exportFilter is the list's own part of an export's query.
func (c *request) exportFilter() url.Values {
	values := maps.Clone(c.QueryParams())
	values.Del("format")
	return values
}

func filteredExport[Filter, Row any](
	name string,
	parse func(url.Values) (Filter, error),
	list func(context.Context, *store.DB, customer.Scope, Filter, store.PageRequest) (store.Page[Row], error),
	columns func(context.Context) []export.Column[Row],
) handler {
	return func(c *request) error {
		filter, err := parse(c.exportFilter())
		if err != nil {
			return err
		}
		return download(c, name, columns(c.ctx), func(page store.PageRequest) (store.Page[Row], error) {
			return list(c.ctx, c.server.DB, c.scope, filter, page)
		})
	}
}

// exportCards refuses a workbook at once where the count is at hand, and not after a million rows.
func (s *server) exportCards(c *request) error {
	filter, err := find.ParseCardFilter(c.exportFilter())
	if err != nil {
		return err
	}
	count, err := find.CountCards(c.ctx, s.DB, c.scope, filter, find.MaxSorted)
	if err != nil {
		return err
	}
	if count.N > sheet.MaxXLSXRows && c.QueryParam("format") == string(sheet.XLSX) {
		return sheet.ErrTooManyRows
	}
	if count.More || count.N > find.MaxSorted {
		filter.Sort = "" // While a long file is written, a card could move past the cursor and be missed.
	}
	return download(c, "cards", export.Cards(c.ctx), func(page store.PageRequest) (store.Page[*find.Card], error) {
		return find.Cards(c.ctx, s.DB, c.scope, filter, page)
	})
}

func (s *server) exportCatalogue(c *request) error {
	return download(c, "packages", export.Catalogue(c.ctx), export.Whole(catalog.All(c.ctx, s.DB)))
}

func (s *server) exportBatches(c *request) error {
	return download(c, "batches", export.Batches(c.ctx), func(page store.PageRequest) (store.Page[*batch.Batch], error) {
		return batch.History(c.ctx, s.DB, c.scope, batch.Action(c.QueryParam("action")), page)
	})
}

func (s *server) exportBatchItems(c *request) error {
	id, err := c.id()
	if err != nil {
		return err
	}
	if _, err := batch.Find(c.ctx, s.DB, c.scope, id); err != nil {
		return err
	}
	return download(c, "batch-"+c.Param("id"), export.BatchItems(c.ctx), func(page store.PageRequest) (store.Page[*batch.Item], error) {
		return batch.Items(c.ctx, s.DB, c.scope, id, batch.Status(c.QueryParam("status")), page)
	})
}

func (s *server) exportFailedActivations(c *request) error {
	return download(c, "failed-activations", export.FailedActivations(), func(page store.PageRequest) (store.Page[find.FailedActivation], error) {
		return find.FailedActivations(c.ctx, s.DB, c.scope, page)
	})
}

func (s *server) exportFailedCommands(c *request) error {
	return download(c, "failed-commands", export.FailedCommands(c.ctx), func(page store.PageRequest) (store.Page[*fleet.Card], error) {
		return find.FailingCommands(c.ctx, s.DB, c.scope, page)
	})
}

func (s *server) exportLedger(c *request, h *overview.Holder, u *subscription.PackageUsage) error {
	return download(c, "ledger-"+c.Param("id"), export.Ledger(c.ctx), func(page store.PageRequest) (store.Page[overview.Line], error) {
		days, err := h.Ledger(c.ctx, s.DB, u, page)
		lines := store.Page[overview.Line]{Next: days.Next}
		for _, day := range days.Items {
			lines.Items = append(lines.Items, day.Lines...)
		}
		return lines, err
	})
}

func (s *server) exportDeliveries(c *request) error {
	f := c.form()
	channelID := cmp.Or(f.OptionalInt("channel"), new(int64))
	channels, err := alertchannel.All(c.ctx, s.DB)
	if err := cmp.Or(f.Err(), err); err != nil {
		return err
	}
	return download(c, "deliveries", export.Deliveries(c.ctx, channels), func(page store.PageRequest) (store.Page[*alertchannel.Delivery], error) {
		return alertchannel.Deliveries(c.ctx, s.DB, *channelID, page)
	})
}
