package api

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"simdesk/app/engine"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/app/work/batch"
	"simdesk/views/i18n"
)

func (s *server) CreatePoll(c echo.Context, params CreatePollParams) error {
	return withBody(c, func(body NewPoll) error {
		return s.start(c, NewBatch{Action: NewBatchActionPoll, Kind: &body.Kind, ICCIDs: body.ICCIDs, Filter: body.Filter}, params.IdempotencyKey)
	})
}

func (s *server) CreateBatch(c echo.Context, params CreateBatchParams) error {
	return withBody(c, func(body NewBatch) error { return s.start(c, body, params.IdempotencyKey) })
}

func (s *server) start(c echo.Context, body NewBatch, key *Key) error {
	request, err := requestOf(body)
	if err != nil {
		return err
	}
	request.Key = given(key)
	b, err := s.Batches(scopeOf(c)).Start(ctxOf(c), actorOf(c), tokenOf(c).Role, request)
	return answerBatch(c, http.StatusCreated, b, err)
}

func (s *server) PreviewBatch(c echo.Context) error {
	return withBody(c, func(body NewBatch) error {
		request, err := requestOf(body)
		if err != nil {
			return err
		}
		p, err := s.Batches(scopeOf(c)).Preview(ctxOf(c), tokenOf(c).Role, request)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, previewOf(c, p))
	})
}

func previewOf(c echo.Context, p *batch.Preview) BatchPreview {
	shown := BatchPreview{
		Cards: p.N, More: p.More, Problems: each(p.Problems, itemsIn(c)), Repeated: int64(len(p.Repeats)) + p.StandIns,
		ExpectedSeconds: orNull(int64(p.Duration.Seconds())),
		Tried:           p.Tried, Stopped: p.With(engine.Stops), Resumed: p.With(engine.Resumes),
		Refusals: each(p.Refusals, func(r batch.Refusal) BatchRefusal {
			return BatchRefusal{
				Code: string(r.Fault.Code), Message: i18n.From(ctxOf(c)).Fault(r.Fault),
				Count: r.Count, ICCIDs: append([]string{}, r.ICCIDs...), DeviceNos: append([]string{}, r.DeviceNos...),
			}
		}),
		Packages: each(p.Sales(), func(sale batch.Sale) BatchSale {
			return BatchSale{PackageCode: sale.Terms.Code, PackageName: sale.Terms.Name, Orders: sale.Orders, TotalFen: sale.TotalFen}
		}),
	}
	if p.Action.HasOutcome() {
		shown.Unchanged = &p.Unchanged
	}
	if p.Package != nil {
		shown.PackageName = &p.Package.Name
	}
	if p.Action.Sells() {
		shown.TotalFen = new(p.TotalFen())
	}
	return shown
}

func requestOf(body NewBatch) (r batch.Request, err error) {
	r = batch.Request{Action: batch.Action(body.Action), ICCIDs: given(body.ICCIDs), DeviceNos: given(body.DeviceNos), Params: batch.Params{
		Check: batch.Check(given(body.Kind)), PackageCode: given(body.PackageCode), Tag: given(body.Tag), Reason: given(body.Reason),
		StartOn: given(body.StartOn), Periods: body.Periods, AutoRenew: body.AutoRenew, Customer: body.Customer,
	}}
	if r.Filter, err = filterOf("filter", body.Filter, r.Action, find.ParseCardFilter); err != nil {
		return r, err
	}
	r.DeviceFilter, err = filterOf("device_filter", body.DeviceFilter, r.Action, find.ParseDeviceFilter)
	return r, err
}

// filterOf reads the filter in a field of a batch's body. It is nil if the field is left out.
func filterOf[F find.Filter](field string, sent *Filter, action batch.Action, parse func(url.Values) (F, error)) (*F, error) {
	if sent == nil {
		return nil, nil
	}
	query, err := queryOf(*sent)
	if err != nil {
		return nil, fault.Invalid(field, "error.json_filter")
	}
	query.Del("sort") // It picks no cards.
	filter, err := parse(query)
	// A list passes over a blank parameter, but a script's unset variable must not widen a stop to every card.
	if err == nil && action != batch.Poll && (len(query) == 0 || len(filter.Values()) < len(query)) {
		err = fault.Invalid(field, "error.filter_blank")
	}
	return &filter, err
}

func queryOf(filter Filter) (url.Values, error) {
	var text string
	if json.Unmarshal(filter, &text) == nil {
		return url.ParseQuery(strings.TrimPrefix(text, "?"))
	}
	var fields map[string]string
	err := json.Unmarshal(filter, &fields)
	query := url.Values{}
	for name, value := range fields {
		query.Set(name, value)
	}
	return query, err
}

func (s *server) ListBatches(c echo.Context, _ ListBatchesParams) error {
	return withPage(c, only("action"), func(query url.Values, request store.PageRequest) error {
		page, err := batch.History(ctxOf(c), s.DB, scopeOf(c), batch.Action(query.Get("action")), request)
		return answerPage(c, page, err, batchOf)
	})
}

func (s *server) GetBatch(c echo.Context, id ID) error {
	return withID(id, func(id int64) error {
		b, err := batch.Find(ctxOf(c), s.DB, scopeOf(c), id)
		return answerBatch(c, http.StatusOK, b, err)
	})
}

func (s *server) GetPoll(c echo.Context, id ID) error {
	return withID(id, func(id int64) error {
		b, err := batch.Find(ctxOf(c), s.DB, scopeOf(c), id)
		if err == nil && b.Action != batch.Poll {
			return fault.NotFound("error.poll_unknown", strconv.FormatInt(id, 10))
		}
		return answerBatch(c, http.StatusOK, b, err)
	})
}

func (s *server) CancelBatch(c echo.Context, id ID) error {
	return withID(id, func(id int64) error {
		b, err := s.Batches(scopeOf(c)).Cancel(ctxOf(c), actorOf(c), id)
		return answerBatch(c, http.StatusOK, b, err)
	})
}

func (s *server) RetryBatch(c echo.Context, id ID) error {
	return withID(id, func(id int64) error {
		b, err := s.Batches(scopeOf(c)).Retry(ctxOf(c), actorOf(c), id)
		return answerBatch(c, http.StatusCreated, b, err)
	})
}

func (s *server) VoidBatch(c echo.Context, id ID) error {
	return withID(id, func(id int64) error {
		return withBody(c, func(body Reason) error {
			b, err := s.Batches(scopeOf(c)).Void(ctxOf(c), actorOf(c), id, body.Reason)
			return answerBatch(c, http.StatusCreated, b, err)
		})
	})
}

func (s *server) PreviewVoidBatch(c echo.Context, id ID) error {
	return withID(id, func(id int64) error {
		p, err := s.Batches(scopeOf(c)).PreviewVoid(ctxOf(c), id)
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, previewOf(c, p))
	})
}

func (s *server) ListBatchItems(c echo.Context, id ID, _ ListBatchItemsParams) error {
	return withID(id, func(id int64) error {
		if _, err := batch.Find(ctxOf(c), s.DB, scopeOf(c), id); err != nil {
			return err
		}
		return withPage(c, only("status"), func(query url.Values, request store.PageRequest) error {
			page, err := batch.Items(ctxOf(c), s.DB, scopeOf(c), id, batch.Status(query.Get("status")), request)
			return answerPage(c, page, err, itemsIn(c))
		})
	})
}

// itemsIn converts items in the request's language.
func itemsIn(c echo.Context) func(*batch.Item) BatchItem {
	return func(item *batch.Item) BatchItem {
		shown := BatchItem{ICCID: item.Entry, DeviceNo: orNull(item.DeviceNo), PoolNo: orNull(item.PoolNo), Status: ItemStatus(item.Status)}
		if item.Fault != nil {
			shown.Code = new(string(item.Fault.Code))
			shown.Message = new(i18n.From(ctxOf(c)).Fault(item.Fault))
		}
		return shown
	}
}

func answerBatch(c echo.Context, status int, b *batch.Batch, err error) error {
	if err != nil {
		return err
	}
	return c.JSON(status, batchOf(b))
}

func batchOf(b *batch.Batch) Batch {
	shown := Batch{
		ID:          b.ID,
		Action:      string(b.Action),
		Kind:        orNull(string(b.Params.Check)),
		PackageCode: orNull(b.Params.PackageCode),
		StartOn:     orNull(b.Params.StartOn),
		Tag:         orNull(b.Params.Tag),
		Reason:      orNull(b.Params.Reason),
		Periods:     b.Params.Periods,
		AutoRenew:   b.Params.AutoRenew,
		Customer:    b.Params.Customer,
		VoidOf:      orNull(b.Params.BatchID),
		RetryOf:     orNull(b.RetryOf),
		Total:       b.Total,
		Succeeded:   b.Succeeded,
		Failed:      b.Failed,
		Cancelled:   b.Cancelled,
		Repeated:    b.Repeated,
		Finished:    b.Finished(),
		CreatedBy:   string(b.CreatedBy),
		CreatedAt:   b.CreatedAt,
		CancelledAt: timeOrNull(b.CancelledAt),
		FinishedAt:  timeOrNull(b.FinishedAt),
	}
	if b.Source == batch.FromFilter && b.OfDevices {
		shown.DeviceFilter = &b.Origin
	} else if b.Source == batch.FromFilter {
		shown.Filter = &b.Origin
	}
	return shown
}
